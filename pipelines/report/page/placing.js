// The tool that places a clip of frames: its anchor and its size, over a ghost of the reference.
"use strict";

/**
 * Where a clip is to stand, which may be ahead of the build.
 * @param {SpriteClip} sprite
 */
function placementOf(sprite) {
  const anchor = choices.value(["clips", sprite.key, "anchor"], sprite.anchor);
  const factor = choices.value(["clips", sprite.key, "scale"], sprite.factor);
  const ratio = factor / sprite.factor;
  const offset = anchor.map((at, axis) => (sprite.anchor[axis] - at) * sprite.scale * ratio);
  return { anchor, factor, scale: sprite.scale * ratio, shift: matrix.place(ratio, offset) };
}

/**
 * The anchor is always stated, so that a new size grows from the same point.
 * @param {SpriteClip} sprite @param {Point} anchor @param {number} [factor]
 * @returns {Change[]}
 */
function placementChanges({ key }, anchor, factor) {
  const decimals = state.product?.details.sprites?.pixel_art ? 0 : 1;
  return [
    { key: ["clips", key, "anchor"], value: anchor.map((at) => Number(at.toFixed(decimals))) },
    ...(factor ? [{ key: ["clips", key, "scale"], value: Number(factor.toFixed(3)) }] : []),
    ...choices.unsetting(["anchor_x", "anchor_y"].map((name) => ["clips", key, name])),
  ];
}

/** @param {Point} step of the figure, in pixels of its canvas */
function nudge(step) {
  const { sprite, clip } = Scene.current() ?? {};
  if (!sprite) return;
  const anchor = placementOf(sprite).anchor.map((at, axis) => at - step[axis]);
  choices.save(`anchor of ${clip?.name}`, placementChanges(sprite, anchor));
}

/**
 * On the stage: the origin, the box around the clip, and the knob above it that sets its size.
 * @param {Scene} scene @param {Matrix} view
 */
function placingHandles({ rig, clip, shift }, view) {
  const ABOVE = 14;
  const [[left, top], , [right, bottom]] = matrix.corners(
    matrix.multiply(view, shift),
    rig.box(clip),
  );
  const origin = matrix.origin(view);
  return { origin, box: [left, top, right, bottom], knob: [origin[0], Math.max(top - ABOVE, 8)] };
}

/** @param {Scene} scene @param {SpriteClip} sprite @param {Point} start @returns {Grip | undefined} */
function placingGrip(scene, sprite, start) {
  const [LEAST_FACTOR, SNAP] = [0.05, 0.004];
  const [{ view }] = stagePlaces(scene);
  const { origin, knob, box } = placingHandles(scene, view);
  const { anchor, factor, scale } = placementOf(sprite);
  const label = `anchor of ${scene.clip.name}`;
  /** @type {(from: Point, to: Point) => Change[]} the art at `from` goes to `to` */
  const moving = (from, to) =>
    placementChanges(
      sprite,
      anchor.map((at, axis) => at + (from[axis] - to[axis]) / (view[0] * scale)),
    );

  if (distance(start, origin) <= REACH) {
    return {
      cursor: "crosshair",
      title: "Drag the anchor to the point that should stand on the ground",
      move: (point) => (state.held = point),
      drop: () => choices.save(label, moving(state.held ?? origin, origin)),
    };
  } else if (distance(start, knob) <= REACH) {
    return choosing(`size of ${scene.clip.name}`, "ns-resize", ([, y]) => {
      const grown = factor * (1 + (start[1] - y) / (origin[1] - box[1]));
      const snapped = Math.abs(grown - 1) < SNAP ? 1 : grown;
      return placementChanges(sprite, anchor, Math.max(snapped, LEAST_FACTOR));
    });
  }
  if (!matrix.holds(box, start)) return undefined;
  return choosing(label, "move", (point, { shiftKey }) => {
    const isSideways = Math.abs(point[0] - start[0]) > Math.abs(point[1] - start[1]);
    const straight = isSideways ? [point[0], start[1]] : [start[0], point[1]];
    return moving(start, shiftKey ? straight : point);
  });
}

/**
 * The reference's first frame, and a line at the top of its head.
 * @param {Pen} pen @param {Scene} scene @param {Matrix} view
 */
function drawReference(pen, { product, rig, clip }, view) {
  const reference = rig.clips.find(({ name }) => name === product.details.sprites?.reference);
  if (!reference || (reference === clip && choices.ahead().length === 0)) return;
  const [pose, colour] = [rig.pose(reference, 0), dom.colour("accent")];
  drawShape(pen, colour, 0.3, (side) => drawFigure(side, rig, pose, view));
  const [left, right] = matrix.corners(view, rig.box(reference));
  const ends = [left[0] - 24, right[0] + 24].map((x) => [x, Math.round(left[1]) + 0.5]);
  pen.setLineDash([2, 4]);
  dom.line(pen, ends, colour);
  pen.setLineDash([]);
  dom.label(pen, reference.name ?? "", [ends[1][0] + 6, ends[1][1] + 4], colour);
}

/** @param {Pen} pen @param {Scene} scene @param {SpriteClip} sprite @param {Matrix} view */
function drawPlacing(pen, scene, sprite, view) {
  const [ARM, { origin, knob, box }] = [9, placingHandles(scene, view)];
  const [[x, y], colour] = [state.held ?? origin, dom.colour("accent")];
  dom.line(pen, [knob, [knob[0], box[1]]], colour);
  drawKnob(pen, knob, colour);
  const size = `${words.number(100 * placementOf(sprite).factor, 1)}%`;
  dom.label(pen, size, [knob[0] + 10, knob[1] + 4], colour);
  for (const [ink, width] of /** @type {const} */ ([
    [INK.edge, 4],
    [INK.held, 1.5],
  ])) {
    dom.line(
      pen,
      [
        [x - ARM, y],
        [x + ARM, y],
      ],
      ink,
      width,
    );
    dom.line(
      pen,
      [
        [x, y - ARM],
        [x, y + ARM],
      ],
      ink,
      width,
    );
  }
  drawJoint(pen, [x, y], INK.held);
}
