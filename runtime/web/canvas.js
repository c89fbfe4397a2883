// Draws characters on a 2D canvas.
import { Tinted } from "./tints.js";
import { fillTriangles } from "./triangles.js";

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
 * `canvasRenderer`, for pages that are decoded already.
 * @param {import("./pack.js").Pack} pack
 * @param {import("./tints.js").Page[]} pages
 * @returns {(context: Context, quads: Quad[]) => void}
 */
export function rendererOfPages(pack, pages) {
  /** By image. @type {Tinted[]} */
  const tints = [];

  /**
   * What to draw from, and where the page's corner lies on that.
   * @param {Quad} quad
   */
  function sourceOf({ image, page, colour, mesh }) {
    const isWhite = colour[0] === 1 && colour[1] === 1 && colour[2] === 1;
    if (isWhite && !mesh?.dark.some(Boolean)) return { source: pages[page], x: 0, y: 0 };
    const picture = pack.pictures[image];
    const tinted = (tints[image] ??= new Tinted());
    tinted.update(pages[page], picture, colour, mesh?.dark);
    return { source: tinted.canvas, x: -picture.x, y: -picture.y };
  }

  /** @type {(context: Context, quad: Quad) => void} */
  function drawQuad(context, quad) {
    const { source, ...corner } = sourceOf(quad);
    context.globalAlpha *= quad.colour[3];
    context.globalCompositeOperation = OPERATIONS[quad.blend];
    context.imageSmoothingEnabled = !pack.pixelArt;
    if (quad.mesh) {
      const { width, height } = pages[quad.page];
      context.fillStyle = /** @type {CanvasPattern} */ (context.createPattern(source, "no-repeat"));
      fillTriangles(context, quad.mesh, new DOMRect(corner.x, corner.y, width, height));
      return;
    }
    const { x, y, width, height, left, top } = pack.pictures[quad.image];
    const { matrix } = quad;
    context.transform(matrix.a, matrix.c, matrix.b, matrix.d, matrix.x, matrix.y);
    context.drawImage(source, x + corner.x, y + corner.y, width, height, left, top, width, height);
  }

  return (context, quads) => {
    for (const quad of quads.filter(({ page, colour }) => page >= 0 && colour[3] > 0)) {
      context.save();
      drawQuad(context, quad);
      context.restore();
    }
  };
}

/**
 * Decodes a pack's pages, and gives a function that draws its characters. That function follows the
 * context's transform and `globalAlpha`, and leaves the context as it was.
 * @param {import("./pack.js").Pack} pack
 */
export async function canvasRenderer(pack) {
  const pages = await Promise.all(pack.pages().map((page) => createImageBitmap(page)));
  return rendererOfPages(pack, pages);
}
