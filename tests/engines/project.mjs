// A project in a folder of its own, driven through the real program.
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const RIGMILL = process.env.RIGMILL ?? join(ROOT, "build/release/rigmill");

const base = fs.mkdtempSync(join(tmpdir(), "rigmill-"));
const env = { ...process.env, RIGMILL_CACHE: join(base, "cache") };
process.on("exit", () => fs.rmSync(base, { recursive: true, force: true }));

export class Project {
  constructor(files = {}) {
    this.folder = join(fs.mkdtempSync(join(base, "project-")), "game");
    fs.mkdirSync(this.folder);
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  static ofSample(name) {
    const project = new Project();
    const filter = (path) => !path.endsWith("/out");
    fs.cpSync(join(ROOT, "samples", name), project.folder, { recursive: true, filter });
    return project;
  }

  read(path) {
    return fs.readFileSync(join(this.folder, path), "utf8");
  }

  write(path, content) {
    fs.mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    fs.writeFileSync(join(this.folder, path), content);
  }

  // The JSON of a command, which must end with this status.
  run(words, status = 0) {
    const options = { cwd: this.folder, env, encoding: "utf8" };
    const result = spawnSync(RIGMILL, [...words, "--json"], options);
    if (result.status !== status) throw new Error(result.stdout + result.stderr);
    return JSON.parse(result.stdout);
  }

  // A command line as a user would paste it.
  shell(line) {
    const path = `${dirname(RIGMILL)}:${env.PATH}`;
    execSync(line, { cwd: this.folder, env: { ...env, PATH: path }, stdio: "pipe" });
  }

  // Builds, and gives the report's address on disk.
  build(words = [], status = 0) {
    this.summary = this.run(["build", ...words], status);
    return pathToFileURL(join(this.folder, "out/report/index.html")).href;
  }

  // Watches until `stop`. Gives the server's address once the first build has ended.
  async serve(words = [], port = "0") {
    const watcher = spawn(RIGMILL, ["watch", "--json", "--serve", port, ...words], {
      cwd: this.folder,
      env,
    });
    const ended = once(watcher, "exit");
    const [[line]] = await Promise.all([
      once(createInterface(watcher.stderr), "line"),
      once(createInterface(watcher.stdout), "line"),
    ]);
    const stop = () => watcher.kill() && ended;
    return { address: line.match(/http:\/\/127\.0\.0\.1:\d+/)[0], stop };
  }
}
