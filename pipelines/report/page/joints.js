// The view of a cut drawing: joints to drag on it, beside a clip that follows them.
"use strict";

/** From the rig's space to the drawing's pixels. @param {Product} product */
function toDrawing({ details }) {
  const { origin = [0, 0], scale = 1 } = details.drawing ?? {};
  return matrix.place(1 / scale, origin);
}

/**
 * Where each joint is on the drawing, which may be ahead of the build.
 * @param {Scene} scene
 */
function jointsOf({ product, rig }) {
  const rest = rig.restBones.map((bone) => matrix.apply(toDrawing(product), matrix.origin(bone)));
  const placed = rig.outline.bones
    .map(({ name, parent }, bone) => ({
      name,
      parent,
      at: choices.value(["joints", name], rest[bone]),
    }))
    .filter(({ name }) => !name.endsWith(" halfway")); // the build adds those, for meshes
  return placed.map((joint) => ({
    ...joint,
    from: placed.find(({ name }) => name === joint.parent)?.at,
  }));
}

/** From the drawing's pixels to a canvas. @param {Scene} scene @param {HTMLElement} canvas */
function drawingView({ product, rig }, { clientWidth, clientHeight }) {
  const view = fitFigure(rig, rig.box(rig.clips[0]), [0, 12, clientWidth, clientHeight + 20]);
  return matrix.multiply(view, matrix.invert(toDrawing(product)));
}

/** @param {HTMLElement} canvas @param {Point} start @returns {Grip | undefined} */
function jointGrip(canvas, start) {
  const scene = Scene.current();
  if (!scene) return undefined;
  const view = drawingView(scene, canvas);
  const onDrawing = (/** @type {Point} */ point) => matrix.apply(matrix.invert(view), point);
  const away = (/** @type {{ at: Point }} */ { at }) => distance(matrix.apply(view, at), start);
  const [joint] = jointsOf(scene).sort((one, other) => away(one) - away(other));
  const click = () => copyPlace(onDrawing(start));
  if (!joint || away(joint) > REACH) return { cursor: "crosshair", move() {}, drop() {}, click };
  const from = onDrawing(start);
  const grip = choosing(`joint ${joint.name}`, "grab", (point) => {
    const value = onDrawing(point).map((to, axis) => Math.round(joint.at[axis] + to - from[axis]));
    return [{ key: ["joints", joint.name], value }];
  });
  return { ...grip, title: joint.name, click };
}

/** @param {Scene} scene */
function drawJoints(scene) {
  const [{ product, rig }, canvas] = [scene, dom.get("drawing")];
  const [{ pen }, view] = [dom.pen(canvas), drawingView(scene, canvas)];
  if (state.switches.has("owners")) drawPicture(pen, product.details.cut?.picture ?? "", [], view);
  else drawFigure(pen, rig, rig.pose(rig.clips[0], 0), matrix.multiply(view, toDrawing(product)));

  const joints = jointsOf(scene);
  const limbs = joints.flatMap(({ at, from }) =>
    from ? [[from, at].map((end) => matrix.apply(view, end))] : [],
  );
  for (const limb of limbs) dom.line(pen, limb, INK.edge, 4);
  for (const limb of limbs) dom.line(pen, limb, INK.bone, 1.5);
  for (const { name, at } of joints) {
    const [key, place] = [["joints", name], matrix.apply(view, at)];
    const isMoved = choices.value(key, choices.storedAt(key)) !== null;
    dom.disc(pen, place, 6.5, INK.edge);
    dom.disc(pen, place, 4.5, isMoved ? INK.held : INK.bone);
    if (choices.trial.some((change) => areEqual(change.key, key)))
      drawTag(pen, `${name} ${at.join(", ")}`, [place[0] + 10, place[1] - 6], INK.held);
  }
}

/** @param {Scene} scene */
function drawFollowing(scene) {
  const { pen, width, height } = dom.pen(dom.get("following"));
  const view = fitFigure(scene.rig, sceneBox(scene), [0, 12, width, height + 20]);
  drawFigure(pen, scene.rig, scene.pose(), view);
}

/** @param {CutPart} part */
function partRow({ name, bone, tint, pixels, overlap }) {
  const facts = [`on ${bone}`, `${pixels} px`, `overlap ${words.number(overlap, 1)}`];
  const cells = facts.map((fact) => dom.make("td", { className: "quiet" }, fact));
  return dom.make("tr", {}, dom.make("td", {}, swatch(tint), name), ...cells);
}

/** @param {Rig} rig @param {CutPart[]} parts */
function cutCards(rig, parts) {
  const drawing = dom.make("canvas", { id: "drawing", className: "checked", ariaLabel: "Joints" });
  listenToDrags(drawing, (point) => jointGrip(drawing, point));
  const joints = card("Joints", "Drag one to move it", drawing);
  const owners = dom.button(state.switches.has("owners"), () => toggle(state.switches, "owners"));
  owners.append("Ownership");
  Object.assign(owners, { className: "push", title: "Which part owns each pixel" });
  joints.firstElementChild?.append(owners);

  const clips = rig.clips.slice(1).map(({ name }) => {
    return dom.button(name === state.clip, () => change({ clip: name, time: 0 }), name ?? "");
  });
  const picker = dom.make("div", { className: "offers" }, ...clips);
  const following = card("Clips", "", dom.make("canvas", { id: "following" }), picker);
  following.firstElementChild?.append(playButton());

  const legend = card("Parts", "Back to front", dom.make("table", {}, ...parts.map(partRow)));
  legend.classList.add("wide");
  return [joints, following, legend];
}
