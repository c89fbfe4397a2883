// Clips that came from another file: source and result side by side, and the bone map.
"use strict";

/** The clip that is shown, by its name; how far it has played; and from where it is seen. */
const comparison = { clip: "", seconds: 0, yaw: 1 };

/** The most that each measure may be, and how it is told. */
const FIDELITY = /** @type {const} */ ([
  { field: "heading_deg", label: "Heading", most: 5, factor: 1, unit: "°" },
  { field: "limb_deg", label: "Limbs", most: 10, factor: 1, unit: "°" },
  { field: "slide", label: "Slide", most: 0.02, factor: 100, unit: "% of a leg" },
]);

/** @param {Retargeted[]} files */
const canCompare = (files) => files.some(({ clips }) => clips.length > 0);

/** @param {Retargeted[]} files with at least one clip */
function comparedClip(files) {
  const all = files.flatMap((file) => file.clips.map((clip) => ({ file, clip })));
  const usual = all.find(({ clip }) => clip.heading_deg !== undefined) ?? all[0];
  return all.find(({ clip }) => clip.name === comparison.clip) ?? usual;
}

/**
 * The joints at a share of the clip, as x, y and z in turn.
 * @param {number[][]} poses @param {number} share
 */
function sketchAt(poses, share) {
  const place = share * (poses.length - 1);
  const [before, after] = [poses[Math.floor(place)], poses[Math.ceil(place)]];
  return before.map((value, index) => value + (after[index] - value) * (place % 1));
}

/** The lowest and the highest that any joint gets. @param {number[][]} poses */
function sketchRange(poses) {
  const heights = poses.flatMap((pose) => pose.filter((_, index) => index % 3 === 1));
  return { low: Math.min(...heights), high: Math.max(...heights) };
}

/**
 * The view follows the hips, so the floor's lines show how the figure travels.
 * @param {Pen} pen @param {number[][]} poses @param {number[]} parents
 * @param {{ share: number, middle: number, floor: number, scale: number, colour: string }} view
 */
function drawSketch(pen, poses, parents, { share, middle, floor, scale, colour }) {
  const [PITCH, TILE, TILES] = [0.25, 50, 3];
  const joints = sketchAt(poses, share);
  const { low } = sketchRange(poses);
  const [cosine, sine] = [Math.cos(comparison.yaw), Math.sin(comparison.yaw)];
  /** @type {(left: number, up: number, ahead: number) => Point} */
  const project = (left, up, ahead) => [
    middle + scale * (left * cosine + ahead * sine),
    floor - scale * (up - PITCH * (ahead * cosine - left * sine)),
  ];
  for (let column = -TILES; column <= TILES; column++) {
    for (let row = -TILES; row <= TILES; row++) {
      const [left, ahead] = [column * TILE - (joints[0] % TILE), row * TILE - (joints[2] % TILE)];
      pen.globalAlpha = Math.max(1 - Math.hypot(left, ahead) / (TILE * TILES), 0);
      dom.disc(pen, project(left, 0, ahead), 2.5, dom.colour("ground"));
    }
  }
  pen.globalAlpha = 1;
  const points = parents.map((_, joint) => {
    const [left, up, ahead] = joints.slice(3 * joint);
    return project(left - joints[0], up - low, ahead - joints[2]);
  });
  parents.forEach((parent, joint) => {
    if (parent >= 0) dom.line(pen, [points[parent], points[joint]], colour, 4);
  });
  for (const point of points) dom.disc(pen, point, 2, dom.colour("text"));
}

/** Both are drawn with legs of one length. @param {Retargeted[]} files @param {number} seconds */
function drawComparison(files, seconds) {
  const { file, clip } = comparedClip(files);
  const { pen, width, height } = dom.pen(dom.get("comparison"));
  comparison.seconds = (comparison.seconds + seconds) % clip.seconds || 0;
  const ranges = [clip.source, clip.result].map(sketchRange);
  const tallest = Math.max(...ranges.map(({ low, high }) => high - low), 150);
  const view = { share: comparison.seconds / clip.seconds || 0, floor: 0.86 * height };
  pen.textAlign = "center";
  for (const side of /** @type {const} */ (["source", "result"])) {
    const middle = (side === "source" ? 0.27 : 0.73) * width;
    const colour = dom.colour(side === "source" ? "quiet" : "accent");
    const scale = (0.72 * height) / tallest;
    drawSketch(pen, clip[side], file.parents[side], { ...view, middle, scale, colour });
    dom.label(pen, side === "source" ? file.file : "On the character", [middle, 14], colour);
  }
}

function comparisonCanvas() {
  const RADIANS_A_PIXEL = 0.01;
  const canvas = dom.make("canvas", { id: "comparison", className: "curves" });
  canvas.onpointermove = ({ buttons, movementX }) => {
    if (buttons !== 1) return;
    comparison.yaw += movementX * RADIANS_A_PIXEL;
    passTime(0);
  };
  return canvas;
}

/** @param {Fidelity} clip */
function fidelityLine(clip) {
  const parts = FIDELITY.flatMap(({ field, label, most, factor, unit }) => {
    const value = clip[field];
    if (value === undefined) return [];
    const text = `${label} ${words.number(factor * value, 1)}${unit}`;
    return [" · ", dom.text(text, value > most ? "warning" : "quiet")];
  });
  return dom.make("p", { id: "fidelity", className: "quiet" }, "Off by at most", ...parts);
}

/** @param {Retargeted} file */
function boneMap({ map }) {
  /** @type {(tag: "td" | "th", texts: string[]) => HTMLElement} */
  const row = (tag, texts) => dom.make("tr", {}, ...texts.map((text) => dom.make(tag, {}, text)));
  const rows = map.map(({ role, from, bone }) => row("td", [role ?? "", from, bone]));
  const table = dom.make("table", {}, row("th", ["Part", "Source", "Character"]), ...rows);
  const box = dom.make("div", { id: "bone-map", tabIndex: 0 }, table);
  Object.assign(box.style, { maxHeight: "350px", overflow: "auto", textAlign: "left" });
  return box;
}

/** @param {Retargeted[]} files with at least one clip @param {HTMLElement[]} buttons */
function comparisonCards(files, buttons) {
  const { file, clip } = comparedClip(files);
  const names = files.flatMap(({ clips }) => clips.map(({ name }) => name));
  const select = document.createElement("select");
  Object.assign(select, { id: "compared", ariaLabel: "Clip" });
  select.append(...names.map((name) => new Option(name, name, false, name === clip.name)));
  select.addEventListener("change", () => {
    Object.assign(comparison, { clip: select.value, seconds: 0 });
    change({});
    dom.get("compared").focus();
  });
  const figures = card("Source and result", "drag to turn", comparisonCanvas(), fidelityLine(clip));
  figures.firstElementChild?.append(select, ...buttons);
  const how = file.keys === "copied" ? "the same skeleton" : `matched by ${file.by}`;
  const about = `${how} · travel × ${Number(file.scale.toPrecision(3))}`;
  return [figures, card("Bone map", about, boneMap(file))];
}
