// What the tests of the report page share: art, a browser, and ways to look at the page and use it.
/* global state, choices, Scene, matrix, stagePlaces */
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { launch } from "./browser.mjs";
import { Project } from "./project.mjs";

export const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
export const CLEAR = [0, 0, 0, 0];

// Node 18 has no crc32 of its own, but a gzip stream ends in one.
const crc32 = (bytes) => gzipSync(bytes).subarray(-8).readUInt32LE();

export function png(width, height, paint) {
  const u32 = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (tag, content) => {
    const body = Buffer.concat([Buffer.from(tag), content]);
    return Buffer.concat([u32(content.length), body, u32(crc32(body))]);
  };
  const row = (y) => [0, ...Array.from({ length: width }, (_, x) => paint(x, y)).flat()];
  const rows = Array.from({ length: height }, (_, y) => row(y)).flat();
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.concat([u32(width), u32(height), Buffer.from([8, 6, 0, 0, 0])])),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

// A red body with a green arm that points right from (0, -30), and turns by `degrees` in 1 s.
export const puppet = ({
  degrees = 90,
  clip = '"walk"',
  arm = '"arm"',
  more = "",
} = {}) => `return {
  origin = { 50, 100 },
  bones = { { "body", at = { 50, 100 } }, { ${arm}, parent = "body", at = { 50, 70 }, tip = { 90, 70 } } },
  slots = { { "body", image = "body.png", at = { 40, 60 } }, { ${arm}, image = "arm.png", at = { 46, 66 } } },
  variants = { armless = { ${arm} } },
  clips = { [ ${clip} ] = { duration = 1, bones = { [ ${arm} ] = { { 1, ${degrees} } } } }, ${more} },
}`;

export const PARTS = { "body.png": png(20, 40, () => RED), "arm.png": png(44, 8, () => GREEN) };
export const rigged = (settings) => new Project({ ...PARTS, "a.rig.lua": puppet(settings) });

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// Tabs of one window start paused. Any error in them, and any request that leaves the report's
// folder or its server, fails the test.
export async function open(t, address, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ reducedMotion: "reduce", permissions, ...options });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => {
    if (!request.url().startsWith(address.replace(/index.html$/, ""))) faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return openTab(context, address);
}

export async function openTab(context, address) {
  const page = await context.newPage();
  await page.goto(address);
  await page.waitForFunction(
    () => state.product && (location.protocol === "file:" || state.connected),
  );
  return page;
}

export async function openServed(t, project, words = [], options = {}) {
  const server = await project.serve(words);
  t.after(server.stop);
  return open(t, server.address, options);
}

// Does something, and waits until the page shows the build that follows.
export async function rebuilt(page, action) {
  const last = await page.evaluate(() => state.build.build);
  await action();
  await page.waitForFunction((last) => state.build.build > last && !choices.pending.length, last);
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).first().click({ clickCount: 3 });
  await page.keyboard.type(`${text}\n`);
}

// A blue figure of 20 by 40 on a canvas that is 60 wide.
export const frame = (height, feet, left) =>
  png(60, height, (x, y) =>
    x >= left && x < left + 20 && y >= feet - 40 && y < feet ? BLUE : CLEAR,
  );

export const FRAMES = {
  "idle_0.png": frame(80, 70, 20),
  "idle_1.png": frame(80, 70, 21),
  "walk_0.png": frame(100, 60, 20),
  "walk_1.png": frame(100, 60, 21),
};

export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const clock = (page) => page.locator("#clock").textContent();

// Where a point of the rig's space is on the page.
export const onPage = (page, point, figure = 0) =>
  page.evaluate(
    ([point, figure]) => {
      const { left, top } = document.getElementById("stage").getBoundingClientRect();
      const [x, y] = matrix.apply(stagePlaces(Scene.current())[figure].view, point);
      return [left + x, top + y];
    },
    [point, figure],
  );

// A canvas that has drawn a file from disk cannot be read, so this looks at a screenshot.
export async function colourAt(page, point, figure) {
  const [x, y] = await onPage(page, point, figure);
  const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...pen.getImageData(0, 0, 1, 1).data];
    },
    [...shot],
  );
}

export async function copied(page) {
  await page.locator("#toast").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}
