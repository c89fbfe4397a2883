// Turns clicks and drags on a rig into text for a rig file.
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

/** @param {Point} point of the drawing */
const copyPlace = (point) => toast.copy(`at = { ${point.map(Math.round).join(", ")} }`);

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
  return `{ ${words.number(clip.times[frame], 3)}, ${words.number(degrees, 0)} }`;
}

/**
 * A second track of one bone would replace the first, so a bone that has one gets a bare key.
 * @param {Scene} scene @param {number} bone
 */
function copyKey(scene, bone) {
  const [{ name }, { outline }] = [scene.rig.outline.bones[bone], scene.clip];
  const [key, clip] = [rotationKey(scene, bone), outline.name ?? "a clip"];
  if (outline.turned?.includes(name))
    toast.copy(`${key},`, ` Paste it among the keys of ${name} in ${clip}, in order of time.`);
  else toast.copy(`${luaKey(name)} = { ${key} },`, ` Paste it among the bones of ${clip}.`);
}

/**
 * A point on a posed figure is taken back to the drawing by way of the bone there.
 * @param {Scene} scene @param {Point} point @param {{ bone: number, view: Matrix }} nearest
 */
function copyJoint(scene, point, { bone, view }) {
  const onBone = matrix.invert(matrix.multiply(view, scene.pose().bones[bone]));
  const way = [toDrawing(scene.product), scene.rig.restBones[bone], onBone];
  copyPlace(matrix.apply(way.reduce(matrix.multiply), point));
}

/** @param {Scene} scene @param {Point} start @returns {Grip | undefined} */
function turningGrip(scene, start) {
  if (state.playing && scene.clip.duration > 0)
    return { cursor: "pointer", press: () => change({ playing: false }), move() {}, drop() {} };
  const found = boneAt(scene, start);
  if (!found) return undefined;

  const { bone, view } = found;
  const before = state.turned?.bone === bone ? state.turned.radians : 0;
  const { bones } = scene.pose(scene.skin, scene.frame, { bone, radians: before });
  const inward = matrix.invert(matrix.multiply(view, parentSpace(scene.rig, bones, bone)));
  const pivot = matrix.apply(matrix.multiply(inward, view), matrix.origin(bones[bone]));
  const angleOf = (/** @type {Point} */ point) => {
    const [x, y] = matrix.apply(inward, point);
    return Math.atan2(y - pivot[1], x - pivot[0]);
  };
  return {
    cursor: "grab",
    title: scene.rig.outline.bones[bone].name,
    move: (point) => (state.turned = { bone, radians: before + angleOf(point) - angleOf(start) }),
    drop: () => copyKey(scene, bone),
    click: () => copyJoint(scene, start, found),
  };
}
