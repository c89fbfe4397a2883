// The frame exports in PixiJS and Phaser, in Chromium, against `rigmill render`.
/* global PIXI, Phaser, follow, boxOf, spriteOf, sameFrameOf */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launch } from "./browser.mjs";
import { Project, ROOT } from "./project.mjs";

const [WIDTH, HEIGHT, X, Y] = [320, 300, 160, 260];
const LIBRARIES = { pixi: "pixi.js/dist/pixi.js", phaser: "phaser/dist/phaser.js" };
const BUILD = ["export=pixi,phaser,aseprite", "verify=false", "report=false"];

// The walker is dealt to small pages. The duelist is baked, and has one.
const characters = {
  walker: { settings: ["atlas.size=512", "clips.walk_left.holds.1=3"], pack: "walker" },
  duelist: {
    settings: ["bake.fps=10", "bake.clips=idle,walk", "bake.outputs=flipbook"],
    pack: "duelist.flipbook",
  },
};
// Balls with maps (tests/support/ball.lua), mirrored, in a palette, at two resolutions and as WebP.
const BALL = [
  ...["scale=0.5", "anchor=32,60", "mirror=true", "palettes.blue.c82828=2828c8"],
  ...["atlas.resolutions=2", "atlas.format=webp", "atlas.size=64"],
  ...["clips.walk_right.events.step=0,2", "clips.walk_right.boxes.hit.1=40,30,10,6"],
];
const balls = { plain: { settings: ["maps=false"] }, mapped: { settings: [] } };
const MANUAL = readFileSync(join(ROOT, "docs/exports.md"), "utf8");
const shots = [];
let browser;

function render(name, clip, frame) {
  const { project, pack } = characters[name];
  const file = `${shots.length}.png`;
  const pose = [`--clip=${clip}`, `--frame=${frame}`, "--background=black"];
  const place = [`--size=${WIDTH}x${HEIGHT}`, `--origin=${X},${Y}`, "-o", `out/${file}`];
  project.run(["render", `out/${pack}.rigpack`, ...pose, ...place]);
  for (const flip of [false, true])
    shots.push({ name, clip, frame, flip, wanted: `/${name}/${file}` });
}

function buildBall(name, ball) {
  ball.project = new Project();
  const draw = `for file, bytes in pairs(require("tests.support.ball").frames()) do
    require("tests.support.shell").write("${ball.project.folder}/" .. file, bytes) end`;
  execFileSync("luajit", ["-e", draw], { cwd: ROOT });
  const settings = [`name=${name}`, ...BUILD, ...BALL, ...ball.settings];
  ball.project.build(settings.flatMap((setting) => ["--set", setting]));
  const pose = ["--clip=walk_left", "--frame=1", "--skin=blue", "--background=black"];
  const place = [`--size=${WIDTH}x${HEIGHT}`, `--origin=${X},${Y}`, "-o", "out/left.png"];
  ball.project.run(["render", `out/${name}.rigpack`, ...pose, ...place]);
}

before(async () => {
  for (const [name, character] of Object.entries(characters)) {
    character.project = Project.ofSample(name);
    const settings = [`name=${name}`, ...BUILD, ...character.settings];
    character.project.build(settings.flatMap((setting) => ["--set", setting]));
    const { clips } = character.project.run(["inspect", `out/${character.pack}.rigpack`]);
    clips.forEach((clip, index) => render(name, clip.name, index));
  }
  for (const [name, ball] of Object.entries(balls)) buildBall(name, ball);
  browser = await launch();
});
after(() => browser?.close());

