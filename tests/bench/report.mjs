// Edits one key of the duelist under `watch --serve`, and prints the milliseconds from each save
// until the page has drawn the new pose. Its arguments are the count of edits, then rigmill's.
/* global state */
import { launch } from "../engines/browser.mjs";
import { Project } from "../engines/project.mjs";

const FILE = "clips/fighting.lua";
const KEY = /(?<=head = )-?\d+/;

const [edits, ...words] = process.argv.slice(2);
const project = Project.ofSample("duelist");
const source = project.read(FILE);
if (!KEY.test(source)) throw new Error(`${FILE} has no key of the head to edit`);

const [server, browser] = await Promise.all([project.serve(words), launch()]);
try {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  await page.goto(server.address);
  await page.waitForFunction(() => state.product && state.connected);
  for (let edit = 1; edit <= Number(edits); edit++) {
    await page.waitForTimeout(300);
    const [old, last] = await page.evaluate(() => [
      state.product.rig.outline.tables,
      state.build.build,
    ]);
    const isNew = (old) => state.product.rig.outline.tables !== old && Date.now();
    const shown = page.waitForFunction(isNew, old);
    const edited = source.replace(KEY, (degrees) => Number(degrees) + edit / 4);
    project.write(FILE, edited);
    const saved = Date.now();
    console.log((await (await shown).jsonValue()) - saved);
    await page.waitForFunction((last) => state.build.build > last, last);
  }
} finally {
  await Promise.all([server.stop(), browser.close()]);
}
