// The locomotion view of 3D clips: a stick figure that follows the pad, and foot curves.
"use strict";

/**
 * The joints at the pad's phase, as x, y and z in turn.
 * @param {Ring} ring @param {Gait[]} clips
 */
function blendedJoints(ring, clips) {
  /** @type {number[]} */
  const joints = [];
  for (const { spoke, weight } of padBlend(ring)) {
    const poses = clips.find(({ name }) => name === spoke.clip)?.poses ?? [[]];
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
 * @param {Locomotion} locomotion @param {Ring} ring @param {HTMLElement} canvas
 */
function drawWalker(locomotion, ring, canvas) {
  const [YAW, PITCH] = [0.6, 0.35];
  const { pen, width, height } = dom.pen(canvas);
  const heights = locomotion.clips[0].poses[0].filter((_, index) => index % 3 === 1);
  const tall = Math.max(...heights, 1e-6);
  const scale = (0.62 * height) / tall;
  /** @type {(right: number, up: number, ahead: number) => Point} */
  const project = (right, up, ahead) => [
    width / 2 + scale * (right * Math.cos(YAW) + ahead * Math.sin(YAW)),
    0.8 * height - scale * (up + PITCH * (ahead * Math.cos(YAW) - right * Math.sin(YAW))),
  ];

  drawFloor(pen, tall / 4, (right, ahead) => project(right, 0, ahead));

  const joints = blendedJoints(ring, locomotion.clips);
  const jointAt = (/** @type {number} */ joint) =>
    project(-joints[3 * joint], joints[3 * joint + 1], joints[3 * joint + 2]);
  const [bone, end] = [dom.colour("accent"), dom.colour("text")];
  locomotion.parents.forEach((parent, joint) => {
    if (parent >= 0) dom.line(pen, [jointAt(parent), jointAt(joint)], bone, 4);
  });
  locomotion.parents.forEach((_, joint) => dom.disc(pen, jointAt(joint), 2, end));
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
function locomotionCards({ ring, clips, retargeted }) {
  const buttons = ring ? [] : [playButton()];
  const compared = canCompare(retargeted) ? comparisonCards(retargeted, buttons) : [];
  if (!ring) return compared;
  const ROW_HEIGHT = 32;
  const curves = (/** @type {string} */ id) => {
    const canvas = dom.make("canvas", { id, className: "curves" });
    canvas.style.height = `${ROW_HEIGHT * clips.length}px`;
    return canvas;
  };
  return [
    ...padCards(ring),
    ...compared,
    card("Before", "Foot heights over a cycle: left blue, right amber", curves("before")),
    card("After", "Aligned, so that they blend", curves("after")),
  ];
}

/** @param {Locomotion} locomotion @param {number} seconds that have passed */
function drawLocomotion(locomotion, seconds) {
  if (canCompare(locomotion.retargeted)) drawComparison(locomotion.retargeted, seconds);
  if (!locomotion.ring) return;
  advancePad(locomotion.ring, seconds);
  drawWalker(locomotion, locomotion.ring, dom.get("walker"));
  drawFootCurves(locomotion.clips, "before", dom.get("before"));
  drawFootCurves(locomotion.clips, "after", dom.get("after"));
}
