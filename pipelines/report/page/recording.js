// Plays back what plugins/report recorded. Nothing is posed here: every matrix is the runtime's.
"use strict";

const MATRIX_FLOATS = 6;
const ITEM_FLOATS = 15;

/** @param {string} base64 */
function decodeFloats(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/**
 * The draw list of each sample. Samples at which nothing changed share one.
 * @param {Float32Array} floats
 */
function decodeLists(floats) {
  const KINDS = /** @type {const} */ (["shadow", "picture", "mark"]);
  /** @type {Item[][]} */
  const lists = [];
  for (let next = 0; next < floats.length;) {
    const [length, changes] = [floats[next++], floats[next++]];
    let list = lists.at(-1) ?? [];
    if (changes > 0 || length !== list.length) list = list.slice(0, length);
    for (let i = 0; i < changes; i++, next += ITEM_FLOATS) {
      const [place, kind, index, bone, blend, ...rest] = floats.subarray(next, next + ITEM_FLOATS);
      const [colour, matrix] = [rest.slice(0, -MATRIX_FLOATS), rest.slice(-MATRIX_FLOATS)];
      list[place] = { kind: KINDS[kind], index, bone, blend, colour, matrix };
    }
    lists.push(list);
  }
  return lists;
}

class Clip {
  /** @type {Float32Array | undefined} */
  #bones;
  /** @type {Item[][][]} */
  #lists = [];

  /** @param {RecordedClip} recorded */
  constructor(recorded) {
    const { name, duration, loop, count, starts } = recorded;
    const steps = Math.max(loop ? count : count - 1, 1);
    this.recorded = recorded;
    this.name = name;
    this.duration = duration;
    this.times = starts ?? Array.from({ length: count }, (_, index) => (duration * index) / steps);
  }

  /**
   * The sample that shows at a time. The report's times are rounded, hence the slack.
   * @param {number} time
   */
  frameAt(time) {
    const SLACK = 2e-4;
    const next = this.times.findIndex((start) => start > time + SLACK);
    return next < 0 ? this.times.length - 1 : Math.max(next - 1, 0);
  }

  /** @param {number} frame */
  bones(frame) {
    const floats = (this.#bones ??= decodeFloats(this.recorded.bones));
    const length = floats.length / MATRIX_FLOATS / this.times.length;
    return Array.from({ length }, (_, bone) => {
      const start = (frame * length + bone) * MATRIX_FLOATS;
      return [...floats.subarray(start, start + MATRIX_FLOATS)];
    });
  }

  /** @param {number} frame @param {number} skin */
  items(frame, skin) {
    return (this.#lists[skin] ??= decodeLists(decodeFloats(this.recorded.skins[skin])))[frame];
  }
}

class Rig {
  /** @type {Map<Clip, Box>} */
  #boxes = new Map();

  /** @param {Recording} recording @param {HTMLImageElement[]} pages */
  constructor(recording, pages) {
    const indices = new Map(recording.bones.map((bone, index) => [bone.name, index]));
    this.recording = recording;
    this.pages = pages;
    this.parents = recording.bones.map(({ parent }) => indices.get(parent ?? "") ?? -1);
    this.clips = recording.clips.map((clip) => new Clip(clip));
    this.isFlipbook = recording.clips.some((clip) => clip.starts);
    this.dressed = this.#firstDressedSkin();
  }

  /** The default skin of a Spine character may hold only what its real skins share. */
  #firstDressedSkin() {
    const counts = this.recording.skins.map((_, skin) => this.clips[0].items(0, skin).length);
    const most = counts.reduce((one, other) => Math.max(one, other), 0);
    return this.recording.skins.find((_, skin) => 2 * counts[skin] >= most)?.name;
  }

  /**
   * For each bone, whether it or one above it is among the named.
   * @param {string[]} names
   */
  branches(names) {
    const within = this.recording.bones.map((bone) => names.includes(bone.name));
    this.parents.forEach((parent, bone) => (within[bone] ||= parent >= 0 && within[parent]));
    return within;
  }

  /**
   * The corners of an item's trimmed picture.
   * @param {Item} item @param {Matrix} bone
   */
  corners(item, bone) {
    const { page, left, top, width, height } = this.recording.images[item.index];
    const box = [left, top, left + width, top + height];
    return page === undefined ? [] : matrix.corners(matrix.multiply(bone, item.matrix), box);
  }

  /**
   * Around the origin and all that a clip draws, in any skin.
   * @param {Clip} clip
   */
  box(clip) {
    if (!this.#boxes.has(clip)) this.#boxes.set(clip, this.#measure(clip));
    return /** @type {Box} */ (this.#boxes.get(clip));
  }

  /** @param {Clip} clip */
  #measure(clip) {
    const FRAMES_LOOKED_AT = 24;
    const stride = Math.ceil(clip.times.length / FRAMES_LOOKED_AT);
    let box = [0, -1, 1, 0];
    for (let frame = 0; frame < clip.times.length; frame += stride) {
      const bones = clip.bones(frame);
      box = this.recording.skins
        .flatMap((_, skin) => clip.items(frame, skin))
        .flatMap((item) => (item.kind === "mark" ? [] : this.corners(item, bones[item.bone])))
        .filter((corner) => corner.every(Number.isFinite))
        .reduce(matrix.include, box);
    }
    return box;
  }
}
