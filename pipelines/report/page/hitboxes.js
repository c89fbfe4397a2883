// The tool that draws boxes on frames. A box is x, y, width and height on the clip's canvas.
"use strict";

/**
 * A clip's boxes by name, each by frame. They may be ahead of the build.
 * @param {SpriteClip} sprite
 * @returns {Map<string, Map<string, number[]>>}
 */
function boxesOf({ key, frames }) {
  const built = frames.flatMap(({ boxes = [] }, frame) => boxes.map((box) => ({ ...box, frame })));
  const ahead = choices.ahead().filter((change) => areEqual(change.key.slice(0, 3), boxKey(key)));
  const names = new Set([...built.map(({ name }) => name), ...ahead.map(({ key }) => key[3])]);
  const boxes = new Map();
  for (const name of [...names].filter(Boolean).sort()) {
    const own = built.filter((box) => box.name === name);
    const places = choices.values(
      boxKey(key, name),
      own.map(({ frame, x, y, width, height }) => [`${frame}`, [x, y, width, height]]),
    );
    if (places.size > 0) boxes.set(name, places);
  }
  return boxes;
}

/** @type {(clip: string, ...rest: string[]) => Key} */
const boxKey = (clip, ...rest) => ["clips", clip, "boxes", ...rest];

/**
 * The option replaces a box that the art has, so the first change states its other frames too, and
 * a box with no frame left is stated as empty.
 * @param {SpriteClip} sprite @param {string} name @param {number[]} frames
 * @param {number[] | null} place
 * @returns {Change[]}
 */
function boxChanges(sprite, name, frames, place) {
  const held = [...(boxesOf(sprite).get(name)?.keys() ?? [])];
  if (!place && held.every((frame) => frames.includes(Number(frame))))
    return [{ key: boxKey(sprite.key, name), value: [] }];
  const isStored = choices.storedAt(boxKey(sprite.key, name)) !== null;
  /** @type {Map<string, number[] | null>} */
  const places = new Map(isStored ? [] : boxesOf(sprite).get(name));
  for (const frame of frames) places.set(`${frame}`, place);
  return [...places].map(([frame, value]) => ({ key: boxKey(sprite.key, name, frame), value }));
}

/** @type {(place: number[]) => Box} */
const edgesOf = ([x, y, width, height]) => [x, y, x + width, y + height];

/** @param {Point} one corner @param {Point} other */
function placeBetween(one, other) {
  const [from, to] = [Math.min, Math.max].map((pick) =>
    one.map((at, axis) => Math.round(pick(at, other[axis]))),
  );
  return [...from, ...to.map((at, axis) => Math.max(at - from[axis], 1))];
}

/**
 * The boxes on this frame, with their corners on the stage. The chosen one is last.
 * @param {Scene} scene @param {SpriteClip} sprite @param {Matrix} canvas
 */
function shownBoxes({ frame }, sprite, canvas) {
  const shown = [...boxesOf(sprite)].flatMap(([name, places], index) => {
    const place = places.get(`${frame}`);
    const corners = place && matrix.corners(canvas, edgesOf(place));
    return corners ? [{ name, place, corners, colour: paletteColour(index) }] : [];
  });
  return shown.sort(
    (one, other) => Number(one.name === state.box) - Number(other.name === state.box),
  );
}

