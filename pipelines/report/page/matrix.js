// Matrices and boxes, in the pack's conventions.
"use strict";

const matrix = {
  /** @type {(matrix: Matrix, point: Point) => Point} */
  apply: ([a, b, c, d, x, y], [u, v]) => [a * u + b * v + x, c * u + d * v + y],

  /** @type {(outer: Matrix, inner: Matrix) => Matrix} */
  multiply: (outer, [a, b, c, d, x, y]) => [
    outer[0] * a + outer[1] * c,
    outer[0] * b + outer[1] * d,
    outer[2] * a + outer[3] * c,
    outer[2] * b + outer[3] * d,
    ...matrix.apply(outer, [x, y]),
  ],

  /** @type {(matrix: Matrix) => Matrix} */
  invert([a, b, c, d, x, y]) {
    const determinant = a * d - b * c;
    return [d, -b, -c, a, b * y - d * x, c * x - a * y].map((number) => number / determinant);
  },

  /** @type {(scale: number, origin: Point) => Matrix} */
  place: (scale, [x, y]) => [scale, 0, 0, scale, x, y],

  /** @type {(matrix: Matrix) => Point} */
  origin: (given) => given.slice(4),

  /** @type {(matrix: Matrix, box: Box) => Point[]} */
  corners: (given, [left, top, right, bottom]) =>
    [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ].map((corner) => matrix.apply(given, corner)),

  /** @type {(box: Box, point: Point) => boolean} */
  holds: ([left, top, right, bottom], [x, y]) => x >= left && x < right && y >= top && y < bottom,

  /** @type {(box: Box, point: Point) => Box} */
  include: ([left, top, right, bottom], [x, y]) => [
    Math.min(left, x),
    Math.min(top, y),
    Math.max(right, x),
    Math.max(bottom, y),
  ],
};
