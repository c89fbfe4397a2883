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
function degreesOf(scene, bone) {
  const { rig } = scene;
  const [now, rest] = [scene.pose().bones, rig.restBones].map((bones) => {
    const [a, , c] = matrix.multiply(matrix.invert(parentSpace(rig, bones, bone)), bones[bone]);
    return Math.atan2(c, a);
  });
  return Math.round((Math.atan2(Math.sin(now - rest), Math.cos(now - rest)) * 180) / Math.PI);
}

/** @type {(value: unknown) => string} of a number, the name of an ease, or a list of those */
const luaValue = (value) =>
  Array.isArray(value) ? `{ ${value.map(luaValue).join(", ")} }` : JSON.stringify(value);

/**
 * The time to write for a key that is to fall on this frame.
 * @param {Scene} scene @param {number} delay
 */
function keyTime({ clip, frame }, delay) {
  const { duration, loop } = clip.outline;
  const time = clip.times[frame] - delay;
  const wrapped = loop ? time - duration * Math.floor(time / duration) : time;
  const clamped = Math.min(Math.max(wrapped, 0), duration);
  return Math.floor(clamped * 1000 + 0.001) / 1000; // down, so as not to pass the clip's end
}

/**
 * A new key goes on with the ease of the one before it, or of the one that it replaces.
 * @param {WrittenKey[]} keys @param {number} time @param {number} degrees
 */
function withKey(keys, time, degrees) {
  const SAME_TIME = 0.008; // half a frame
  const ease = keys.findLast(([at]) => at < time + SAME_TIME)?.slice(2) ?? [];
  return [
    ...keys.filter(([at]) => at <= time - SAME_TIME),
    [time, degrees, ...ease],
    ...keys.filter(([at]) => at >= time + SAME_TIME),
  ];
}

/**
 * A track in `bones` replaces what poses gave, so it is copied with their keys in it.
 * @param {Scene} scene @param {number} bone
 */
function copyKey(scene, bone) {
  const [{ name }, clip] = [scene.rig.outline.bones[bone], scene.clip.name ?? "a clip"];
  const turning = valueAt(scene.product.details.drawing?.turning, [clip]);
  /** @type {Turning["bones"][string]} */
  const { form, keys = [], delay = turning?.delay } = valueAt(turning?.bones, [name]) ?? {};
  const degrees = degreesOf(scene, bone);
  if (!turning || form === "computed") {
    const advice = ` That is for a pose: ${clip} has no keys of ${name} to paste into.`;
    return toast.copy(`${luaKey(name)} = ${degrees},`, advice);
  }
  const time = keyTime(scene, delay ?? 0);
  const track = luaValue(withKey(keys, time, degrees));
  const [text, place] =
    form === "list"
      ? [luaValue([time, degrees]), `among the keys of ${name} in ${clip}, in order of time`]
      : form === "channels"
        ? [`rotation = ${track}`, `as the rotation of ${name} in ${clip}`]
        : [`${luaKey(name)} = ${track}`, `as the track of ${name}, in the bones of ${clip}`];
  return toast.copy(`${text},`, ` Paste it ${place}.`);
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
