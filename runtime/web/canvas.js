// Draws characters on a 2D canvas.

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */
/** @typedef {import("./quads.js").Quad} Quad */

/** @type {Record<Quad["blend"], GlobalCompositeOperation>} */
const OPERATIONS = {
  normal: "source-over",
  additive: "lighter",
  multiply: "multiply",
  screen: "screen",
};

/**
 * A canvas cannot tint as it draws, so this makes a tinted copy.
 * @param {ImageBitmap} page
 * @param {import("./pack.js").Picture} picture
 * @param {Float32Array} colour
 */
function tint(page, { x, y, width, height }, colour) {
  const canvas = new OffscreenCanvas(width, height);
  const context = /** @type {Context} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.drawImage(page, -x, -y);
  const image = context.getImageData(0, 0, width, height);
  for (let pixel = 0; pixel < image.data.length; pixel += 4) {
    for (let channel = 0; channel < 3; channel++) image.data[pixel + channel] *= colour[channel];
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Decodes a pack's pages, and gives a function that draws its characters. That function follows the
 * context's transform and `globalAlpha`, and leaves the context as it was.
 * @param {import("./pack.js").Pack} pack
 * @returns {Promise<(context: Context, quads: Quad[]) => void>}
 */
export async function canvasRenderer(pack) {
  const pages = await Promise.all(pack.pages().map((page) => createImageBitmap(page)));

  /** The last tint of each image. @type {Map<number, { key: string, canvas: OffscreenCanvas }>} */
  const tints = new Map();

  /** @param {Quad} quad */
  function tinted({ image, page, colour }) {
    const key = colour.subarray(0, 3).join();
    let kept = tints.get(image);
    if (kept?.key !== key)
      tints.set(image, (kept = { key, canvas: tint(pages[page], pack.pictures[image], colour) }));
    return kept.canvas;
  }

  /** @type {(context: Context, quad: Quad) => void} */
  function drawQuad(context, quad) {
    const { x, y, width, height, left, top } = pack.pictures[quad.image];
    const { matrix, colour } = quad;
    context.transform(matrix.a, matrix.c, matrix.b, matrix.d, matrix.x, matrix.y);
    context.globalAlpha *= colour[3];
    context.globalCompositeOperation = OPERATIONS[quad.blend];
    context.imageSmoothingEnabled = !pack.pixelArt;
    if (colour[0] !== 1 || colour[1] !== 1 || colour[2] !== 1)
      context.drawImage(tinted(quad), left, top);
    else context.drawImage(pages[quad.page], x, y, width, height, left, top, width, height);
  }

  return (context, quads) => {
    for (const quad of quads.filter(({ page }) => page >= 0)) {
      context.save();
      drawQuad(context, quad);
      context.restore();
    }
  };
}
