// Debian's headless Chromium, or the one that $CHROMIUM names, under Playwright. The full browser
// builds its own toolbar for each window, which costs more than most tests do.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];

export function launch() {
  const onPath = () =>
    execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath(), args: QUIET });
}