// In the page: the largest difference between a canvas and a picture.
async function difference(canvas, { wanted, flip }) {
  const pixels = (source, mirrored) => {
    const copy = new OffscreenCanvas(source.width, source.height);
    const context = copy.getContext("2d", { willReadFrequently: true });
    if (mirrored) context.setTransform(-1, 0, 0, 1, source.width, 0);
    context.drawImage(source, 0, 0);
    return context.getImageData(0, 0, source.width, source.height).data;
  };
  const drawn = pixels(canvas, flip);
  const rendered = pixels(await createImageBitmap(await (await fetch(wanted)).blob()));
  return drawn.reduce((worst, value, at) => Math.max(worst, Math.abs(value - rendered[at])), 0);
}

// In the page: the red, green and blue of a pixel.
function colourAt(canvas, x, y) {
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  context.drawImage(canvas, 0, 0);
  return [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
}

// In the page: a scene that has loaded, and moves only when it is told to.
async function phaserScene(width, height, preload) {
  const scene = await new Promise((resolve) => {
    const create = function () {
      resolve(this);
    };
    const quiet = { banner: false, audio: { noAudio: true } };
    new Phaser.Game({ width, height, ...quiet, scene: { preload, create } });
  });
  scene.game.loop.stop();
  return scene;
}

// Runs `game` in a page that has the engine, the manual's functions, and each character's outputs under its name.
async function inEngine(engine, game, ...more) {
  const page = await browser.newPage();
  const complaints = [];
  page.on("console", (message) => {
    if (/cache|frame|texture|anim/i.test(message.text())) complaints.push(message.text());
  });
  await page.route("**/*", (route) => {
    const [, name, ...path] = decodeURIComponent(new URL(route.request().url()).pathname).split(
      "/",
    );
    const character = characters[name] ?? balls[name];
    if (!character) return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill({ path: join(character.project.folder, "out", ...path) });
  });
  await page.goto("http://localhost/");
  await page.addScriptTag({ path: join(ROOT, "tests/engines/node_modules", LIBRARIES[engine]) });
  await page.addScriptTag({ content: `${difference}\n${colourAt}\n${phaserScene}` });
  const names = engine === "pixi" ? "const { AnimatedSprite, Texture } = PIXI;" : "";
  await page.addScriptTag({ content: names + MANUAL.match(/^function .*?^}/gms).join("\n") });
  const result = await page.evaluate(game, [shots, { WIDTH, HEIGHT, X, Y }, ...more]);
  await page.close();
  assert.deepEqual(complaints, []);
  return result;
}

// Each clip is on the origin, flipped or not, and the held frame still shows after 0.35 s.
function assertAsRendered({ differences, held }) {
  assert.equal(differences.length, 2 * (6 + 2 * 3));
  differences.forEach((worst, at) =>
    assert.ok(worst <= 2, `${worst} ${JSON.stringify(shots[at])}`),
  );
  assert.deepEqual(held, [0, 1, 1, 1, 2, 3]);
}

test("PixiJS draws and times every clip as rigmill does", async () => {
  const game = async ([shots, { WIDTH, HEIGHT, X, Y }]) => {
    const renderer = await PIXI.autoDetectRenderer({ width: WIDTH, height: HEIGHT });
    await PIXI.Assets.init({ preferences: { preferWorkers: false } });
    const load = async (name, clipName) => {
      const clip = (await PIXI.Assets.load(`/${name}/pixi/${name}.json`)).data.clips[clipName];
      const sprite = spriteOf(clip, () => {});
      sprite.autoUpdate = false;
      sprite.position.set(X, Y);
      return sprite;
    };
    const differences = [];
    for (const shot of shots) {
      const sprite = await load(shot.name, shot.clip);
      sprite.gotoAndStop(shot.frame);
      sprite.scale.x = shot.flip ? -1 : 1;
      renderer.render(new PIXI.Container({ children: [sprite] }));
      differences.push(await difference(renderer.canvas, shot));
    }
    const walk = await load("walker", "walk_left");
    walk.play();
    const held = [50, 100, 100, 100, 100, 100].map((milliseconds) => {
      walk.update({ deltaTime: (milliseconds * 60) / 1000 });
      return walk.currentFrame;
    });
    return { differences, held };
  };
  assertAsRendered(await inEngine("pixi", game));
});

