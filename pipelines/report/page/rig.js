// A pack, as the page plays it. Every pose comes from the web runtime.
"use strict";

const FRAMES_PER_SECOND = 60;
const MOST_FRAMES = 60 * 60 * FRAMES_PER_SECOND;

/** @type {(given: RuntimeMatrix) => Matrix} */
const matrixOf = ({ a, b, c, d, x, y }) => [a, b, c, d, x, y];

/** What stands for the matrix of a bone that is off. */
const NOWHERE = matrix.place(NaN, [NaN, NaN]);

class Clip {
  /** @type {number[] | undefined} */
  #times;

  /** @param {ClipOutline} outline */
  constructor(outline) {
    this.outline = outline;
    this.name = outline.name;
    this.duration = outline.duration;
  }

  /** When each frame begins: a flipbook's own, or else at even steps. */
  get times() {
    const { duration, loop, starts } = this.outline;
    const steps = Math.min(Math.round(duration * FRAMES_PER_SECOND), MOST_FRAMES);
    const length = Math.max(steps + (loop ? 0 : 1), 1);
    const timeOf = (/** @type {number} */ frame) => (duration * frame) / Math.max(steps, 1);
    return (this.#times ??= starts ?? Array.from({ length }, (_, frame) => timeOf(frame)));
  }

  /**
   * The frame that shows at a time. The report's times are rounded, hence the slack.
   * @param {number} time
   */
  frameAt(time) {
    const SLACK = 2e-4;
    const next = this.times.findIndex((start) => start > time + SLACK);
    return next < 0 ? this.times.length - 1 : Math.max(next - 1, 0);
  }
}

class Rig {
  /** @type {Map<Clip, Box>} */
  #boxes = new Map();
  #character;

  /** @param {Outline} outline @param {RuntimePack} pack @param {HTMLImageElement[]} pages */
  constructor(outline, pack, pages) {
    const indices = new Map(outline.bones.map((bone, index) => [bone.name, index]));
    const rest = { duration: 0, loop: false, events: [] };
    this.#character = pack.character();
    this.outline = outline;
    this.pages = pages;
    this.render = rigpack.rendererOfPages(pack, pages);
    this.parents = outline.bones.map(({ parent }) => indices.get(parent ?? "") ?? -1);
    this.slotBones = outline.slots.map(({ bone }) => indices.get(bone) ?? 0);
    /** The first is the rest pose, and has no name. */
    this.clips = [rest, ...outline.clips].map((clip) => new Clip(clip));
    this.isFlipbook = outline.clips.some((clip) => clip.starts);
    this.dressed = this.#firstDressedSkin();
  }

  /**
   * Gives the shadows and then the pictures, back to front.
   * @param {Clip} clip @param {number} frame @param {Attire} attire
   */
  #draw(clip, frame, { skin = 0, off = [], overrides = [] }) {
    const fields = { clip: clip.name, time: clip.times[frame], off, overrides };
    Object.assign(this.#character, fields, { skin: this.outline.skins[skin].name }).pose();
    return [...this.#character.quads(true), ...this.#character.quads()];
  }

  /**
   * @param {Clip} clip @param {number} frame @param {Attire} attire
   * @returns {Pose}
   */
  pose(clip, frame, attire = {}) {
    const quads = this.#draw(clip, frame, attire);
    const bones = this.outline.bones.map(({ name }) => this.#character.bone(name));
    const marks = this.outline.marks.flatMap((mark) => {
      const posed = this.#character.mark(mark.name);
      return posed ? [{ ...mark, matrix: matrixOf(posed) }] : [];
    });
    return {
      quads,
      marks,
      bones: bones.map((bone) => (bone ? matrixOf(bone) : NOWHERE)),
      off: bones.map((bone) => !bone),
    };
  }

  /**
   * The bone that carries a slot, which a clip may have handed to another.
   * @param {Clip} clip @param {number} frame @param {number} slot
   */
  holderOf(clip, frame, slot) {
    const handed = clip.outline.holders?.findLast(
      (key) => key.slot === this.outline.slots[slot].name && key.time <= clip.times[frame],
    );
    const holder = this.outline.bones.findIndex(({ name }) => name === handed?.bone);
    return holder < 0 ? this.slotBones[slot] : holder;
  }

  /** @param {number} ancestor @param {number} bone */
  isAbove(ancestor, bone) {
    let parent = this.parents[bone];
    while (parent >= 0 && parent !== ancestor) parent = this.parents[parent];
    return parent >= 0;
  }

  get restBones() {
    return this.pose(this.clips[0], 0).bones;
  }

  /** The default skin of a Spine character may hold only what its real skins share. */
  #firstDressedSkin() {
    const { skins } = this.outline;
    const counts = skins.map((_, skin) => this.#draw(this.clips[0], 0, { skin }).length);
    const most = counts.reduce((one, other) => Math.max(one, other), 0);
    return skins.find((_, skin) => 2 * counts[skin] >= most)?.name;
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
    const box = [0, -1, 1, 0];
    for (let frame = 0; frame < clip.times.length; frame += stride) {
      for (const skin of this.outline.skins.keys()) {
        for (const quad of this.#draw(clip, frame, { skin })) growAround(box, quad);
      }
    }
    return box;
  }
}

/** @param {Quad} quad */
const shapeOf = (quad) => quad.mesh ?? { positions: quad.corners, indices: [0, 1, 2, 3] };

/**
 * It meets every corner of many poses before a new pack is first drawn, so it makes no arrays.
 * @param {Box} box changed in place @param {Quad} quad
 */
function growAround(box, quad) {
  if (quad.page < 0) return;
  const { positions, indices } = shapeOf(quad);
  for (const index of indices) {
    const x = positions[2 * index];
    const y = positions[2 * index + 1];
    if (!Number.isFinite(x) || !Number.isFinite(y)) continue;
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
  }
}

/**
 * The corners of a quad's trimmed picture, or of each triangle of a mesh; none if it is blank.
 * @param {Quad} quad @param {Matrix} view
 * @returns {Point[][]}
 */
function polygonsOf(quad, view = matrix.place(1, [0, 0])) {
  if (quad.page < 0) return [];
  const { positions, indices } = shapeOf(quad);
  const size = quad.mesh ? 3 : indices.length;
  const points = Array.from(indices, (at) =>
    matrix.apply(view, [positions[2 * at], positions[2 * at + 1]]),
  );
  return Array.from({ length: points.length / size }, (_, index) =>
    points.slice(index * size, (index + 1) * size),
  );
}