/** @param {Scene} scene @param {SpriteClip} sprite @param {Point} start @returns {Grip | undefined} */
function boxGrip(scene, sprite, start) {
  const { canvas } =
    sourceFrame(scene, matrix.multiply(stagePlaces(scene)[0].view, scene.shift)) ?? {};
  if (!canvas) return undefined;
  const onCanvas = (/** @type {Point} */ point) => matrix.apply(matrix.invert(canvas), point);
  /** @type {(name: string, cursor: string, placeAt: (point: Point) => number[]) => Grip} */
  const shaping = (name, cursor, placeAt) => ({
    ...choosing(`box ${name} on frame ${scene.frame} of ${scene.clip.name}`, cursor, (point) =>
      boxChanges(sprite, name, [scene.frame], placeAt(onCanvas(point))),
    ),
    press: () => change({ box: name, playing: false }),
  });

  const shown = shownBoxes(scene, sprite, canvas).reverse();
  const chosen = shown.find(({ name }) => name === state.box);
  const corner = chosen?.corners.findIndex((each) => distance(each, start) <= REACH) ?? -1;
  if (chosen && corner >= 0) {
    const opposite = onCanvas(chosen.corners[(corner + 2) % 4]);
    const cursor = corner % 2 ? "nesw-resize" : "nwse-resize";
    return shaping(chosen.name, cursor, (point) => placeBetween(opposite, point));
  }
  const from = onCanvas(start);
  const under = shown.find(({ place }) => matrix.holds(edgesOf(place), from));
  // A hitbox often starts inside another box, so one that this frame lacks is drawn from anywhere.
  if (!under || !chosen) {
    const drawing = shaping(state.box, "crosshair", (point) => placeBetween(from, point));
    return { ...drawing, click: () => under && change({ box: under.name }) };
  }
  return shaping(under.name, "move", (point) =>
    under.place.map((at, axis) => (axis < 2 ? Math.round(at + point[axis] - from[axis]) : at)),
  );
}

/** @param {Pen} pen @param {Scene} scene @param {SpriteClip} sprite @param {Matrix} view */
function drawHitboxes(pen, scene, sprite, view) {
  const { canvas } = sourceFrame(scene, view) ?? {};
  if (!canvas) return;
  for (const { name, corners, colour } of shownBoxes(scene, sprite, canvas)) {
    dom.line(pen, [...corners, corners[0]], colour, 2);
    Object.assign(pen, { fillStyle: `${colour}30` }).fill();
    drawTag(pen, name, [corners[0][0] + 6, corners[0][1] - 2], colour);
    if (state.tool !== "boxes" || name !== state.box) continue;
    for (const corner of corners) drawKnob(pen, corner, colour);
  }
}

/** @param {"remove" | "next" | "all"} action on the chosen box of this frame */
function editBox(action) {
  const scene = Scene.current();
  const place = scene?.sprite && boxesOf(scene.sprite).get(state.box)?.get(`${scene.frame}`);
  if (!scene?.sprite || !place || state.tool !== "boxes") return;
  const { frame, clip, sprite } = scene;
  const next = (frame + 1) % clip.times.length;
  const frames = { remove: [frame], next: [next], all: [...clip.times.keys()] }[action];
  const where = action === "all" ? "every frame" : `frame ${frames[0]}`;
  const label = `${action === "remove" ? "no " : ""}box ${state.box} on ${where} of ${clip.name}`;
  choices.save(label, boxChanges(sprite, state.box, frames, action === "remove" ? null : place));
  if (action === "next") goToFrame(next);
}

/** @param {SpriteClip} sprite */
function boxFields(sprite) {
  const rows = [...boxesOf(sprite)].map(([name, places], index) => {
    const frames = [...places.keys()].map(Number).sort((one, other) => one - other);
    const row = dom.button(
      name === state.box,
      () => change({ box: name }),
      dom.make("span", {}, swatch(paletteColour(index)), name),
      dom.text(spans.of(frames).join(", "), "quiet"),
    );
    return Object.assign(row, { className: "row" });
  });
  const choose = (/** @type {string} */ box) => change({ box });
  return [
    fields.row("Draws", fields.text("Box name", state.box, choose, { required: true })),
    ...rows,
    fields.line(
      fields.action("To next", () => editBox("next"), "Copy the box to the next frame (C)"),
      fields.action("To all", () => editBox("all"), "Copy the box to every frame"),
      fields.action("Delete", () => editBox("remove"), "Take the box off this frame (Delete)"),
    ),
  ];
}
