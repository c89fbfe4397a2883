// The report page as a viewer, in Chromium.
/* global state, Scene, matrix, stagePlaces, sourceFrame, advance, matrixOf, boneAt, pictures, pad */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BLUE, CLEAR, FRAMES, GREEN, PARTS, RED, png, puppet, rigged } from "./page.mjs";
import { clock, colourAt, copied, drag, onPage, open, openServed, openTab } from "./page.mjs";
import { press, rebuilt } from "./page.mjs";
import { Project, ROOT } from "./project.mjs";

function armAngle(project, clip, time) {
  const { draw } = project.run(["pose", "out/game.rigpack", "--clip", clip, "--time", time]);
  const [left, top, right, rightTop] = draw[1].corners;
  return Math.round((Math.atan2(rightTop - top, right - left) * 180) / Math.PI);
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
  await page.keyboard.press("Space");
  const framesAsked = await page.evaluate(async () => {
    const [ask, asked] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => asked.push(ask(callback));
    for (let frame = 0; frame < 3; frame++) await new Promise((next) => ask(next));
    return asked.length;
  });
  assert.equal(framesAsked, 0, "paused, it rests");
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
  const picture = () => page.locator("#drawing").screenshot();
  const drawing = await picture();
  await press(page, "Ownership");
  await page.waitForFunction(() => [...pictures.values()][0]?.naturalWidth > 0);
  assert.notDeepEqual(await picture(), drawing);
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
  const seen = new Set([await picture()]);
  for (const key of "spbgod") {
    await page.keyboard.press(key);
    seen.add(await picture());
  }
  assert.equal(seen.size, 7);
});

test("a click copies a joint's place, and a drag a key that joins the track", async (t) => {
  const project = rigged();
  const page = await open(t, project.build(["--set", "scale=2"]));
  await page.evaluate(() => (state.time = 0.5));
  const along = 60 * Math.SQRT1_2; // 30 pixels of the drawing down the arm, which is at 45 degrees
  const grip = await onPage(page, [along, along - 60]);
  await page.mouse.click(...grip);
  assert.equal(await copied(page), "at = { 80, 70 }");

  await drag(page, grip, await onPage(page, [along, -along - 60]));
  await page.locator("#toast").getByText("keys of arm").waitFor();
  project.write("a.rig.lua", puppet().replace("{ 1, 90 }", `${await copied(page)} $&`));
  project.build();
  assert.deepEqual([armAngle(project, "walk", 0.5), armAngle(project, "walk", 1)], [-45, 90]);
});

test("a dragged key can be pasted where poses turn the bone, or its keys are delayed", async (t) => {
  const clips = {
    jab: (pasted) =>
      `poses = { { 0, "rest", "step" }, { 0.75, { arm = 40 } } }, bones = { ${pasted} }`,
    late: (pasted) => `delay = 0.25, bones = { arm = { ${pasted} { 0.75, 0 } } }`,
    lift: (pasted) => `bones = { arm = { ${pasted} x = 0 } }`,
  };
  const written = (pasted) =>
    Object.entries(clips)
      .map(([name, fields]) => `${name} = { duration = 1, ${fields(pasted[name])} }`)
      .join(", ");
  const [project, pasted] = [rigged({ more: written({ jab: "", late: "", lift: "" }) }), {}];
  const page = await open(t, project.build());
  for (const clip of Object.keys(clips)) {
    await press(page, clip);
    await page.evaluate(() => (state.time = 0.5));
    await drag(page, await onPage(page, [30, -30]), await onPage(page, [30, -60]));
    pasted[clip] = await copied(page);
  }
  project.write("a.rig.lua", puppet({ more: written(pasted) }));
  project.build();
  const jab = [0.25, 0.5, 0.6, 0.75].map((time) => armAngle(project, "jab", time));
  assert.deepEqual(jab, [0, -45, -45, 40]);
  assert.deepEqual([armAngle(project, "late", 0.5), armAngle(project, "lift", 0.5)], [-45, -45]);
});

test("a drag turns the bone of the part under it, until the trial pose is dropped", async (t) => {
  const project = rigged({ more: "wave = { duration = 1 }" });
  const sparse = png(44, 28, (x, y) => (y < 8 ? GREEN : CLEAR)); // its clear half covers the body
  project.write("arm.png", sparse);
  const page = await open(t, project.build());
  const turned = () => page.evaluate(() => state.turned?.bone);
  const turn = async (from) => drag(page, await onPage(page, from), await onPage(page, [-20, -20]));

  await turn([8, -24]); // on the body, and nearer to the arm's bone than to its own
  assert.equal(await turned(), 0);
  assert.match(await copied(page), /^body = \{ \{ 0, -\d+ \} \},$/);
  for (const drop of [["Escape"], ["ArrowDown"], ["Space", "Space", "ArrowUp"]]) {
    for (const key of drop) await page.keyboard.press(key);
    assert.deepEqual(await colourAt(page, [30, -30]), GREEN);
    assert.equal(await page.locator("#toast").isVisible(), false);
    await turn([-2, -28]); // on the arm, and as near to the body's bone
    assert.equal(await turned(), 1);
    assert.match(await copied(page), /\{ 0, -?\d+ \}/);
  }
});

