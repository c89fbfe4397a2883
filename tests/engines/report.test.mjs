// The report page, in Chromium.
/* global state, Scene, matrix, stagePlaces, sourceFrame, advance, matrixOf */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { launch } from "./browser.mjs";
import { Project, ROOT } from "./project.mjs";

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const CLEAR = [0, 0, 0, 0];

// Node 18 has no crc32 of its own, but a gzip stream ends in one.
const crc32 = (bytes) => gzipSync(bytes).subarray(-8).readUInt32LE();

function png(width, height, paint) {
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
const puppet = ({ degrees = 90, clip = '"walk"', arm = '"arm"', more = "" } = {}) => `return {
  origin = { 50, 100 },
  bones = { { "body", at = { 50, 100 } }, { ${arm}, parent = "body", at = { 50, 70 }, tip = { 90, 70 } } },
  slots = { { "body", image = "body.png", at = { 40, 60 } }, { ${arm}, image = "arm.png", at = { 46, 66 } } },
  variants = { armless = { ${arm} } },
  clips = { [ ${clip} ] = { duration = 1, bones = { [ ${arm} ] = { { 1, ${degrees} } } } }, ${more} },
}`;

const PARTS = { "body.png": png(20, 40, () => RED), "arm.png": png(44, 8, () => GREEN) };
const rigged = (settings) => new Project({ ...PARTS, "a.rig.lua": puppet(settings) });

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// The page starts paused. Any error in it, and any request that leaves its folder, fails the test.
async function open(t, address, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ reducedMotion: "reduce", permissions, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!request.url().startsWith(address.replace(/index.html$/, ""))) faults.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.waitForFunction(() => state.product);
  return page;
}

const press = (page, name) => page.getByRole("button", { name }).first().click();
const clock = (page) => page.locator("#clock").textContent();

// Where a point of the rig's space is on the page.
const onPage = (page, point, figure = 0) =>
  page.evaluate(
    ([point, figure]) => {
      const { left, top } = document.getElementById("stage").getBoundingClientRect();
      const [x, y] = matrix.apply(stagePlaces(Scene.current())[figure].view, point);
      return [left + x, top + y];
    },
    [point, figure],
  );

// A canvas that has drawn a file from disk cannot be read, so this looks at a screenshot.
async function colourAt(page, point, figure) {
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

async function copied(page) {
  await page.locator("#toast").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("plays from disk, and draws each part where the pose puts it", async (t) => {
  const page = await open(t, rigged().build());
  assert.deepEqual(await colourAt(page, [30, -30]), GREEN);
  assert.deepEqual(await colourAt(page, [0, -5]), RED);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await clock(page), "1.00 s · frame 60");
  assert.deepEqual(await colourAt(page, [0, -5]), GREEN);

  await page.getByRole("switch", { name: "arm" }).click();
  assert.deepEqual(await colourAt(page, [0, -5]), RED);
  await page.getByRole("switch", { name: "arm" }).click();
  await page.getByLabel("Variant").selectOption("armless");
  assert.deepEqual(await colourAt(page, [0, -5]), RED);

  await page.locator("#strip").click();
  assert.match(await clock(page), /^0\.(48|50) s/);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => state.time > 0.6);
});

test("holds what `rigmill pose` gives, through hand-overs and variants", async (t) => {
  const project = Project.ofSample("duelist");
  const page = await open(t, project.build(["--set", "verify=false"]));
  for (const [clip, time, off] of [
    ["sheathe", 0.2, "cape"],
    ["sheathe", 1.5, "grip"],
    ["sheathe", 1.5, "scabbard"],
    ["hit_front", 0.1, "leg_far"],
  ]) {
    const words = ["--clip", clip, "--time", time, "--off", off];
    const { draw } = project.run(["pose", "out/duelist.rigpack", ...words]);
    const shown = await page.evaluate(
      (choices) => {
        Object.assign(state, choices, { off: new Set([choices.off]) });
        const scene = Scene.current();
        return scene.pose().quads.map((quad) => {
          const { name, full_width, full_height } = scene.rig.outline.images[quad.image];
          const places = quad.mesh
            ? quad.mesh.positions
            : matrix.corners(matrixOf(quad.matrix), [0, 0, full_width, full_height]).flat();
          return { image: name, numbers: [...places, ...quad.colour] };
        });
      },
      { clip, time, off },
    );
    const names = (list) => list.map(({ image }) => image);
    assert.deepEqual(names(shown), names(draw));
    draw.forEach(({ corners, vertices, colour }, item) =>
      [...(corners ?? vertices), ...colour].forEach((number, index) =>
        assert.ok(Math.abs(number - shown[item].numbers[index]) < 0.01, `${clip}: ${item}`),
      ),
    );
  }
  await press(page, "Cut");
  await page.waitForFunction(() => document.querySelector("#cut img").naturalWidth > 0);
  assert.equal(await page.locator("#cut tr").count(), 11);
});