async function phaserGame([shots, { WIDTH, HEIGHT, X, Y }, sheets]) {
  function preload() {
    for (const [name, file, image] of sheets ?? [])
      this.load.aseprite(file, `/${name}/aseprite/${image}`, `/${name}/aseprite/${file}`);
    for (const name of sheets ? [] : ["walker", "duelist"]) {
      this.load.multiatlas(name, `/${name}/phaser/${name}.json`, `/${name}/phaser/`);
      this.load.animation(`${name}-anims`, `/${name}/phaser/${name}.anims.json`);
    }
  }
  const scene = await phaserScene(WIDTH, HEIGHT, preload);
  for (const [, file] of sheets ?? []) scene.anims.createFromAseprite(file);
  const keyOf = (name, clip) => (sheets ? clip : `${name}/${clip}`);
  const differences = [];
  for (const shot of shots) {
    const sprite = scene.add.sprite(X, Y).setFlipX(shot.flip);
    sprite.play({ key: keyOf(shot.name, shot.clip), startFrame: shot.frame }).anims.pause();
    scene.game.step(0, 0);
    differences.push(await difference(scene.game.canvas, shot));
    sprite.destroy();
  }
  const walk = scene.add.sprite(X, Y).play(keyOf("walker", "walk_left"));
  const held = [50, 100, 100, 100, 100, 100].map((milliseconds) => {
    walk.anims.update(0, milliseconds);
    return walk.anims.currentFrame.index - 1;
  });
  return { differences, held };
}

test("Phaser draws and times every clip as rigmill does", async () => {
  assertAsRendered(await inEngine("phaser", phaserGame));
});

test("Phaser does the same from Aseprite's JSON", async () => {
  const sheets = Object.entries(characters).flatMap(([name, { project }]) =>
    project.summary.outputs
      .filter((path) => /^aseprite\/.*json$/.test(path))
      .map((path) => [
        name,
        path.slice("aseprite/".length),
        JSON.parse(project.read(`out/${path}`)).meta.image,
      ]),
  );
  assertAsRendered(await inEngine("phaser", phaserGame, sheets));
});

// Over five frames of a loop of three. The box is on frame 1, left of the origin.
const HEARD = [0, 2, 3].map((frame) => [frame, "step"]);
const BOX = { x: X - 9, y: Y - 15, width: 5, height: 3 };

// The ball of frame 1 at the usual size, and points on its upper right, upper left and lower right.
const MIDDLE = [X, Y - 10];
const AROUND = [
  [4, -5],
  [-5, -5],
  [4, 4],
].map(([x, y]) => [MIDDLE[0] + x, MIDDLE[1] + y]);

async function phaserBall([, { WIDTH, HEIGHT, X, Y }, name, ending, around]) {
  const scene = await phaserScene(WIDTH, HEIGHT, function () {
    this.load.multiatlas(name, `/${name}/phaser/${name}${ending}.json`, `/${name}/phaser/`);
    this.load.animation("anims", `/${name}/phaser/${name}.anims.json`);
  });
  const result = { heard: [], boxes: [], light: {} };
  const sprite = scene.add.sprite(X, Y).setScale(ending ? 1 / 2 : 1);
  let count = 0;
  follow(sprite, (event) => result.heard.push([count, event.name]));
  sprite.play(`${name}/walk_left.skin-blue`);
  while (count < 4) {
    const box = boxOf(sprite, "hit");
    result.boxes.push(box ? { x: box.x, y: box.y, width: box.width, height: box.height } : null);
    count++;
    sprite.anims.update(0, 84);
  }
  const heard = [...result.heard];
  const draw = () => {
    sprite.anims.pause();
    scene.game.step(0, 0);
    return around.map(([x, y]) => colourAt(scene.game.canvas, x, y)[0]);
  };
  draw();
  result.difference = await difference(scene.game.canvas, { wanted: `/${name}/left.png` });
  scene.lights
    .enable()
    .setAmbientColor(0)
    .addLight(X + 60, Y - 70, 4000, 0xffffff, 1);
  for (const clip of ["walk_right", "walk_left"]) {
    sprite.play({ key: `${name}/${clip}`, startFrame: 1 }).resetPipeline();
    const unlit = draw();
    sprite.setPipeline("Light2D");
    result.light[clip] = draw().map((red, at) => red / unlit[at]);
  }
  return { ...result, heard };
}