test("in a mesh, the pointer finds the bone that carries that spot", async (t) => {
  const source = puppet().replace(
    /slots = .*/,
    'slots = { { "body", image = "sheet.png", at = { 40, 60 }, bend = { "body", "arm" } } },',
  );
  const sheet = png(50, 40, (x, y) => (x < 20 || (y >= 6 && y < 14) ? RED : CLEAR));
  const project = new Project({ "sheet.png": sheet, "a.rig.lua": source });
  const page = await open(t, project.build(["--set", "verify=false"]));
  const bones = await page.evaluate(() => {
    const scene = Scene.current();
    const { view } = stagePlaces(scene)[0];
    return [
      [35, -28],
      [-5, -5],
    ].map((at) => boneAt(scene, matrix.apply(view, at)).bone);
  });
  assert.deepEqual(bones, [1, 0]);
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
  const page = await open(t, new Project(FRAMES).build(["--set", "reference=idle"]));
  assert.equal(await page.locator("#source").textContent(), "walk_0.png");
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

test("shows an edit as unchecked ahead of its build, and takes it back if that fails", async (t) => {
  const project = rigged();
  project.write(
    "pipeline.lua",
    `local rm, rig = require "rigmill", require "pipelines.rig"
    return function(options)
      rig {}(options)
      local text = rm.read "a.rig.lua"
      while text:find "never end" do end
      assert(not text:find "fail late")
    end`,
  );
  const page = await openServed(t, project);
  const status = (text) => page.locator("#status").getByText(text).waitFor();
  const belowShoulder = () => colourAt(page, [0, -5]); // the arm, until it is raised off the body
  const [pack, raised] = [project.read("out/game.rigpack"), puppet({ degrees: -90 })];
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await belowShoulder(), GREEN);

  project.write("a.rig.lua", `${raised} -- never end`);
  await status("Unchecked");
  assert.deepEqual(await belowShoulder(), RED);
  project.write("a.rig.lua", `${raised} -- fail late`);
  await status("Failed");
  assert.deepEqual(await belowShoulder(), GREEN);
  assert.equal(project.read("out/game.rigpack"), pack);

  project.write("a.rig.lua", raised);
  await status("Live");
  assert.deepEqual(await belowShoulder(), RED);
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
  assert.match(await page.locator("#tally").textContent(), /^1 error/);
  assert.match(await page.locator("#findings").textContent(), /a\.rig\.lua:3.*<b>dy/);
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

test("a retargeted clip is shown beside its source, with the bone map", async (t) => {
  const page = await open(t, Project.ofSample("troupe").build(["--only", "gnome"]));
  assert.match(await page.locator("#bone-map").textContent(), /left_shinmixamorig:LeftLegshin\.L/);
  assert.match(await page.locator("#fidelity").textContent(), /Heading .*Limbs .*Slide/);
  await page.locator("#compared").selectOption("wave");
  assert.doesNotMatch(await page.locator("#fidelity").textContent(), /Heading/);
  const picture = async () => (await page.locator("#comparison").screenshot()).toString("base64");
  const waving = await picture();
  await page.locator("#compared").selectOption("jump");
  assert.notEqual(await picture(), waving);
});

test("a 2D character's own art follows the pad", async (t) => {
  const RING = "ring=walk_right,walk_left,walk_front,walk_back";
  const page = await open(t, Project.ofSample("walker").build(["--set", RING]));
  assert.equal(await page.evaluate(() => state.clip), "walk_right");
  await press(page, "Locomotion");
  const seen = new Set();
  const ways = { Right: "right", Left: "left", Up: "back", Down: "front" };
  for (const [arrow, way] of Object.entries(ways)) {
    await page.getByLabel("Direction pad").press(`Arrow${arrow}`);
    assert.equal(await page.locator("#blend").textContent(), `walk_${way} 100%`);
    seen.add((await page.locator("#walker").screenshot()).toString("base64"));
  }
  assert.equal(seen.size, 4);
  await page.locator("#locomotion").getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => pad.phase > 0);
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

test("every view fits beside an art program", async (t) => {
  const strip = png(96, 24, (x, y) => (x % 24 > 4 && x % 24 < 20 && y > 2 + (x % 3) ? RED : CLEAR));
  const page = await open(t, new Project({ ...FRAMES, "run_strip4.png": strip }).build());
  for (const width of [640, 500]) {
    await page.setViewportSize({ width, height: 720 });
    for (const view of ["Reading", "Atlas", "Player"]) {
      await press(page, view);
      const outside = await page.evaluate(() =>
        [...document.querySelectorAll("button, input, select, canvas, img")]
          .filter((control) => control.getBoundingClientRect().right > innerWidth)
          .map((control) => control.outerHTML),
      );
      assert.deepEqual(outside, [], `${view} at ${width}`);
    }
    const stage = await page.locator("#stage").boundingBox();
    assert.ok(stage.width === width && stage.height > 250, JSON.stringify(stage));
  }
});

test("a finding's text can be selected and copied", async (t) => {
  const project = rigged();
  const plan = `require("rigmill").finding { message = "Mind the gap.", clip = "walk", frame = 9 }
    require "pipelines.rig" {} (options)`;
  project.write("pipeline.lua", `return function(options) ${plan} end`);
  const page = await open(t, project.build());
  const { x, y, width, height } = await page.getByText("Mind the gap.").boundingBox();
  await drag(page, [x + 16, y + height / 2], [x + width - 30, y + height / 2]);
  await page.keyboard.press("g");
  await page.keyboard.press("Control+c");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Mind the gap.");
  assert.equal(await clock(page), "0.00 s · frame 0");
});

test("the keys work after a dropdown was used", async (t) => {
  const page = await open(t, rigged().build());
  await page.getByLabel("Variant").click();
  for (const key of ["ArrowDown", "Enter", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await page.getByLabel("Variant").inputValue(), "armless");
  assert.equal(await clock(page), "0.02 s · frame 1");
  await page.keyboard.press("Space");
  assert.equal(await page.locator("#play").textContent(), "Pause");
});

test("a figure that is larger in the game than the panel is shown whole", async (t) => {
  const page = await open(t, rigged().build(["--set", "report.game_size=900"]));
  const whole = await page.locator("#game").screenshot();
  assert.match(await page.locator("#game-size").textContent(), /^900 px, shown at \d\d%$/);
  await page.evaluate(() => (state.product.game.size = 4000));
  await page.keyboard.press("g");
  assert.deepEqual(await page.locator("#game").screenshot(), whole);
});

test("a reload keeps the character, the clip and the view", async (t) => {
  const project = rigged();
  project.write("b.rig.lua", puppet({ more: "wave = { duration = 2 }" }));
  const page = await open(t, project.build());
  await page.getByLabel("Character", { exact: true }).selectOption("b");
  await press(page, "wave");
  await press(page, "Atlas");
  await page.reload();
  await page.locator("#atlas img").waitFor();
  assert.deepEqual(await page.evaluate(() => [state.product.name, state.clip]), ["b", "wave"]);
});

test("names a damaged frame, and says why there is no report", async (t) => {
  const project = new Project(FRAMES);
  const page = await openServed(t, project);
  project.write("walk_0.png", FRAMES["walk_0.png"].subarray(0, 60));
  await page.getByRole("alert").getByText("walk_0.png").waitFor();
  assert.match(await page.locator("#findings").textContent(), /^error.*walk_0\.png/);
  project.write("walk_0.png", FRAMES["walk_0.png"]);
  project.write("rigmill.json", '{ "report": false }');
  await page.getByText("wrote no report").waitFor();
  project.write("rigmill.json", "{}");
  await page.locator("#stage").waitFor();
});

test("six tabs follow, whichever closes, and catch up with a restarted watcher", async (t) => {
  const project = rigged();
  let server = await project.serve();
  t.after(() => server.stop());
  const tabs = [await open(t, server.address)];
  while (tabs.length < 6) tabs.push(await openTab(tabs[0].context(), server.address));
  const allShow = (clip) => Promise.all(tabs.map((tab) => tab.getByTitle(clip).waitFor()));
  await rebuilt(tabs[0], () => project.write("a.rig.lua", puppet({ clip: '"skip"' })));
  await allShow("skip");
  await tabs.shift().close();

  await server.stop();
  await tabs[3].locator("#status").getByText("Offline").waitFor();
  project.write("a.rig.lua", puppet({ clip: '"hop"' }));
  project.build(); // so that the new watcher has nothing to write
  server = await project.serve([], new URL(server.address).port);
  await tabs[3].locator("#status").getByText("Live").waitFor();
  assert.equal(await tabs[3].getByTitle("hop").count(), 1);
  await allShow("hop");
});
