// script.c, through the installed package.
import assert from "node:assert";
import { load } from "rigpack";

const open = (name) => load(`out/${name}.rigpack`);
const print = (...numbers) => console.log(numbers.join(" "));
const printQuads = (quads) =>
  quads.forEach(({ corners, image, slot, colour }) => print(...corners, image, slot, colour[3]));

const [duelist, modes, villagers] = await Promise.all(["duelist", "modes", "villagers"].map(open));

let fox = duelist.character({
  clip: "walk",
  time: 0.25,
  x: 30,
  y: -7,
  scale: 1.5,
  mirror: -1,
  layers: [
    { clip: "slash", time: 0.25, weight: 0.75, mode: "keyed", mask: ["torso"] },
    { clip: "idle", time: 0.5, mode: "additive" },
  ],
  overrides: [{ bone: "head", property: "rotation", value: 15, add: true }],
});
printQuads(fox.quads());

fox.aim("head", 0, -300, { weight: 0.5 });
fox.reach("elbow_near", -10, -150, { tip: [20, -2], bend: 1 });
fox.shift("cape", 3, 4);
fox.place("leg_far", { a: 1, b: 2, c: 3, d: 4, x: 5, y: 6 });
printQuads(fox.quads());
print(fox.mark("tip").x, fox.mark("tip").corners[7], fox.bone("head").b, fox.bone("head").y);

Object.assign(fox, { variant: "one_armed", off: ["head"] }).pose();
assert(!fox.mark("tip") && !fox.bone("head"));
printQuads(fox.quads());

fox = duelist.character({ clip: "guard" });
fox.play("run", 0.5);
fox.update(0.125);
printQuads(fox.quads());

let stroller = modes.character();
for (let step = 0; step < 6; step++) {
  const { phase, rate } = stroller.travel(0.125, step * 50, 60, "stroll");
  printQuads(stroller.quads());
  print(phase, rate);
}
stroller = modes.character({ clip: "east", scale: 2 });
stroller.update(0.125, 150);
printQuads(stroller.quads());

const figure = villagers.figure({
  skin: "bram",
  tool: "spear",
  facing: "left",
  aimX: -2,
  aimY: -1,
  x: 5,
  scale: 1.5,
});
for (let step = 0; step < 12; step++) {
  print(Number(figure.update(0.125, -4, 1)));
  printQuads(figure.quads());
  printQuads(figure.quads(true));
}