test("draws meshes with no seams, clipping and dark tints, from disk", async (t) => {
  const SOURCE = `package.loaded["tests.support.project"] = function(files) return files end
    io.write(require "tests.support.bending"("rig.slots[1].dark = { 0, 1, 0 }")["pipeline.lua"])`;
  const pipeline = execFileSync("luajit", ["-e", SOURCE], { cwd: ROOT });
  const page = await open(t, new Project({ "pipeline.lua": pipeline }).build());
  const shown = (point) => colourAt(page, point);
  for (const point of [
    [2.5, -38],
    [10, -38],
    [12.5, -38],
    [30, -38],
  ]) {
    const [red, ...others] = await shown(point);
    assert.ok(Math.abs(red - 220) <= 1, `${point}`);
    assert.deepEqual(others, [255, 0, 255], `${point}`);
  }
  assert.deepEqual(await shown([-15, -5]), [20, 160, 60, 255]);
  assert.notDeepEqual(await shown([-5, -15]), [20, 160, 60, 255]);
});

test("a lower frame rate has fewer poses in the same time", async (t) => {
  const page = await open(t, rigged().build());
  await page.getByLabel("Frame rate").selectOption("6 fps");
  const frames = await page.evaluate(() =>
    Array.from({ length: 101 }, () => {
      advance(0.01);
      return Scene.current().frame;
    }),
  );
  assert.deepEqual([...new Set(frames)], [0, 10, 20, 30, 40, 50, 60]);
});

test("each overlay changes the picture, and so does the theme", async (t) => {
  const page = await open(t, rigged().build());
  const picture = async () => (await page.locator("#stage").screenshot()).toString("base64");
  const pictures = new Set([await picture()]);
  for (const key of "spbgod") {
    await page.keyboard.press(key);
    pictures.add(await picture());
  }
  assert.equal(pictures.size, 7);
});

test("a click copies a joint's place, and a drag the key for that angle", async (t) => {
  const page = await open(t, rigged().build(["--set", "scale=2"]));
  await page.evaluate(() => (state.time = 0.5));
  const along = 60 * Math.SQRT1_2; // 30 pixels of the drawing down the arm, which is at 45 degrees
  const grip = await onPage(page, [along, along - 60]);
  await page.mouse.click(...grip);
  assert.equal(await copied(page), "at = { 80, 70 }");

  await page.mouse.move(...grip);
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, [along, -along - 60])), { steps: 2 });
  await page.mouse.up();
  await page.locator("#toast").getByText("arm").waitFor();
  assert.equal(await copied(page), "arm = { { 0.5, -45 } },");
});

test("skins stand side by side, tinted", async (t) => {
  const skins = 'skins = { blue = { body = "blue.png" }, dark = { body = { tint = "#800000" } } },';
  const project = rigged();
  project.write(
    "blue.png",
    png(20, 40, () => BLUE),
  );
  project.write("a.rig.lua", puppet().replace("variants", `${skins} variants`));
  const page = await open(t, project.build());
  for (const [figure, colour] of [RED, BLUE, [128, 0, 0, 255]].entries()) {
    assert.deepEqual(await colourAt(page, [0, -10], figure), colour);
  }
  await press(page, "All skins");
  await page.getByLabel("Skin").selectOption("blue");
  assert.deepEqual(await colourAt(page, [0, -10]), BLUE);
});

