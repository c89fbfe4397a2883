// Drags the walker under `watch --serve`, and prints the milliseconds from each release until the
// page has drawn the rebuilt pack. Its arguments are the count of drags, and "anchor" or "size".
/* global state, choices, Scene, stagePlaces, placingHandles */
import { launch } from "../engines/browser.mjs";
import { Project } from "../engines/project.mjs";

const [drags, what] = process.argv.slice(2);

function handleOnPage(what) {
  const { origin, knob } = placingHandles(Scene.current(), stagePlaces(Scene.current())[0].view);
  const [x, y] = what === "size" ? knob : [origin[0], (origin[1] + knob[1]) / 2];
  const { left, top } = document.getElementById("stage").getBoundingClientRect();
  return [left + x, top + y];
}

function timeNextRelease() {
  const { digest } = state.product;
  const nextFrame = () => new Promise(requestAnimationFrame);
  window.timed = new Promise((resolve) =>
    addEventListener("pointerup", resolve, { once: true }),
  ).then(async ({ timeStamp }) => {
    while (state.product.digest === digest || choices.pending.length > 0) await nextFrame();
    return Math.round(performance.now() - timeStamp);
  });
}

const [server, browser] = await Promise.all([Project.ofSample("walker").serve(), launch()]);
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(server.address);
  await page.waitForFunction(() => state.product && state.connected);
  for (let drag = 1; drag <= Number(drags); drag++) {
    const [x, y] = await page.evaluate(handleOnPage, what);
    await page.evaluate(timeNextRelease);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 4, y + 4);
    await page.waitForTimeout(300);
    await page.mouse.up();
    console.log(await page.evaluate(() => window.timed));
  }
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