test("Phaser plays mirrored clips of a palette from WebP, with events and boxes", async () => {
  const { heard, boxes, difference } = await inEngine("phaser", phaserBall, "plain", "", AROUND);
  assert.deepEqual({ heard, boxes }, { heard: HEARD, boxes: [null, BOX, null, null] });
  assert.ok(difference <= 2, String(difference));
});

test("Phaser lights both sides of a clip from the side of the light, at @2x", async () => {
  const { heard, boxes, light } = await inEngine("phaser", phaserBall, "mapped", "@2x", AROUND);
  assert.deepEqual({ heard, box: boxes[1] }, { heard: HEARD, box: BOX });
  for (const [facing, ...others] of Object.values(light))
    assert.ok(facing > Math.max(...others) + 0.3, JSON.stringify(light));
});

async function pixiBall([, { WIDTH, HEIGHT, X, Y }, resolution, around]) {
  const renderer = await PIXI.autoDetectRenderer({ width: WIDTH, height: HEIGHT });
  const texturePreference = { resolution };
  await PIXI.Assets.init({ preferences: { preferWorkers: false }, texturePreference });
  const src = ["/mapped/pixi/mapped.json", "/mapped/pixi/mapped@2x.json"];
  const sheet = await PIXI.Assets.load({ alias: "ball", src });
  const [clip, heard] = [sheet.data.clips["walk_left.skin-blue"], []];
  let count = 0;
  const sprite = spriteOf(clip, (event) => heard.push([count, event.name]));
  sprite.autoUpdate = false;
  sprite.position.set(X, Y);
  sprite.play();
  while (count++ < 4) sprite.update({ deltaTime: (84 * 60) / 1000 });
  const { x, y, width, height } = clip.frames[sprite.currentFrame].marks[0];
  const result = { heard, box: { x: X + x, y: Y + y, width, height }, scale: sheet.resolution };
  renderer.render(new PIXI.Container({ children: [sprite] }));
  result.difference = await difference(renderer.canvas, { wanted: "/mapped/left.png" });

  const key = "mapped/walk_right/1";
  const home = [sheet, ...sheet.linkedSheets].find((each) => each.textures[key]);
  const normals = await PIXI.Assets.load(`/mapped/pixi/${home.data.meta.maps.normal}`);
  const shown = new PIXI.Sprite({ texture: sameFrameOf(normals, home.textures[key]), x: X, y: Y });
  renderer.render(new PIXI.Container({ children: [shown] }));
  return { ...result, normals: around.map((point) => colourAt(renderer.canvas, ...point)) };
}

for (const resolution of [1, 2]) {
  test(`PixiJS picks @${resolution}x, and has its events, boxes, mirrors and maps`, async () => {
    const { heard, box, scale, ...drawn } = await inEngine("pixi", pixiBall, resolution, AROUND);
    assert.deepEqual({ heard, box, scale }, { heard: HEARD, box: BOX, scale: resolution });
    assert.ok(drawn.difference <= 3, String(drawn.difference));
    drawn.normals.forEach(([red, green], at) => {
      const [right, down] = AROUND[at].map((place, axis) => (place + 0.5 - MIDDLE[axis]) / 10);
      const miss = Math.hypot(red / 127.5 - 1 - right, green / 127.5 - 1 + down);
      assert.ok(miss < 0.03, JSON.stringify(drawn.normals));
    });
  });
}
