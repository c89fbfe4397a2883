// The locomotion view of a 2D character: its own art follows the pad, above all its walks in step.
"use strict";

/** @param {Ring} ring */
function walkCards(ring) {
  const canvas = dom.make("canvas", { id: "steps", className: "curves" });
  const steps = card("In step", "Every clip of the ring, at the same phase", canvas);
  steps.classList.add("wide");
  return [...padCards(ring), steps];
}

/**
 * Each spoke's clip, with its pose at the pad's phase.
 * @param {Scene} scene @param {Ring} ring
 */
function spokePoses({ rig, skin, off }, ring) {
  return ring.spokes.map((spoke) => {
    const clip = rig.clips.find(({ name }) => name === spoke.clip) ?? rig.clips[0];
    const phase = pad.phase + (spoke.offset ?? 0);
    const frame = clip.frameAt((phase - Math.floor(phase)) * clip.duration);
    return { spoke, clip, pose: rig.pose(clip, frame, { skin, off }) };
  });
}

/**
 * The view that centres a box in a room, with space below it for a caption or the floor.
 * @param {Rig} rig @param {Box} box @param {Box} room
 */
function fitFigure(rig, [left, top, right, bottom], room) {
  const [MARGIN, FOOT] = [8, 44];
  const [width, height] = [room[2] - room[0] - 2 * MARGIN, room[3] - room[1] - MARGIN - FOOT];
  const fitting = Math.min(width / (right - left), height / (bottom - top));
  const scale = rig.outline.pixel_art && fitting > 1 ? Math.floor(fitting) : fitting;
  const x = (room[0] + room[2] - scale * (left + right)) / 2;
  return matrix.place(scale, [x, room[3] - FOOT - scale * bottom].map(Math.round));
}

/** @param {Scene} scene @param {Ring} ring @param {number} seconds that have passed */
function drawWalks(scene, ring, seconds) {
  advancePad(ring, seconds);
  const { rig } = scene;
  const walks = spokePoses(scene, ring);
  const box = walks.map(({ clip }) => rig.box(clip)).reduce(joinBoxes);
  const nearest = padBlend(ring).reduce((one, other) => (other.weight > one.weight ? other : one));

  const [walker, row] = [dom.pen(dom.get("walker")), dom.pen(dom.get("steps"))];
  const view = fitFigure(rig, box, [0, 0, walker.width, walker.height]);
  drawFloor(walker.pen, (box[3] - box[1]) / 4, (x, ahead) => matrix.apply(view, [x, -ahead]));
  row.pen.textAlign = "center";
  walks.forEach(({ spoke, pose }, index) => {
    const [left, right] = [index, index + 1].map((edge) => (edge * row.width) / walks.length);
    const isChosen = spoke === nearest.spoke;
    if (isChosen) drawFigure(walker.pen, rig, pose, view);
    drawFigure(row.pen, rig, pose, fitFigure(rig, box, [left, 0, right, row.height]));
    const caption = `${spoke.clip} · ${words.number(spoke.speed, 0)} px/s`;
    const colour = dom.colour(isChosen ? "accent" : "quiet");
    dom.label(row.pen, caption, [(left + right) / 2, row.height - 16], colour);
  });
}
