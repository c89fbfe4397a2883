// Draws a pose's pictures.
"use strict";

/** @type {GlobalCompositeOperation[]} by the runtime's rig_blend */
const BLENDS = ["source-over", "lighter", "multiply", "screen"];

const tintCanvas = document.createElement("canvas");

/**
 * A canvas cannot multiply colours as it draws, so a tinted picture is made on the side.
 * @param {HTMLImageElement} page @param {Cutout} cutout @param {number[]} colour
 */
function tinted(page, { x, y, width, height }, colour) {
  const pen = /** @type {Pen} */ (Object.assign(tintCanvas, { width, height }).getContext("2d"));
  const [red, green, blue] = colour.map((share) => `${100 * share}%`);
  pen.drawImage(page, -x, -y);
  pen.globalCompositeOperation = "multiply";
  pen.fillStyle = `rgb(${red} ${green} ${blue})`;
  pen.fillRect(0, 0, width, height);
  pen.globalCompositeOperation = "destination-in";
  pen.drawImage(page, -x, -y);
  return tintCanvas;
}

/** @param {Pen} pen @param {Rig} rig @param {Item} item @param {Matrix} bone */
function drawPicture(pen, rig, item, bone) {
  const cutout = rig.recording.images[item.index];
  const page = rig.pages[cutout.page ?? -1];
  if (!page?.naturalWidth) return;
  const { x, y, width, height, left, top } = cutout;
  const [a, b, c, d, shiftX, shiftY] = matrix.multiply(bone, item.matrix);
  pen.save();
  pen.transform(a, c, b, d, shiftX, shiftY);
  pen.globalAlpha = item.colour[3];
  pen.globalCompositeOperation = BLENDS[item.blend];
  pen.imageSmoothingEnabled = !rig.recording.pixel_art;
  pen.imageSmoothingQuality = "medium";
  if (item.colour.slice(0, 3).every((share) => share === 1)) {
    pen.drawImage(page, x, y, width, height, left, top, width, height);
  } else {
    pen.drawImage(tinted(page, cutout, item.colour), left, top);
  }
  pen.restore();
}

/** @param {Pen} pen @param {Rig} rig @param {Pose} pose @param {Matrix} view */
function drawFigure(pen, rig, { items, bones }, view) {
  for (const item of items) {
    if (item.kind !== "mark") drawPicture(pen, rig, item, matrix.multiply(view, bones[item.bone]));
  }
}

const shapeCanvas = document.createElement("canvas");

/**
 * Draws, in one faint colour, the shape of whatever `draw` draws.
 * @param {Pen} pen @param {string} colour @param {number} alpha @param {(pen: Pen) => void} draw
 */
function drawShape(pen, colour, alpha, draw) {
  const { width, height } = pen.canvas;
  const side = /** @type {Pen} */ (Object.assign(shapeCanvas, { width, height }).getContext("2d"));
  side.setTransform(pen.getTransform());
  draw(side);
  side.resetTransform();
  Object.assign(side, { globalCompositeOperation: "source-in", fillStyle: colour });
  side.fillRect(0, 0, width, height);
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = alpha;
  pen.drawImage(shapeCanvas, 0, 0);
  pen.restore();
}
