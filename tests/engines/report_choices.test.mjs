// Corrections in the served page, from real pointer and key events down to the pack on disk.
/* global state, Scene, choices, matrix, stagePlaces, placingHandles, sheetView, drawingView, render */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BLUE, CLEAR, FRAMES, GREEN, RED, frame, png } from "./page.mjs";
import { colourAt, copied, drag, onPage, open, openServed, openTab } from "./page.mjs";
import { press, rebuilt, type } from "./page.mjs";
import { Project } from "./project.mjs";

const PACK = "out/game.rigpack";

const stored = (project) => JSON.parse(project.read("rigmill.json"));
const pose = (project, clip, time = 0) =>
  project.run(["pose", PACK, "--clip", clip, "--time", time]);

// Left, top, right and bottom of the frame's canvas.
function canvasOf(project, clip) {
  const [left, top, , , right, bottom] = pose(project, clip).draw[0].corners;
  return [left, top, right, bottom];
}

function clipsOf(project, pack = PACK) {
  return Object.fromEntries(project.run(["inspect", pack]).clips.map((clip) => [clip.name, clip]));
}

const frameCounts = (project) =>
  Object.fromEntries(Object.values(clipsOf(project)).map(({ name, frames }) => [name, frames]));

const dragOnStage = async (page, from, to) =>
  drag(page, await onPage(page, from), await onPage(page, to));

// Cells of 24 pixels, each with a figure that bobs.
const sheet = (columns, rows) =>
  png(24 * columns, 24 * rows, (x, y) => {
    const [across, down, bob] = [x % 24, y % 24, Math.floor(x / 24) % 2];
    return across >= 7 && across < 17 && down >= 4 + bob && down < 22 ? RED : CLEAR;
  });

// Where a pixel of a sheet is on the page.
const onSheet = (page, key, pixel) =>
  page
    .getByLabel(`Cells of ${key}`)
    .first()
    .evaluate(
      (canvas, [key, pixel]) => {
        canvas.scrollIntoView({ block: "nearest" });
        const sheet = state.product.details.sheets.find((each) => each.key === key);
        const { left, top } = canvas.getBoundingClientRect();
        return matrix.apply(
          matrix.multiply(matrix.place(1, [left, top]), sheetView(sheet, canvas)),
          pixel,
        );
      },
      [key, pixel],
    );

test("drags place and size a clip, and are undone and redone", async (t) => {
  const project = new Project({
    ...FRAMES,
    "rigmill.json": '{ "clips": { "walk": { "fps": 5 } } }',
  });
  const page = await openServed(t, project);
  const [left, top, right, bottom] = canvasOf(project, "walk");
  const idle = canvasOf(project, "idle");

  await rebuilt(page, () => dragOnStage(page, [0, -20], [8, -23]));
  assert.deepEqual(canvasOf(project, "walk"), [left + 8, top - 3, right + 8, bottom - 3]);
  assert.deepEqual(await colourAt(page, [13, -30]), BLUE);
  const ghost = await colourAt(page, [-8, -20]);
  assert.notDeepEqual(ghost, await colourAt(page, [-15, -20]), "the reference shows behind it");

  await rebuilt(page, () => dragOnStage(page, [0, 0], [8, -3])); // the anchor, back to the feet
  assert.deepEqual(canvasOf(project, "walk"), [left, top, right, bottom]);

  const knob = await page.evaluate(() => {
    const { view } = stagePlaces(Scene.current())[0];
    return matrix.apply(matrix.invert(view), placingHandles(Scene.current(), view).knob);
  });
  await rebuilt(page, () => dragOnStage(page, knob, [0, knob[1] + 20]));
  const half = [left, top, right, bottom].map((edge) => edge / 2);
  canvasOf(project, "walk").forEach((edge, side) => assert.ok(Math.abs(edge - half[side]) <= 1));
  assert.deepEqual(
    [canvasOf(project, "idle"), clipsOf(project).walk.duration.toFixed(2)],
    [idle, "0.40"],
  );

  for (let step = 0; step < 3; step++) await rebuilt(page, () => page.keyboard.press("Control+z"));
  assert.deepEqual(stored(project).clips, { walk: { fps: 5 } });
  await page.reload();
  await page.locator("#status").getByText("Live").waitFor();
  await rebuilt(page, () => press(page, "Redo"));
  await rebuilt(page, async () => {
    for (let step = 0; step < 4; step++) await page.keyboard.press("Shift+ArrowLeft");
  });
  assert.deepEqual(canvasOf(project, "walk"), [left + 4, top - 3, right + 4, bottom - 3]);
});

