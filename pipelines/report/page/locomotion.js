// The locomotion view: a stick figure that follows a pad on the blend ring, and foot curves.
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
 * The ring's clips on either side of the pad's heading, weighted by angle.
 * @param {Locomotion} locomotion
 */
function padBlend({ ring, clips }) {
  const past = (/** @type {number} */ degrees) => ((degrees % 360) + 360) % 360;
  const spokes = ring.spokes
    .flatMap((spoke) => clips.filter(({ name }) => name === spoke.clip))
    .map((clip) => ({ clip, behind: past(padHeading() - clip.heading_deg) }))
    .sort((one, other) => one.behind - other.behind);
  if (spokes.length < 2) return spokes.map(({ clip }) => ({ clip, weight: 1 }));
  const [from, to] = [spokes[0], spokes[spokes.length - 1]];
  const weight = from.behind / (from.behind + 360 - to.behind);
  return [
    { clip: from.clip, weight: 1 - weight },
    { clip: to.clip, weight },
  ];
}

/**
 * The joints at the pad's phase, as x, y and z in turn.
 * @param {{ clip: Gait, weight: number }[]} blend
 */
function blendedJoints(blend) {
  /** @type {number[]} */
  const joints = [];
  for (const { clip, weight } of blend) {
    const poses = clip.poses ?? [[]];
    const place = pad.phase * poses.length;
    const [before, after] = [poses[Math.floor(place)], poses[Math.ceil(place) % poses.length]];
    before.forEach((value, index) => {
      joints[index] =
        (joints[index] ?? 0) + weight * (value + (after[index] - value) * (place % 1));
    });
  }
  return joints;
}

/**
 * Seen from behind and above, over a floor that slides by at the blended speed.
 * @param {Locomotion} locomotion @param {HTMLElement} canvas
 */
function drawWalker(locomotion, canvas) {
  const [YAW, PITCH, TILES] = [0.6, 0.35, 5];
  const { pen, width, height } = dom.pen(canvas);
  const heights = locomotion.clips[0].poses?.[0].filter((_, index) => index % 3 === 1) ?? [];
  const tall = Math.max(...heights, 1e-6);
  const scale = (0.62 * height) / tall;
  /** @type {(right: number, up: number, ahead: number) => Point} */
  const project = (right, up, ahead) => [
    width / 2 + scale * (right * Math.cos(YAW) + ahead * Math.sin(YAW)),
    0.8 * height - scale * (up + PITCH * (ahead * Math.cos(YAW) - right * Math.sin(YAW))),
  ];

  const [tile, floor] = [tall / 4, dom.colour("ground")];
  for (let column = -TILES; column <= TILES; column++) {
    for (let row = -TILES; row <= TILES; row++) {
      const [right, ahead] = [column, row].map(
        (n, axis) => n * tile - (pad.travelled[axis] % tile),
      );
      pen.globalAlpha = Math.max(1 - Math.hypot(right, ahead) / (tile * (TILES - 1)), 0);
      dom.disc(pen, project(right, 0, ahead), 2.5, floor);
    }
  }
  pen.globalAlpha = 1;

  const joints = blendedJoints(padBlend(locomotion));
  const jointAt = (/** @type {number} */ joint) =>
    project(-joints[3 * joint], joints[3 * joint + 1], joints[3 * joint + 2]);
  const [bone, end] = [dom.colour("accent"), dom.colour("text")];
  locomotion.parents?.forEach((parent, joint) => {
    if (parent >= 0) dom.line(pen, [jointAt(parent), jointAt(joint)], bone, 4);
  });
  locomotion.parents?.forEach((_, joint) => dom.disc(pen, jointAt(joint), 2, end));
}

const RING_MARGIN = 46;

