// Draws a pose's pictures.
"use strict";

/** @type {Record<Quad["blend"], GlobalCompositeOperation>} */
const BLENDS = {
  normal: "source-over",
  additive: "lighter",
  multiply: "multiply",
  screen: "screen",
};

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

/** @param {Pen} pen @param {Rig} rig @param {Quad} quad @param {Matrix} view */
function drawPicture(pen, rig, quad, view) {
  const cutout = rig.outline.images[quad.image];
  const page = rig.pages[cutout.page ?? -1];
  if (!page?.naturalWidth) return;
  const { x, y, width, height, left, top } = cutout;
  const [a, b, c, d, shiftX, shiftY] = matrix.multiply(view, matrixOf(quad.matrix));
  pen.save();
  pen.transform(a, c, b, d, shiftX, shiftY);
  pen.globalAlpha = quad.colour[3];
  pen.globalCompositeOperation = BLENDS[quad.blend];
  pen.imageSmoothingEnabled = !rig.outline.pixel_art;
  pen.imageSmoothingQuality = "medium";
  if (quad.colour.slice(0, 3).every((share) => share === 1)) {
    pen.drawImage(page, x, y, width, height, left, top, width, height);
  } else {
    pen.drawImage(tinted(page, cutout, [...quad.colour]), left, top);
  }
  pen.restore();
}

/** @param {Pen} pen @param {Rig} rig @param {Pose} pose @param {Matrix} view */
function drawFigure(pen, rig, { quads }, view) {
  for (const quad of quads) drawPicture(pen, rig, quad, view);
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