test("sets a clip's name, rate, loop, events and hitboxes", async (t) => {
  const project = new Project({ ...FRAMES, "walk_2.png": frame(100, 60, 20) });
  const page = await openServed(t, project);
  await rebuilt(page, () => page.getByRole("checkbox", { name: "Loop" }).uncheck());
  await rebuilt(page, () => type(page, "Name", 'jab\'s "1.5"'));
  await rebuilt(page, () => type(page, "Frames a second", "4"));
  await page.keyboard.press("ArrowRight");
  await rebuilt(page, () => type(page, "New event", "swish"));
  await page.getByLabel("Frames of swish").click({ clickCount: 3 });
  await page.keyboard.type("1"); // as it was
  await page.evaluate(() => render());
  await rebuilt(page, () => page.keyboard.type("-2\n"));
  const name = 'jab\'s "1.5"';
  const { loop, duration, events } = clipsOf(project)[name];
  assert.deepEqual([loop, duration], [false, 0.75]);
  assert.deepEqual(
    events.map((event) => `${event.name} ${event.time}`),
    ["swish 0.25", "swish 0.5"],
  );

  await press(page, "Hitboxes");
  await rebuilt(page, () => dragOnStage(page, [5, -30], [25, -20]));
  await rebuilt(page, () => page.keyboard.press("c"));
  await rebuilt(page, () => dragOnStage(page, [15, -25], [17, -20]));
  await rebuilt(page, () => dragOnStage(page, [27, -15], [30, -10]));
  const boxes = () =>
    [0, 0.25, 0.5].map((time) =>
      Object.values(pose(project, name, time).marks).map(({ corners }) => corners),
    );
  assert.deepEqual(boxes(), [
    [],
    [[5, -30, 25, -30, 25, -20, 5, -20]],
    [[7, -25, 30, -25, 30, -10, 7, -10]],
  ]);
  await rebuilt(page, () => page.keyboard.press("Delete"));
  assert.deepEqual(
    boxes().map(({ length }) => length),
    [0, 1, 0],
  );
});

test("deletes the only frame of a box that the art has, and draws it anew", async (t) => {
  const keys = [{ frame: 0, bounds: { x: 10, y: 10, w: 20, h: 20 } }];
  const data = {
    frames: { only: { frame: { x: 0, y: 0, w: 24, h: 24 }, duration: 100 } },
    meta: { app: "https://www.aseprite.org/", image: "idle.png", slices: [{ name: "hit", keys }] },
  };
  const project = new Project({ "idle.png": sheet(1, 1), "idle.json": JSON.stringify(data) });
  const page = await openServed(t, project);
  const marks = () => Object.values(pose(project, "idle").marks).map(({ name }) => name);
  assert.deepEqual(marks(), ["hit"]);
  await press(page, "Hitboxes");
  await rebuilt(page, () => page.keyboard.press("Delete"));
  assert.deepEqual(marks(), []);
  await rebuilt(page, () => page.keyboard.press("Control+z"));
  assert.deepEqual(marks(), ["hit"]);
  await rebuilt(page, () => page.keyboard.press("Delete"));
  await rebuilt(page, () => dragOnStage(page, [-8, -18], [4, -6]));
  assert.deepEqual(marks(), ["hit"]);
  project.run(["set", ".", "clips.idle.boxes.hit=[]"]); // what the page offers from disk
  assert.deepEqual(stored(project).clips.idle.boxes, { hit: [] });
});

test("drags one sheet's grid, marks its clips, and takes other answers", async (t) => {
  const files = { "idle.png": sheet(4, 1), "moves.png": sheet(6, 1), "idle copy.png": sheet(4, 1) };
  const project = new Project(files);
  const page = await openServed(t, project);
  await press(page, "Reading");
  const dragOnSheet = async (key, from, to) =>
    drag(page, await onSheet(page, key, from), await onSheet(page, key, to));

  await rebuilt(page, () => dragOnSheet("idle", [24, 12], [46, 12]));
  assert.deepEqual(frameCounts(project), { idle: 2, moves: 6 });

  for (const [name, first, last] of [
    ["walk", 0, 3],
    ["hurt", 4, 5],
  ]) {
    await dragOnSheet("moves", [24 * first + 12, 12], [24 * last + 12, 12]);
    await rebuilt(page, () => page.keyboard.type(`${name}\n`));
  }
  assert.deepEqual(frameCounts(project), { idle: 2, walk: 4, hurt: 2 });
  await rebuilt(page, () => type(page, "Cells of hurt", "5-3"));
  assert.equal(frameCounts(project).hurt, 3);

  await type(page, "Cell width", "17");
  await page.locator("#toast").getByText("Not saved").waitFor();
  assert.equal(stored(project).sheets.idle.cell, "48x24");

  const loop = page.locator(".decision", { hasText: "walk" });
  await rebuilt(page, () => loop.getByRole("button", { name: "Take as played once" }).click());
  assert.equal(clipsOf(project).walk.loop, false);
  await rebuilt(page, () => press(page, "Bring back"));
  assert.equal(Object.keys(clipsOf(project)).length, 4);
});

test("a finding's button says what it does", async (t) => {
  const floating = { "idle_0.png": frame(80, 70, 20), "walk_0.png": frame(80, 55, 20) };
  const project = new Project(floating);
  const page = await openServed(t, project);
  await rebuilt(page, () => press(page, "Mend it here"));
  assert.equal(canvasOf(project, "walk")[1], canvasOf(project, "idle")[1] + 15);
  assert.equal(await page.locator("#tally").textContent(), "None");
});

