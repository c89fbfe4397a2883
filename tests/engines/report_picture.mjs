// node report_picture.mjs ADDRESS FILE: the tutorial's picture of the report. docs/pictures/pages.lua runs it.
import { launch } from "./browser.mjs";

const [address, path] = process.argv.slice(2);
const browser = await launch();
const viewport = { width: 1280, height: 720 };
const page = await browser.newPage({ viewport, colorScheme: "dark", reducedMotion: "reduce" });
await page.goto(address);
await page.getByText("walk_right", { exact: true }).first().click();
await page.waitForTimeout(2000);
await page.screenshot({ path });
await browser.close();
