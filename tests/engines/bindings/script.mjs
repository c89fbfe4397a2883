// script.c, through the installed package. The calls that are given NaN must change nothing.
import assert from "node:assert";
import { createWorld, load } from "rigpack";

const open = (name) => load(`out/${name}.rigpack`);
const print = (...numbers) => console.log(numbers.join(" "));
const cornersOf = ({ positions, indices }) =>
  [...indices].flatMap((index) => [positions[2 * index], positions[2 * index + 1]]);
const printQuads = (quads) =>
  quads.forEach((quad) => {
    const corners = quad.mesh ? cornersOf(quad.mesh) : quad.corners;
    print(...corners, quad.image, quad.slot, quad.colour[3]);
  });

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
fox.shift("cape", NaN, 4);
fox.reach("elbow_near", NaN, 0);
fox.place("leg_far", { a: 1, b: 2, c: 3, d: 4, x: 5, y: 6 });
printQuads(fox.quads());
print(fox.mark("tip").x, fox.mark("tip").corners[7], fox.bone("head").b, fox.bone("head").y);

Object.assign(fox, { variant: "one_armed", off: ["head"] }).pose();
assert(!fox.mark("tip") && !fox.bone("head"));
printQuads(fox.quads());

fox = duelist.character({ clip: "guard" });
fox.play("run", 0.5);
fox.update(0.125);
fox.update(NaN);
fox.update(Infinity, NaN);
printQuads(fox.quads());

let stroller = modes.character();
for (let step = 0; step < 6; step++) {
  if (step > 0) stroller.travel(NaN, NaN, NaN, "stroll");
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
  figure.update(NaN, NaN, NaN);
  print(Number(figure.update(0.125, -4, 1)));
  printQuads(figure.quads());
  printQuads(figure.quads(true));
}

assert.equal(figure.time, 12 * 0.125);

let spinner = modes.character({ clip: "spin" });
spinner.play("west", 1);
for (let step = 1; step <= 7; step++) {
  spinner.update(0.125);
  printQuads(spinner.quads());
}
const fade = { clip: "spin", turns: true };
spinner = modes.character({ layers: [fade] });
for (let step = 0; step < 16; step++) {
  fade.time = fade.weight = (step % 8) / 8;
  spinner.pose();
  printQuads(spinner.quads());
}

function printStep(character) {
  for (const { kind, name, time } of character.events)
    print(["event", "loop", "end", "enter"].indexOf(kind), name.length, time);
  const [first, second] = character.pack.names.bone.map((name) => character.bone(name));
  print(character.events.length, character.time, first.x + second.b);
}

fox = duelist.character({ mirror: true });
for (let step = 0; step < 90; step++) {
  fox.set("foe_near", step < 20);
  if (step === 16 || step === 17) fox.set("struck");
  if (step >= 30 && step < 50) fox.play("parry", 0.25);
  if (step === 50) fox.queue("walk", 0.5);
  if (step === 60) fox.play("run", 0.5);
  if (step === 70) fox.replay("run", 0.125);
  if (step === 71) fox.enter("slash", 0.25);
  fox.update(0.0625);
  printStep(fox);
  if (fox.mark("hit")) print(fox.mark("hit").corners[4], Number(fox.touches("hit", fox, "hurt")));
}

stroller = modes.character();
for (let step = 0; step < 40; step++) {
  stroller.travel(0.0625, step * 7, 60, undefined, 0.25);
  printStep(stroller);
}
printQuads(modes.character({ skin: ["hat", "boots"] }).quads());

const slope = { kind: "barricade", x: 32, y: 0, width: 32, height: 16, heights: [0, 16] };
const board = { kind: "board", x: 56, y: 2, width: 64, height: 4 };
const actor = { x: 8, y: 0, width: 8, height: 8, step: 4 };
const tiles = { size: 16, rows: ["", "##"] };
const world = await createWorld({ tiles, obstacles: [slope, board], actors: [actor] });
const climber = villagers.figure({ facing: "right" });
for (let step = 0; step < 30; step++) {
  world.moveObstacle(board, 0.25, 0.5);
  world.move(actor, 3, 6);
  const { sink, feet, narrow } = world.stand(actor, -2, 2, 8);
  const ground = [undefined, true, slope, board].indexOf(actor.ground) - 2;
  print(actor.x, actor.y, ground, actor.blocked, board.y, sink, feet[1], Number(narrow));
  climber.stand(world, actor, 8);
  printQuads(climber.quads());
}