test("frames show their feet line, and where they would stand uncorrected", async (t) => {
  const frame = (height, feet, x0) =>
    png(60, height, (x, y) =>
      x >= x0 && x < x0 + 20 && y >= feet - 40 && y < feet ? BLUE : CLEAR,
    );
  const files = { "idle_0.png": frame(80, 70, 20), "idle_1.png": frame(80, 70, 21) };
  Object.assign(files, { "walk_0.png": frame(100, 60, 20), "walk_1.png": frame(100, 60, 21) });
  const page = await open(t, new Project(files).build(["--set", "reference=idle"]));
  assert.equal(await page.locator("#hint").textContent(), "walk_0.png");
  const feet = await page.evaluate(() => {
    const { canvas, box } = sourceFrame(Scene.current(), matrix.place(1, [0, 0]));
    return matrix.apply(canvas, box.slice(2))[1];
  });
  assert.equal(feet, 0);
  await press(page, "Uncorrected");
  assert.deepEqual(await colourAt(page, [0, -15]), BLUE);
  assert.ok((await colourAt(page, [0, -25]))[0] > 50, "the ghost's feet are 20 pixels up");
});

test("a finding leads to its character, clip and frame, though it failed the build", async (t) => {
  const pipeline = `local rm, rig = require "rigmill", require "pipelines.rig"
    return rm.project {
      broken = function() rm.fail "no art" end,
      quiet = rig { source = "a.rig.lua", report = false },
      two = function(options)
        rig { source = "a.rig.lua", name = "first" }(options)
        rm.finding { severity = "error", message = "Ouch.", clip = "wave", frame = 15, bone = "arm" }
        rig { source = "b.rig.lua", name = "second" }(options)
      end,
    }`;
  const project = rigged();
  project.write("b.rig.lua", puppet({ more: "wave = { duration = 2 }" }));
  project.write("pipeline.lua", pipeline);
  const page = await open(t, project.build([], 1));
  assert.deepEqual(await page.locator("#product option").allTextContents(), ["first", "second"]);
  await page.getByText("Ouch.").click();
  await page.waitForFunction(() => state.clip === "wave");
  assert.equal(await page.title(), "second · rigmill");
  assert.equal(await clock(page), "0.25 s · frame 15");
  assert.equal(await page.locator("#hint").textContent(), "Ouch.");
  assert.notDeepEqual(await colourAt(page, [0, -30]), GREEN, "the joint is marked");
});

test("names stay text", async (t) => {
  const name = `</script><img src=x onerror="hacked()"> '%20#? \u2028&amp;`;
  const quoted = `[[${name}]]`;
  const project = rigged({ clip: quoted, arm: quoted, more: "__proto__ = { duration = 1 }" });
  project.write(
    "pipeline.lua",
    `local rm = require "rigmill"
    return rm.project { [ [["><img src=x> %#?]] ] = function(options)
      rm.finding { message = ${quoted}, code = ${quoted}, file = ${quoted}, clip = ${quoted} }
      require "pipelines.rig" { name = "<img src=x>" }(options)
    end }`,
  );
  const page = await open(t, project.build());
  for (const place of ["#clips", "#inspector", "#findings"]) {
    assert.ok((await page.locator(place).textContent()).includes(name), place);
  }
  assert.equal(await page.locator("#product").textContent(), "<img src=x>");
  await press(page, "__proto__");
  assert.equal(await page.locator("img").count(), 0);
});

