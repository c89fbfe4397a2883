// The direction pad on a blend ring, which the figures of the locomotion view follow.
"use strict";

/** Where the pad is: x right and y forward, 1 at its rim. */
const pad = { x: 0, y: 1, phase: 0, travelled: [0, 0] };

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {(degrees: number, length: number) => Point} right and forward */
const alongHeading = (degrees, length) => [
  length * Math.sin((degrees * Math.PI) / 180),
  length * Math.cos((degrees * Math.PI) / 180),
];

const padHeading = () => (Math.atan2(pad.x, pad.y) * 180) / Math.PI;

/**
 * The spokes on either side of the pad's heading, weighted by angle.
 * @param {Ring} ring
 */
function padBlend(ring) {
  const past = (/** @type {number} */ degrees) => ((degrees % 360) + 360) % 360;
  const spokes = ring.spokes
    .map((spoke) => ({ spoke, behind: past(padHeading() - spoke.heading_deg) }))
    .sort((one, other) => one.behind - other.behind);
  if (spokes.length < 2) return spokes.map(({ spoke }) => ({ spoke, weight: 1 }));
  const [from, to] = [spokes[0], spokes[spokes.length - 1]];
  const weight = from.behind / (from.behind + 360 - to.behind);
  return [
    { spoke: from.spoke, weight: 1 - weight },
    { spoke: to.spoke, weight },
  ];
}

const RING_MARGIN = 46;

/** @param {Ring} ring @param {HTMLElement} canvas */
function drawRing(ring, canvas) {
  const { pen, width, height } = dom.pen(canvas);
  const { spokes } = ring;
  const radius = height / 2 - RING_MARGIN;
  const fastest = Math.max(...spokes.map(({ speed }) => speed), 1e-6);
  const place = (/** @type {Point} */ [x, y]) => [width / 2 + radius * x, height / 2 - radius * y];
  const weights = new Map(padBlend(ring).map(({ spoke, weight }) => [spoke.clip, weight]));
  const ends = spokes.map((spoke) => place(alongHeading(spoke.heading_deg, spoke.speed / fastest)));

  dom.disc(pen, place([0, 0]), radius, dom.colour("raised"));
  drawPolygon(pen, ends, dom.colour("ground"));
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  spokes.forEach(({ clip, heading_deg }, index) => {
    const weight = weights.get(clip) ?? 0;
    const colour = dom.colour(weight > 0.01 ? "accent" : "quiet");
    dom.line(pen, [place([0, 0]), ends[index]], colour, 1 + 2 * weight);
    dom.disc(pen, ends[index], 3 + 4 * weight, colour);
    const [x, y] = alongHeading(heading_deg, 1);
    dom.label(pen, clip, place([1.45 * x, 1.2 * y]), colour);
  });
  dom.disc(pen, place([0.6 * pad.x, 0.6 * pad.y]), 9, dom.colour("text"));
}

function padCanvas() {
  const canvas = dom.make("canvas", { id: "ring", tabIndex: 0, ariaLabel: "Direction pad" });
  const held = new Set();
  const steer = (/** @type {Point} */ [x, y]) => {
    const length = Math.hypot(x, y);
    if (length > 0) Object.assign(pad, { x: x / length, y: y / length });
    passTime(0);
  };
  canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX, offsetY }) =>
    buttons === 1 && steer([offsetX - canvas.clientWidth / 2, canvas.clientHeight / 2 - offsetY]);
  canvas.onkeyup = ({ key }) => held.delete(key);
  canvas.onblur = () => held.clear();
  canvas.onkeydown = (event) => {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    held.add(event.key);
    steer([0, 1].map((axis) => [...held].reduce((sum, key) => sum + ARROWS[key][axis], 0)));
  };
  return canvas;
}

/**
 * The cards of the figure that follows the pad, and of the pad.
 * @param {Ring} ring
 */
function padCards(ring) {
  const about = `${words.number(ring.cycle_s, 2)} s a cycle · drag, or use the arrow keys`;
  const walker = card("Blend", "", dom.make("canvas", { id: "walker" }));
  const blend = dom.make("output", { id: "blend", className: "quiet" });
  walker.firstElementChild?.append(blend, playButton());
  return [walker, card("Ring", about, padCanvas())];
}

/** @param {Ring} ring @param {number} seconds that have passed */
function advancePad(ring, seconds) {
  const blend = padBlend(ring);
  pad.phase = (pad.phase + seconds / ring.cycle_s) % 1 || 0;
  for (const { spoke, weight } of blend) {
    const step = alongHeading(spoke.heading_deg, spoke.speed * weight * seconds);
    pad.travelled = pad.travelled.map((length, axis) => length + step[axis]);
  }
  const shares = blend
    .filter(({ weight }) => weight >= 0.005)
    .map(({ spoke, weight }) => `${spoke.clip} ${Math.round(100 * weight)}%`);
  dom.get("blend").textContent = shares.join(" + ");
  drawRing(ring, dom.get("ring"));
}

/**
 * Dots that slide by as the pad travels, and fade with distance.
 * @param {Pen} pen @param {number} tile @param {(right: number, ahead: number) => Point} project
 */
function drawFloor(pen, tile, project) {
  const [TILES, colour] = [5, dom.colour("ground")];
  for (let column = -TILES; column <= TILES; column++) {
    for (let row = -TILES; row <= TILES; row++) {
      const [right, ahead] = [column, row].map(
        (n, axis) => n * tile - (pad.travelled[axis] % tile),
      );
      pen.globalAlpha = Math.max(1 - Math.hypot(right, ahead) / (tile * (TILES - 1)), 0);
      dom.disc(pen, project(right, ahead), 2.5, colour);
    }
  }
  pen.globalAlpha = 1;
}
