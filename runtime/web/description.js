// Turns a character's fields, which name things, into the `rig_pose_desc` that points at them.
import { Block, C, WORD, bytesAt, floatsAt } from "./native.js";

/**
 * @typedef {object} Description
 * @property {string} [clip] Without one, the rest pose.
 * @property {number} [time]
 * @property {string | string[]} [skin] Several are worn together, each over those before it.
 * @property {string} [variant]
 * @property {string[]} [off] Bones that are switched off, with all below them.
 * @property {Layer[]} [layers]
 * @property {Override[]} [overrides]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [scale]
 * @property {number | boolean} [mirror] -1 or true faces the other way.
 */

/**
 * @typedef {object} Layer
 * @property {string} [clip]
 * @property {number} [time]
 * @property {number} [weight] By default 1.
 * @property {"replace" | "keyed" | "additive"} [mode]
 * @property {string[]} [mask] The only bones that it moves, with all below them.
 * @property {boolean} [turns] For a fade: a spinning bone keeps to its way round, until `weight` is 0.
 */

/**
 * @typedef {object} Override
 * @property {string} bone
 * @property {"x" | "y" | "rotation" | "scaleX" | "scaleY" | "shearX" | "shearY"} property
 * @property {number} value
 * @property {boolean} [add]
 */

/** @typedef {import("./pack.js").Pack} Pack */

// In the order of `rig_layer_mode` and `rig_property`.
const MODES = ["replace", "keyed", "additive"];
const PROPERTIES = ["x", "y", "rotation", "scaleX", "scaleY", "shearX", "shearY"];

/** @type {(names: string[], name: string, what: string) => number} */
export function code(names, name, what) {
  if (names.includes(name)) return names.indexOf(name);
  throw new Error(`"${name}" is not ${what}; use one of ${names.join(", ")}`);
}

/**
 * A number, or 0 for NaN and infinities. Added to a clock, one of those would stop it for good.
 * @param {number} number
 */
export const finite = (number) => (Number.isFinite(number) ? number : 0);

/** @type {(pack: Pack, names: string[], bytes: number) => number} */
function selectBranches(pack, names, bytes) {
  bytesAt(bytes, pack.names.bone.length).fill(0);
  for (const name of names) C.rig_select_branch(pack.handle, pack.index("bone", name), 1, bytes);
  return bytes;
}

/** @type {WeakMap<Layer, Block>} */
const turnsByLayer = new WeakMap();

/** @type {(pack: Pack, layer: Layer) => number} */
function turnsOf(pack, layer) {
  const block = turnsByLayer.get(layer) ?? new Block();
  turnsByLayer.set(layer, block);
  const count = pack.names.bone.length;
  const before = block.pointer;
  const turns = block.reserve(count * WORD);
  if (turns !== before || (layer.weight ?? 1) <= 0) floatsAt(turns, count).fill(0);
  return turns;
}

/**
 * @param {Pack} pack
 * @param {Description} fields
 * @param {import("./player.js").Player} player Gives the clip, and the layers below those of `fields`.
 * @param {Block} block Takes the result, and after it the bones' bytes.
 */
export function describe(pack, fields, player, block) {
  const { variant, layers = [], overrides = [], x = 0, y = 0, scale = 1, mirror = 1 } = fields;
  const boneCount = pack.names.bone.length;
  const size = C.web_desc_size(layers.length, overrides.length);
  const desc = block.reserve(size + boneCount * (1 + layers.length));

  const off = selectBranches(pack, fields.off ?? [], desc + size);
  if (variant !== undefined) C.rig_select_variant(pack.handle, pack.index("variant", variant), off);
  const skin = pack.skinHandle(fields.skin, C.web_outfit_of(desc));
  const side = mirror === true ? -1 : Number(mirror);
  player.call(C.web_describe, desc, layers.length, skin, off, x, y, scale, side);

  layers.forEach((layer, index) => {
    const { clip, time = 0, weight = 1, mode = "replace" } = layer;
    const modeCode = code(MODES, mode, "a layer's mode");
    const mask = layer.mask ? selectBranches(pack, layer.mask, off + boneCount * (1 + index)) : 0;
    const turns = layer.turns ? turnsOf(pack, layer) : 0;
    C.web_add_layer(desc, pack.clipHandle(clip), time, weight, modeCode, mask, turns);
  });
  for (const { bone, property, value, add } of overrides) {
    const propertyCode = code(PROPERTIES, property, "a bone's property");
    C.web_add_override(desc, pack.index("bone", bone), propertyCode, value, add ? 1 : 0);
  }
  return desc;
}
