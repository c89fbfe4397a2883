// Reads the matrices and quads that the runtime writes.
import { WORD, floatsAt } from "./native.js";

// In words; glue.c asserts them.
const MATRIX_SIZE = 6;
const QUAD = { uv: 8, colour: 12, matrix: 16, page: 22, image: 23, slot: 24, blend: 25, size: 26 };

export const MATRIX_BYTES = MATRIX_SIZE * WORD;
export const QUAD_BYTES = QUAD.size * WORD;

/** In the order of `rig_blend`. @type {Quad["blend"][]} */
const BLENDS = ["normal", "additive", "multiply", "screen"];

/**
 * Puts the point (u, v) at (a·u + b·v + x, c·u + d·v + y).
 * @typedef {Record<"a" | "b" | "c" | "d" | "x" | "y", number>} Matrix
 */

/**
 * @typedef {object} Quad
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

/** @type {(pointer: number, length: number) => Quad[]} */
export function readQuads(pointer, length) {
  const floats = floatsAt(pointer, length * QUAD.size).slice();
  const integers = new Int32Array(floats.buffer);
  return Array.from({ length }, (_, index) => {
    const at = index * QUAD.size;
    return {
      corners: floats.subarray(at, at + QUAD.uv),
      uv: floats.subarray(at + QUAD.uv, at + QUAD.colour),
      colour: floats.subarray(at + QUAD.colour, at + QUAD.matrix),
      matrix: readMatrix(floats, at + QUAD.matrix),
      page: integers[at + QUAD.page],
      image: integers[at + QUAD.image],
      slot: integers[at + QUAD.slot],
      blend: BLENDS[integers[at + QUAD.blend]],
    };
  });
}
