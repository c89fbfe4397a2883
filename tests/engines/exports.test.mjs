// The frame exports in PixiJS and Phaser, in Chromium, against `rigmill render`.
/* global PIXI, Phaser */
import assert from "node:assert/strict";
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

before(async () => {
  for (const [name, character] of Object.entries(characters)) {
    character.project = Project.ofSample(name);
    const settings = [`name=${name}`, ...BUILD, ...character.settings];
    character.project.build(settings.flatMap((setting) => ["--set", setting]));
    const { clips } = character.project.run(["inspect", `out/${character.pack}.rigpack`]);
    clips.forEach((clip, index) => render(name, clip.name, index));
  }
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

// Runs `game` in a page that has the engine, and each character's outputs under its name.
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
    if (!characters[name]) return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill({ path: join(characters[name].project.folder, "out", ...path) });
  });
  await page.goto("http://localhost/");
  await page.addScriptTag({ path: join(ROOT, "tests/engines/node_modules", LIBRARIES[engine]) });
  await page.addScriptTag({ content: String(difference) });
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
    const spriteOf = async (name, clipName) => {
      const clip = (await PIXI.Assets.load(`/${name}/pixi/${name}.json`)).data.clips[clipName];
      const frames = clip.frames.map(({ key, time }) => ({
        texture: PIXI.Texture.from(key),
        time,
      }));
      const sprite = new PIXI.AnimatedSprite({
        textures: frames,
        loop: clip.loop,
        autoUpdate: false,
      });
      sprite.position.set(X, Y);
      return sprite;
    };
    const differences = [];
    for (const shot of shots) {
      const sprite = await spriteOf(shot.name, shot.clip);
      sprite.gotoAndStop(shot.frame);
      sprite.scale.x = shot.flip ? -1 : 1;
      renderer.render(new PIXI.Container({ children: [sprite] }));
      differences.push(await difference(renderer.canvas, shot));
    }
    const walk = await spriteOf("walker", "walk_left");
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
  const scene = await new Promise((resolve) => {
    const create = function () {
      resolve(this);
    };
    const quiet = { banner: false, audio: { noAudio: true } };
    new Phaser.Game({ width: WIDTH, height: HEIGHT, ...quiet, scene: { preload, create } });
  });
  scene.game.loop.stop();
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