test("follows the builds in place, and shows a failure over the last good picture", async (t) => {
  const project = rigged();
  const server = await project.serve();
  t.after(server.stop);
  const page = await open(t, server.address);
  await page.locator("#status").getByText("Live").waitFor();
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await colourAt(page, [0, -5]), GREEN);

  const afterEdit = async (path, content) => {
    const old = await page.evaluate(() => state.product.digest);
    project.write(path, content);
    await page.waitForFunction((old) => state.product.digest !== old, old);
  };
  await afterEdit("a.rig.lua", puppet({ degrees: -90, more: "attack = { duration = 1 }" }));
  await afterEdit(
    "arm.png",
    png(44, 8, () => BLUE),
  );
  assert.equal(await clock(page), "1.00 s · frame 60");
  assert.deepEqual(await colourAt(page, [0, -60]), BLUE);

  project.write("a.rig.lua", puppet().replace('parent = "body"', 'parent = "<b>dy"'));
  await page.getByRole("alert").waitFor();
  assert.match(await page.getByRole("alert").textContent(), /a\.rig\.lua:3 .*<b>dy/);
  assert.deepEqual(await colourAt(page, [0, -5]), RED);
  project.write("a.rig.lua", puppet());
  await page.getByRole("alert").waitFor({ state: "hidden" });

  const targets = "{ hero = rig {}, villain = rig {} }";
  project.write(
    "pipeline.lua",
    `local rig = require "pipelines.rig"
    return require("rigmill").project ${targets}`,
  );
  await page.waitForFunction(() => state.products.length === 2);
  await server.stop();
  await page.locator("#status").getByText("Offline").waitFor();
});

test("the villagers walk side by side, each with a tool", async (t) => {
  const page = await open(t, Project.ofSample("villagers").build(["--set", "verify=false"]));
  const row = await page.evaluate(() => {
    const scene = Scene.current();
    const { skins, bones } = scene.rig.outline;
    const isTool = ({ slot }) => bones[scene.rig.slotBones[slot]].name === "tool";
    return stagePlaces(scene).map(({ skin, view }) => ({
      side: skins[skin].name.split("-")[1],
      ground: matrix.origin(view)[1],
      tool: scene.pose(skin).quads.find(isTool).image,
    }));
  });
  const distinct = (field) => [...new Set(row.map((figure) => figure[field]))];
  assert.equal(await page.evaluate(() => state.clip), "walk");
  assert.deepEqual(distinct("side"), ["right"]);
  assert.deepEqual([distinct("ground").length, distinct("tool").length], [1, 5]);
});

test("the pad blends the clips on either side of its heading", async (t) => {
  const page = await open(t, Project.ofSample("strafe").build());
  const picture = async () => (await page.locator("#walker").screenshot()).toString("base64");
  const clipAt = (heading) =>
    page.evaluate((heading) => {
      const { spokes } = state.product.details.locomotion.ring;
      return spokes.find((spoke) => Math.abs(spoke.heading_deg - heading) < 5).clip;
    }, heading);
  const forward = await picture();
  await page.getByLabel("Direction pad").press("ArrowRight");
  assert.match(await page.locator("#blend").textContent(), RegExp(`${await clipAt(90)} (9.|100)%`));
  assert.notEqual(await picture(), forward);
});

test("a 2D character's own art follows the pad", async (t) => {
  const RING = "ring=walk_right,walk_left,walk_front,walk_back";
  const page = await open(t, Project.ofSample("walker").build(["--set", RING]));
  assert.equal(await page.evaluate(() => state.clip), "walk_right");
  await press(page, "Locomotion");
  const pictures = new Set();
  const ways = { Right: "right", Left: "left", Up: "back", Down: "front" };
  for (const [arrow, way] of Object.entries(ways)) {
    await page.getByLabel("Direction pad").press(`Arrow${arrow}`);
    assert.equal(await page.locator("#blend").textContent(), `walk_${way} 100%`);
    pictures.add((await page.locator("#walker").screenshot()).toString("base64"));
  }
  assert.equal(pictures.size, 4);
});

test("starts with a skin that shows the character, if the default hardly does", async (t) => {
  const project = new Project({
    ...PARTS,
    "a.rig.lua": `return {
      bones = { { "body" } },
      slots = { { "body" } },
      skins = { red = { body = "body.png" } },
    }`,
  });
  const page = await open(t, project.build());
  assert.equal(await page.getByLabel("Skin").inputValue(), "red");
});

test("fits half of a small screen, beside an editor", async (t) => {
  const page = await open(t, rigged().build(), { viewport: { width: 640, height: 720 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 640);
  assert.ok((await page.locator("#stage").boundingBox()).width > 300);
});
