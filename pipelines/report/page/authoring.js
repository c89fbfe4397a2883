// Turns clicks and drags on the stage into text for a rig file.
"use strict";

const LUA_KEYWORDS =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

/** @param {string} name */
function luaKey(name) {
  if (/^[a-z_]\w*$/i.test(name) && !LUA_KEYWORDS.test(name)) return name;
  const escape = (/** @type {string} */ letter) =>
    `\\${String(letter.charCodeAt(0)).padStart(3, "0")}`;
  return `["${name.replace(/["\\]|[^ -~\u0080-\uffff]/g, escape)}"]`;
}

let toastTimer = 0;

/** @param {string} text */
async function copy(text) {
  const SHOWN_MILLISECONDS = 5000;
  const toast = dom.get("toast");
  const verb = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(() => "Copied ")
    .catch(() => "Select and copy ");
  toast.replaceChildren(dom.text(verb, "quiet"), dom.make("code", {}, text));
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), SHOWN_MILLISECONDS);
}

/** @param {Point} point of the drawing */
const copyPlace = (point) => copy(`at = { ${point.map(Math.round).join(", ")} }`);

/** @type {(point: Point, line: { from: Point, to: Point }) => number} */
function distanceToLine([x, y], { from, to }) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const along = ((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2);
  const share = Math.max(0, Math.min(along || 0, 1));
  return Math.hypot(from[0] + share * across - x, from[1] + share * down - y);
}

/**
 * The bone that is nearest to a point of the stage, and the place of its figure.
 * @param {Scene} scene @param {Point} point
 */
function nearestBone(scene, point) {
  const found = stagePlaces(scene).flatMap((place) =>
    boneLines(scene.rig, scene.pose(place.skin), place.view).map((line) => ({
      ...place,
      bone: line.bone,
      distance: distanceToLine(point, line),
    })),
  );
  return found.sort((one, other) => one.distance - other.distance).at(0);
}

/**
 * From a bone's parent to the rig's space.
 * @param {Rig} rig @param {Matrix[]} bones @param {number} bone
 */
const parentSpace = (rig, bones, bone) => bones[rig.parents[bone]] ?? matrix.place(1, [0, 0]);

/**
 * A key adds to the rest pose, in the parent's space.
 * @param {Scene} scene @param {number} bone
 */
function rotationKey(scene, bone) {
  const { rig, clip, frame } = scene;
  const [now, rest] = [scene.pose().bones, rig.restBones].map((bones) => {
    const [a, , c] = matrix.multiply(matrix.invert(parentSpace(rig, bones, bone)), bones[bone]);
    return Math.atan2(c, a);
  });
  const degrees = (Math.atan2(Math.sin(now - rest), Math.cos(now - rest)) * 180) / Math.PI;
  const key = `{ ${words.number(clip.times[frame], 3)}, ${words.number(degrees, 0)} }`;
  return `${luaKey(rig.outline.bones[bone].name)} = { ${key} },`;
}

/**
 * A point on a posed figure is taken back to the drawing by way of the nearest bone.
 * @param {Scene} scene @param {Point} point @param {{ bone: number, view: Matrix }} nearest
 */
function copyJoint(scene, point, { bone, view }) {
  const { origin = [0, 0], scale = 1 } = scene.product.details.drawing ?? {};
  const onBone = matrix.invert(matrix.multiply(view, scene.pose().bones[bone]));
  const way = [matrix.place(1 / scale, origin), scene.rig.restBones[bone], onBone];
  copyPlace(matrix.apply(way.reduce(matrix.multiply), point));
}

/** @param {PointerEvent} press */
function pressStage(press) {
  const LEAST_DRAG = 4;
  const [stage, scene, start] = [dom.get("stage"), Scene.current(), [press.offsetX, press.offsetY]];
  const nearest =
    scene && press.button === 0 && hasBones(scene.product) && nearestBone(scene, start);
  if (!scene || !nearest) return;
  if (state.playing && scene.clip.duration > 0) return change({ playing: false });

  const { bone, view } = nearest;
  if (state.turned?.bone !== bone) state.turned = undefined;
  const [{ bones }, before] = [scene.pose(), state.turned?.radians ?? 0];
  const inward = matrix.invert(matrix.multiply(view, parentSpace(scene.rig, bones, bone)));
  const pivot = matrix.apply(matrix.multiply(inward, view), matrix.origin(bones[bone]));
  const angleOf = (/** @type {Point} */ point) => {
    const [x, y] = matrix.apply(inward, point);
    return Math.atan2(y - pivot[1], x - pivot[0]);
  };

  let dragged = false;
  stage.setPointerCapture(press.pointerId);
  stage.onpointermove = ({ offsetX: x, offsetY: y }) => {
    dragged ||= Math.hypot(x - start[0], y - start[1]) >= LEAST_DRAG;
    if (!dragged) return;
    state.turned = { bone, radians: before + angleOf([x, y]) - angleOf(start) };
    drawPlayer();
  };
  stage.onpointerup = () => {
    stage.onpointermove = stage.onpointerup = null;
    if (dragged) copy(rotationKey(scene, bone));
    else copyJoint(scene, start, nearest);
  };
}

/** @param {Scene} scene */
function stageHint(scene) {
  const { product, clip, sprite, frame } = scene;
  if (sprite) return sprite.files[frame] ?? "";
  if (state.turned) return rotationKey(scene, state.turned.bone);
  if (!hasBones(product)) return "";
  if (state.playing && clip.duration > 0) return "Pause to drag a bone";
  return "Drag a bone to copy its key · Click to copy a joint's position";
}