test("a dragged joint moves in the pack, and the clips follow", async (t) => {
  const isArm = (x, y) => x >= 50 && y >= 26 && y < 34;
  const project = new Project({
    "a.png": png(100, 70, (x, y) =>
      x >= 30 && x < 50 && y > 8 ? RED : isArm(x, y) ? GREEN : CLEAR,
    ),
    "a.rig.lua": `return {
      origin = { 40, 70 },
      bones = { { "body", at = { 40, 66 }, tip = { 40, 12 } },
        { "arm", parent = "body", at = { 52, 30 }, tip = { 96, 30 } } },
      cut = { drawing = "a.png" },
      clips = { lift = { duration = 1, bones = { arm = -90 } } },
    }`,
  });
  const page = await openServed(t, project, ["--set", "scale=2", "--set", "verify=false"]);
  await press(page, "Cut");
  const onDrawing = (pixel) =>
    page.locator("#drawing").evaluate((canvas, pixel) => {
      const [x, y] = matrix.apply(drawingView(Scene.current(), canvas), pixel);
      const { left, top } = canvas.getBoundingClientRect();
      return [left + x, top + y];
    }, pixel);
  const before = await page.locator("#following").screenshot();
  await rebuilt(page, async () => drag(page, await onDrawing([52, 30]), await onDrawing([72, 30])));
  assert.deepEqual(stored(project).joints, { arm: [72, 30] });
  const { corners } = pose(project, "lift").draw[1];
  assert.ok(
    Math.abs((corners[0] + corners[4]) / 2 - 64) <= 2,
    `it points up from there: ${corners}`,
  );
  assert.notDeepEqual(await page.locator("#following").screenshot(), before);

  await drag(page, await onDrawing([72, 30]), await onDrawing([72, 66]));
  await page
    .locator("#toast")
    .getByText(/Not saved: .* outside the figure/)
    .waitFor();
  assert.deepEqual(stored(project).joints, { arm: [72, 30] });
});

test("edits from another tab, or of the file, are not lost", async (t) => {
  const project = new Project(FRAMES);
  const page = await openServed(t, project);
  const other = await openTab(page.context(), page.url());
  await rebuilt(other, () => rebuilt(page, () => type(page, "Frames a second", "4")));
  await rebuilt(page, () => rebuilt(other, () => type(other, "Frames a second", "5")));
  await page.keyboard.press("Control+z");
  await page.locator("#toast").getByText("changed meanwhile").waitFor();

  await page.getByLabel("Name", { exact: true }).fill("ru");
  const edited = { clips: { walk: { fps: 5 }, idle: { fps: 2 } } };
  await rebuilt(page, () => project.write("rigmill.json", JSON.stringify(edited)));
  await rebuilt(page, () => page.keyboard.type("n\n"));
  const { run, idle } = clipsOf(project);
  assert.deepEqual([run.duration.toFixed(1), idle.duration], ["0.4", 1]);
});

test("changes one character of several, and says when the pipeline beats a change", async (t) => {
  const project = new Project({
    "pipeline.lua": `return require "pipelines.sprites" {
      characters = { "bat", "boss" }, clips = { ["bat/walk"] = { fps = 3 } } }`,
  });
  for (const [name, content] of Object.entries(FRAMES))
    for (const character of ["bat", "boss"]) project.write(`${character}_${name}`, content);
  const page = await openServed(t, project);
  await rebuilt(page, () => page.getByRole("checkbox", { name: "Loop" }).uncheck());
  const loops = ["bat", "boss"].map((name) => clipsOf(project, `out/${name}.rigpack`).walk.loop);
  assert.deepEqual(loops, [false, true]);

  await rebuilt(page, () => type(page, "Frames a second", "9"));
  await page.locator("#toast").getByText("pipeline.lua:2 sets the rate of walk").waitFor();
  assert.equal(await page.getByLabel("Frames a second").inputValue(), "3");
  await press(page, "2 choices");
  await rebuilt(page, () => press(page, "Remove clips.bat/walk.fps"));
  assert.deepEqual(stored(project).clips, { "bat/walk": { loop: false } });
});

test("opened from disk, it offers one command for all that was changed", async (t) => {
  const project = new Project();
  for (const [name, content] of Object.entries(FRAMES))
    for (const character of ["bat", "the boss"]) project.write(`${character}/${name}`, content);
  project.shell("rigmill set . 'the boss.clips.walk.scale=2'");
  const page = await open(t, project.build());
  await page.keyboard.press("]");
  await page.waitForFunction(() => state.product.name === "the boss");
  await press(page, "Reset");
  await type(page, "Anchor x", "10");
  await type(page, "Name", "it's $HOME");
  await type(page, "New event", "step");
  await type(page, "Frames a second", "1");
  await page.keyboard.press("Control+z");
  await page.waitForFunction(() => choices.unsaved.length === 4);
  await press(page, "Copy");
  project.shell(await copied(page));
  assert.deepEqual(stored(project).targets, {
    "the boss": {
      clips: { walk: { anchor: [10, 60], name: "it's $HOME", events: { step: [0] } } },
    },
  });
});
