// Reads the matrices and the draw list that the runtime writes.
import { WORD, floatsAt, integersAt } from "./native.js";

// In words; glue.c asserts them.
const MATRIX_SIZE = 6;
const QUAD = { uv: 8, colour: 12, matrix: 16, page: 22, image: 23, slot: 24, blend: 25 };
const SHAPE = { dark: 26, mesh: 30, isClipped: 31, vertex: 32, index: 34, indices: 35, size: 36 };
const LIST = { positions: 4, uvs: 5, indices: 8, shapes: 10, vertexCount: 12, shapeCount: 15 };

export const MATRIX_BYTES = MATRIX_SIZE * WORD;

/** In the order of `rig_blend`. @type {Quad["blend"][]} */
const BLENDS = ["normal", "additive", "multiply", "screen"];

/**
 * Puts the point (u, v) at (a·u + b·v + x, c·u + d·v + y).
 * @typedef {Record<"a" | "b" | "c" | "d" | "x" | "y", number>} Matrix
 */

/**
 * @typedef {object} Mesh
 * @property {Float32Array} positions x, y for each vertex.
 * @property {Float32Array} uvs u, v for each, on the page, from 0 to 1.
 * @property {Uint32Array} indices Three vertices for each triangle. Some vertices may have none.
 * @property {Float32Array} dark r, g, b: a pixel becomes texel · colour + (1 − texel) · dark.
 */

/**
 * What one slot shows. If it bends, is clipped or has a dark tint it has a `mesh`, and to read its
 * `corners`, `uv` or `matrix` is an error: a renderer that knows only quads would draw it wrongly.
 * @typedef {object} Quad
 * @property {Mesh} [mesh]
 * @property {Float32Array} corners Of the trimmed picture, clockwise from its top left.
 * @property {Float32Array} uv Its left, top, right and bottom on the page, from 0 to 1.
 * @property {Float32Array} colour Multiplies it; straight alpha.
 * @property {Matrix} matrix From pixels of the untrimmed image.
 * @property {number} page -1 if the image is blank.
 * @property {number} image An index into the pack's `pictures`.
 * @property {number} slot
 * @property {"normal" | "additive" | "multiply" | "screen"} blend
 */

/** @type {(floats: Float32Array, at?: number) => Matrix} */
export function readMatrix(floats, at = 0) {
  const [a, b, c, d, x, y] = floats.subarray(at, at + MATRIX_SIZE);
  return { a, b, c, d, x, y };
}

/** @returns {never} */
function refuse() {
  throw new Error("this part is not a plain quad; draw its `mesh`, as rigpack's renderers do");
}

const REFUSED = { get: refuse, enumerable: false };
const NOT_A_QUAD = { corners: REFUSED, uv: REFUSED, matrix: REFUSED };

/**
 * @param {Int32Array} list
 * @param {Int32Array} shape It runs on into those after it.
 */
function readTriangles(list, shape) {
  const first = shape[SHAPE.vertex];
  const end = shape[SHAPE.size + SHAPE.vertex] ?? list[LIST.vertexCount];
  const pairsIn = (/** @type {number} */ array) => floatsAt(list[array]).slice(2 * first, 2 * end);
  const indices = integersAt(list[LIST.indices] + shape[SHAPE.index] * WORD, shape[SHAPE.indices]);
  return {
    positions: pairsIn(LIST.positions),
    uvs: pairsIn(LIST.uvs),
    indices: new Uint32Array(indices).map((index) => index - first),
  };
}

/**
 * @param {number} pointer A `rig_triangles *`.
 * @returns {Quad[]}
 */
export function readQuads(pointer) {
  if (!pointer) throw new RangeError("there is too little memory to draw the pack");
  const list = integersAt(pointer);
  const length = list[LIST.shapeCount];
  const floats = floatsAt(list[LIST.shapes], length * SHAPE.size).slice();
  const integers = new Int32Array(floats.buffer);
  return Array.from({ length }, (_, index) => {
    const at = index * SHAPE.size;
    const quad = {
      corners: floats.subarray(at, at + QUAD.uv),
      uv: floats.subarray(at + QUAD.uv, at + QUAD.colour),
      colour: floats.subarray(at + QUAD.colour, at + QUAD.matrix),
      matrix: readMatrix(floats, at + QUAD.matrix),
      page: integers[at + QUAD.page],
      image: integers[at + QUAD.image],
      slot: integers[at + QUAD.slot],
      blend: BLENDS[integers[at + QUAD.blend]],
    };
    const dark = floats.subarray(at + SHAPE.dark, at + SHAPE.mesh - 1);
    const isWhole = integers[at + SHAPE.mesh] < 0 && !integers[at + SHAPE.isClipped];
    if (isWhole && !dark.some(Boolean)) return quad;
    const mesh = { ...readTriangles(list, integers.subarray(at)), dark };
    return Object.defineProperties({ ...quad, mesh }, NOT_A_QUAD);
  });
}
