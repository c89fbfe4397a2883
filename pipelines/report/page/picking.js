// Which bone the pointer is on.
"use strict";

/** @type {(point: Point, line: { from: Point, to: Point }) => number} */
function distanceToLine([x, y], { from, to }) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2);
  const share = Math.max(0, Math.min(along || 0, 1));
  return distance([from[0] + share * across, from[1] + share * down], [x, y]);
}

/** @param {Rig} rig @param {number} page @param {Point} pixel */
function isSolid({ outline }, page, pixel) {
  const { scale, width, runs } = outline.shapes[page] ?? { scale: 0, width: 0, runs: [0, 1] };
  let rest = Math.floor(pixel[1] * scale) * width + Math.floor(pixel[0] * scale);
  return runs.findIndex((length) => (rest -= length) < 0) % 2 === 1;
}

/** From the unit triangle to three vertices. @type {(pairs: Float32Array, corners: number[]) => Matrix} */
function triangleOf(pairs, corners) {
  const [[x, y], second, third] = corners.map((at) => [pairs[2 * at], pairs[2 * at + 1]]);
  return [second[0] - x, third[0] - x, second[1] - y, third[1] - y, x, y];
}

/**
 * If a quad shows solid art at a point: where that art is in the same slot of any other pose.
 * @param {Rig} rig @param {Quad} quad @param {Point} point
 * @returns {((other: Quad) => Point) | undefined}
 */
function spotOn(rig, quad, point) {
  if (quad.page < 0 || quad.colour[3] === 0) return undefined;
  const [left, top, right, bottom] = quad.mesh ? [] : quad.uv;
  const { positions, uvs, indices } = quad.mesh ?? {
    positions: quad.corners,
    uvs: Float32Array.of(left, top, right, top, right, bottom, left, bottom),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const { width, height } = rig.outline.pages[quad.page];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [...indices.subarray(first, first + 3)];
    const inside = matrix.apply(matrix.invert(triangleOf(positions, corners)), point);
    if (!(inside[0] >= 0 && inside[1] >= 0 && inside[0] + inside[1] <= 1)) continue;
    const [u, v] = matrix.apply(triangleOf(uvs, corners), inside);
    if (!isSolid(rig, quad.page, [u * width, v * height])) continue;
    return (other) =>
      matrix.apply(triangleOf(other.mesh?.positions ?? other.corners, corners), inside);
  }
  return undefined;
}

/**
 * Whether a spot of a mesh mostly goes where a bone takes it.
 * @param {Scene} scene @param {number} skin @param {number} bone
 * @param {Quad} quad @param {(other: Quad) => Point} spot
 */
function isCarriedBy(scene, skin, bone, quad, spot) {
  const [RADIANS, LEAST_SHARE] = [0.05, 0.5];
  const radians = RADIANS + (state.turned?.bone === bone ? state.turned.radians : 0);
  const { quads, bones } = scene.pose(skin, scene.frame, { bone, radians });
  const moved = quads.find(({ slot }) => slot === quad.slot) ?? quad;
  const rigidly = RADIANS * distance(spot(quad), matrix.origin(bones[bone]));
  return distance(spot(quad), spot(moved)) >= LEAST_SHARE * rigidly;
}

/**
 * The bone of the part that shows at a point of the stage. In a mesh it is the nearest that carries
 * that point, and beside the figure the nearest of all.
 * @param {Scene} scene @param {Point} point
 */
function boneAt(scene, point) {
  const [{ rig }, MOST_TRIED] = [scene, 8];
  const figures = stagePlaces(scene).map(({ skin, view }) => {
    const pose = scene.pose(skin);
    const lines = boneLines(rig, pose, view)
      .map((line) => ({ bone: line.bone, view, away: distanceToLine(point, line) }))
      .sort((one, other) => one.away - other.away);
    return { skin, view, pose, lines };
  });
  for (const { skin, view, pose, lines } of figures) {
    for (const quad of pose.quads.toReversed()) {
      const spot = spotOn(rig, quad, matrix.apply(matrix.invert(view), point));
      if (!spot) continue;
      const holder = rig.holderOf(scene.clip, scene.frame, quad.slot);
      const own = quad.mesh ? lines.filter(({ bone }) => !rig.isAbove(bone, holder)) : [];
      const tried = own.slice(0, MOST_TRIED);
      const carrier = tried.find(({ bone }) => isCarriedBy(scene, skin, bone, quad, spot));
      return carrier ?? { bone: holder, view };
    }
  }
  const nearest = figures.flatMap(({ lines }) => lines.slice(0, 1));
  return nearest.sort((one, other) => one.away - other.away).at(0);
}
