// What is drawn over the character. `view` takes the rig's space to the canvas.
"use strict";

/**
 * Lines that stand for each bone that is on: along its length, else to the joints that it carries,
 * else to the middle of its picture.
 * @param {Rig} rig @param {Pose} pose @param {Matrix} view
 */
function boneLines(rig, pose, view) {
  const placed = pose.bones.map((bone) => matrix.multiply(view, bone));
  const tips = rig.outline.bones.map(({ length }, bone) =>
    length > 0 ? [matrix.apply(placed[bone], [length, 0])] : [],
  );
  rig.parents.forEach((parent, bone) => {
    if (parent >= 0 && !(rig.outline.bones[parent].length > 0) && !pose.off[bone]) {
      tips[parent].push(matrix.origin(placed[bone]));
    }
  });
  for (const quad of pose.quads) {
    const ends = tips[rig.slotBones[quad.slot]];
    const points = ends.length === 0 ? polygonsOf(quad, view).flat() : [];
    if (points.length > 0)
      ends.push(
        [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length),
      );
  }
  return tips
    .flatMap((ends, bone) => ends.map((to) => ({ bone, from: matrix.origin(placed[bone]), to })))
    .filter(({ bone }) => !pose.off[bone]);
}

/** @type {(pen: Pen, corners: Point[], colour: string) => void} */
const drawPolygon = (pen, corners, colour) =>
  dom.line(pen, [...corners, ...corners.slice(0, 1)], colour);

/** Bones lie on the art, so their colours do not follow the theme. */
const INK = { bone: "#ffffff", held: "#ffc53d", edge: "#141824cc", dark: "#141824" };

/** @type {(pen: Pen, place: Point, colour: string) => void} */
function drawJoint(pen, place, colour) {
  dom.disc(pen, place, 4.5, INK.edge);
  dom.disc(pen, place, 3, colour);
}

/** @typedef {(pen: Pen, scene: Scene, pose: Pose, view: Matrix) => void} Overlay */

/** @type {Overlay} */
function drawSkeleton(pen, scene, pose, view) {
  const lines = boneLines(scene.rig, pose, view);
  const colourOf = (/** @type {number} */ bone) =>
    bone === state.turned?.bone ? INK.held : INK.bone;
  for (const { from, to } of lines) dom.line(pen, [from, to], INK.edge, 4);
  for (const { from, to, bone } of lines) dom.line(pen, [from, to], colourOf(bone), 1.5);
  for (const { from, bone } of lines) drawJoint(pen, from, colourOf(bone));
}

/** @type {Overlay} */
function drawPivots(pen, scene, pose, view) {
  pose.bones.forEach((bone, index) => {
    if (!pose.off[index]) drawJoint(pen, matrix.apply(view, matrix.origin(bone)), INK.held);
  });
}

/** @type {Overlay} */
function drawBoxes(pen, { rig, sprite }, pose, view) {
  const [quiet, note] = [dom.colour("quiet"), dom.colour("note")];
  for (const quad of rig.isFlipbook ? [] : pose.quads)
    for (const corners of polygonsOf(quad, view)) drawPolygon(pen, corners, quiet);
  for (const { name, shape, width, height, matrix: place } of pose.marks) {
    if (sprite && boxesOf(sprite).has(name)) continue;
    const corners = matrix.corners(matrix.multiply(view, place), [0, 0, width, height]);
    if (shape === "box") drawPolygon(pen, corners, note);
    else dom.disc(pen, corners[0], 3, note);
    dom.label(pen, name, [corners[0][0] + 5, corners[0][1] - 5], note);
  }
}

/**
 * The frame's measurements, and the matrix from the canvas that it was drawn on to the screen.
 * @param {Scene} scene @param {Matrix} view
 */
function sourceFrame({ sprite, frame }, view) {
  const measured = sprite?.frames[frame];
  if (!sprite || !measured) return undefined;
  const corner = measured.anchor.map((length) => -length * sprite.scale);
  return { ...measured, sprite, canvas: matrix.multiply(view, matrix.place(sprite.scale, corner)) };
}

/** @type {Overlay} */
function drawFeet(pen, scene, pose, view) {
  const { box, feet_y, canvas } = sourceFrame(scene, view) ?? {};
  if (!box || !canvas) return;
  const loose = matrix.corners(canvas, box);
  drawPolygon(pen, loose, dom.colour("warning"));
  dom.label(pen, "loose box", [loose[0][0], loose[0][1] - 6], dom.colour("warning"));
  if (feet_y === undefined) return;
  const [left, right] = matrix.corners(canvas, [box[0], feet_y, box[2], feet_y]);
  dom.line(pen, [left, right], dom.colour("ok"), 2);
  dom.label(pen, `feet, y = ${feet_y}`, [right[0] + 8, right[1] - 6], dom.colour("ok"));
}

/**
 * The frame where it would stand if every clip had the reference's scale and offset.
 * @type {Overlay}
 */
function drawGhost(pen, scene, pose, view) {
  const source = sourceFrame(scene, view);
  if (!source) return;
  const { scale, anchor } = source.sprite.uncorrected;
  const shift = source.anchor.map((length, axis) => (length - anchor[axis]) * scale);
  const ghost = matrix.multiply(view, matrix.place(scale / source.sprite.scale, shift));
  drawShape(pen, "#f0303c", 0.33, (side) => drawFigure(side, scene.rig, pose, ghost));
}

/**
 * Frames before, in red, and after, in blue.
 * @param {Pen} pen @param {Scene} scene @param {number} skin @param {Matrix} view
 */
function drawOnionSkin(pen, scene, skin, view) {
  const SAMPLES_APART = 5;
  const { times, outline } = scene.clip;
  for (const steps of [-2, 2, -1, 1]) {
    let frame = scene.frame + steps * (outline.starts ? 1 : SAMPLES_APART);
    if (outline.loop) frame = ((frame % times.length) + times.length) % times.length;
    if (frame < 0 || frame >= times.length) continue;
    drawShape(pen, dom.colour(steps < 0 ? "error" : "accent"), 0.3 / Math.abs(steps), (side) =>
      drawFigure(side, scene.rig, scene.pose(skin, frame), view),
    );
  }
}

/**
 * A ring around each joint that a finding names.
 * @type {Overlay}
 */
function drawFindings(pen, scene, pose, view) {
  const RADIUS = 18;
  for (const { bone, severity } of findingsNow(scene)) {
    const index = scene.rig.outline.bones.findIndex(({ name }) => name === bone);
    if (index < 0) continue;
    const joint = matrix.apply(view, matrix.origin(pose.bones[index]));
    dom.disc(pen, joint, RADIUS, `${dom.colour(severity)}55`);
    Object.assign(pen, { strokeStyle: dom.colour(severity), lineWidth: 2.5 }).stroke();
  }
}

/** @type {Overlay} */
function drawOverlays(pen, scene, pose, view) {
  if (scene.shows("ghost")) drawGhost(pen, scene, pose, view);
  if (scene.shows("boxes")) [drawBoxes, drawFeet].forEach((draw) => draw(pen, scene, pose, view));
  if (scene.shows("skeleton") || state.turned) drawSkeleton(pen, scene, pose, view);
  if (scene.shows("pivots")) drawPivots(pen, scene, pose, view);
  drawFindings(pen, scene, pose, view);
}
