// In Chromium: draws the shots of shots.json on a canvas and in PixiJS, and photographs the manual's
// pages. The folder that it runs in is served to the browser, with the package installed.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { launch } from "../browser.mjs";

const IMPORTS = {
  rigpack: "/node_modules/rigpack/index.js",
  "rigpack/pixi": "/node_modules/rigpack/pixi.js",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.mjs",
};
writeFileSync(
  "blank.html",
  `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`,
);

async function drawShots({ shots, side }) {
  const { load, canvasRenderer } = await import("rigpack");
  const { pixiRenderer } = await import("rigpack/pixi");
  const { Application, Container } = await import("pixi.js");
  const pixi = new Application();
  await pixi.init({ width: side, height: side, background: "#334455", autoStart: false });
  const view = pixi.stage.addChild(new Container());
  const canvas = Object.assign(globalThis.document.createElement("canvas"), {
    width: side,
    height: side,
  });
  const context = canvas.getContext("2d");
  const pictures = {};
  for (const [index, { path, fields }] of shots.entries()) {
    const pack = await load(path);
    const quads = pack.character(fields).quads();
    context.fillStyle = "#334455";
    context.fillRect(0, 0, side, side);
    (await canvasRenderer(pack))(context, quads);
    pictures[`canvas${index + 1}.png`] = canvas.toDataURL();
    (await pixiRenderer(pack))(view, quads);
    pixi.render();
    pictures[`pixi${index + 1}.png`] = pixi.canvas.toDataURL();
  }
  return pictures;
}

const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 } });
  page.on("pageerror", (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  await page.route("**/*", (route) => {
    const path = `.${new URL(route.request().url()).pathname}`;
    return route.fulfill(existsSync(path) ? { path } : { status: 404 });
  });
  await page.goto("http://localhost/blank.html");
  const pictures = await page.evaluate(drawShots, JSON.parse(readFileSync("shots.json")));
  for (const [name, address] of Object.entries(pictures))
    writeFileSync(name, address.split(",")[1], "base64");
  console.log(
    await page.evaluate(async () => (await import("rigpack")).load("gone.rigpack").catch(String)),
  );

  for (const name of ["canvas", "pixi"]) {
    await page.goto(`http://localhost/${name}.html`);
    const blank = await browser.newPage({ viewport: page.viewportSize() });
    const frames = new Set([(await blank.screenshot()).toString("base64")]);
    for (let tries = 0; frames.size < 4 && tries < 200; tries++) {
      frames.add((await page.screenshot({ path: `${name}-page.png` })).toString("base64"));
    }
    console.log(`${name} ${frames.size < 4 ? "stands still" : "moves"}`);
  }
} finally {
  await browser.close();
}
