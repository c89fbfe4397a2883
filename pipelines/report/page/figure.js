// Draws a pose's pictures.
"use strict";

/** @param {Pen} pen @param {Rig} rig @param {Pose} pose @param {Matrix} view */
function drawFigure(pen, rig, { quads }, [a, b, c, d, x, y]) {
  const loaded = quads.filter(({ page }) => rig.pages[page]?.naturalWidth);
  pen.save();
  pen.transform(a, c, b, d, x, y);
  pen.imageSmoothingQuality = "medium";
  rig.render(pen, loaded);
  pen.restore();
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