/** @param {Locomotion} locomotion @param {HTMLElement} canvas */
function drawRing(locomotion, canvas) {
  const { pen, width, height } = dom.pen(canvas);
  const { spokes } = locomotion.ring;
  const radius = height / 2 - RING_MARGIN;
  const fastest = Math.max(...spokes.map(({ speed }) => speed), 1e-6);
  const place = (/** @type {Point} */ [x, y]) => [width / 2 + radius * x, height / 2 - radius * y];
  const weights = new Map(padBlend(locomotion).map(({ clip, weight }) => [clip.name, weight]));
  const ends = spokes.map((spoke) => place(alongHeading(spoke.heading_deg, spoke.speed / fastest)));

  dom.disc(pen, place([0, 0]), radius, dom.colour("raised"));
  outline(pen, ends, dom.colour("ground"));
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

/** @param {Locomotion} locomotion */
function padCanvas(locomotion) {
  const canvas = dom.make("canvas", { id: "ring", tabIndex: 0, ariaLabel: "Direction pad" });
  const held = new Set();
  const steer = (/** @type {Point} */ [x, y]) => {
    const length = Math.hypot(x, y);
    if (length > 0) Object.assign(pad, { x: x / length, y: y / length });
    drawLocomotion(locomotion, 0);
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
 * A row for each clip: the heights of its feet over one cycle.
 * @param {Gait[]} clips @param {"before" | "after"} when @param {HTMLElement} canvas
 */
function drawFootCurves(clips, when, canvas) {
  const LABEL_WIDTH = 130;
  const { pen, width, height } = dom.pen(canvas);
  const row = height / clips.length;
  clips.forEach((clip, index) => {
    const { left, right } = clip[when];
    const [low, high] = [Math.min(...left, ...right), Math.max(...left, ...right)];
    const point = (/** @type {number} */ lift, /** @type {number} */ sample) => [
      LABEL_WIDTH + ((width - LABEL_WIDTH) * sample) / (left.length - 1),
      (index + 0.9 - (0.8 * (lift - low)) / (high - low || 1)) * row,
    ];
    dom.label(pen, clip.name, [0, (index + 0.65) * row], dom.colour("quiet"));
    dom.line(pen, right.map(point), dom.colour("warning"), 1.5);
    dom.line(pen, left.map(point), dom.colour("accent"), 1.5);
  });
  pen.fillStyle = dom.colour("text");
  if (when === "after") pen.fillRect(LABEL_WIDTH + (width - LABEL_WIDTH) * pad.phase, 0, 1, height);
}

/** @param {Locomotion} locomotion */
function locomotionCards(locomotion) {
  const ROW_HEIGHT = 32;
  const { ring, clips, parents } = locomotion;
  const curves = (/** @type {string} */ id) => {
    const canvas = dom.make("canvas", { id, className: "curves" });
    canvas.style.height = `${ROW_HEIGHT * clips.length}px`;
    return canvas;
  };
  const about = `${words.number(ring.cycle_s, 2)} s a cycle · drag, or use the arrow keys`;
  const walker = card("Blend", "", dom.make("canvas", { id: "walker" }));
  walker.firstElementChild?.append(dom.make("output", { id: "blend", className: "quiet" }));
  walker.hidden = !parents;
  return [
    walker,
    card("Ring", about, padCanvas(locomotion)),
    card("Before", "Foot heights over a cycle: left blue, right amber", curves("before")),
    card("After", "Aligned, so that they blend", curves("after")),
  ];
}

/** @param {Locomotion} locomotion @param {number} seconds that have passed */
function drawLocomotion(locomotion, seconds) {
  const blend = padBlend(locomotion);
  pad.phase = (pad.phase + seconds / locomotion.ring.cycle_s) % 1 || 0;
  for (const { clip, weight } of blend) {
    const step = alongHeading(clip.heading_deg, clip.speed * weight * seconds);
    pad.travelled = pad.travelled.map((length, axis) => length + step[axis]);
  }
  const shares = blend
    .filter(({ weight }) => weight >= 0.005)
    .map(({ clip, weight }) => `${clip.name} ${Math.round(100 * weight)}%`);
  dom.get("blend").textContent = shares.join(" + ");
  drawWalker(locomotion, dom.get("walker"));
  drawRing(locomotion, dom.get("ring"));
  drawFootCurves(locomotion.clips, "before", dom.get("before"));
  drawFootCurves(locomotion.clips, "after", dom.get("after"));
}
