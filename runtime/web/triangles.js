// Fills a mesh on a 2D canvas. A canvas smooths the edge of every shape, so the background would
// show along each edge that two triangles share. Here each is traced as the whole pixels whose
// centres it holds, as a graphics card takes them: no pixel is left out, and none is drawn twice.

/** Where a corner is on the canvas, and on the pattern. @typedef {Record<"x" | "y" | "u" | "v", number>} Corner */

// A little off the middle, along which art on whole pixels has its edges.
const CENTRE = { x: 0.5014, y: 0.5006 };

/** The first column to the right of an edge. @type {(from: Corner, to: Corner, y: number) => number} */
const columnAt = (from, to, y) =>
  Math.ceil(from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y) - CENTRE.x);

/**
 * None if the triangle holds no row's centre.
 * @param {Corner[]} corners
 * @param {number} height Of the canvas.
 */
function trace(corners, height) {
  const [top, middle, bottom] = [...corners].sort((one, other) => one.y - other.y);
  const first = Math.max(Math.ceil(top.y - CENTRE.y), 0);
  const end = Math.min(Math.ceil(bottom.y - CENTRE.y), height);
  if (!(first < end)) return undefined;
  const path = new Path2D();
  /** @type {(columnOf: (y: number) => number, from: number, to: number, step: number) => void} */
  const follow = (columnOf, from, to, step) => {
    let column = NaN;
    for (let line = from; line !== to; line += step) {
      const next = columnOf(Math.min(line, line + step) + CENTRE.y);
      if (next === column) continue;
      if (line !== from) path.lineTo(column, line);
      path.lineTo((column = next), line);
    }
    path.lineTo(column, to);
  };
  follow((y) => columnAt(top, bottom, y), first, end, 1);
  follow(
    (y) => (y < middle.y ? columnAt(top, middle, y) : columnAt(middle, bottom, y)),
    end,
    first,
    -1,
  );
  return path;
}

/**
 * From the pattern to the canvas. A triangle that shows only a line of its picture has none.
 * @param {Corner[]} corners
 */
function matrixOf([first, ...others]) {
  const [second, third] = others.map(({ x, y, u, v }) => ({
    x: x - first.x,
    y: y - first.y,
    u: u - first.u,
    v: v - first.v,
  }));
  const area = second.u * third.v - second.v * third.u;
  if (!area) return undefined;
  const a = (second.x * third.v - third.x * second.v) / area;
  const b = (second.y * third.v - third.y * second.v) / area;
  const c = (third.x * second.u - second.x * third.u) / area;
  const d = (third.y * second.u - second.y * third.u) / area;
  return {
    a,
    b,
    c,
    d,
    e: first.x - a * first.u - c * first.v,
    f: first.y - b * first.u - d * first.v,
  };
}

/**
 * Fills it with the context's pattern, under the context's transform. Both are left changed.
 * @param {import("./canvas.js").Context} context
 * @param {import("./quads.js").Mesh} mesh
 * @param {DOMRect} page Where the mesh's page lies on the pattern.
 */
export function fillTriangles(context, { positions, uvs, indices }, page) {
  const pattern = /** @type {CanvasPattern} */ (context.fillStyle);
  const { a, b, c, d, e, f } = context.getTransform();
  const { x: left, y: top, width, height } = page;
  /** @type {(vertex: number) => Corner} */
  const cornerOf = (vertex) => {
    const [x, y] = [positions[2 * vertex], positions[2 * vertex + 1]];
    const [u, v] = [left + uvs[2 * vertex] * width, top + uvs[2 * vertex + 1] * height];
    return { x: a * x + c * y + e, y: b * x + d * y + f, u, v };
  };
  context.resetTransform();
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [indices[at], indices[at + 1], indices[at + 2]].map(cornerOf);
    const [path, matrix] = [trace(corners, context.canvas.height), matrixOf(corners)];
    if (!path || !matrix) continue;
    pattern.setTransform(matrix);
    context.fill(path);
  }
}
