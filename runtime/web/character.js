import { describe, finite } from "./description.js";
import {
  Block,
  C,
  SCRATCH_SIZE,
  WORD,
  bytesAt,
  floatsAt,
  integersAt,
  scratch,
  textAt,
} from "./native.js";
import { MATRIX_BYTES, readMatrix, readQuads } from "./quads.js";

// In words; glue.c asserts them.
const EVENT_SIZE = 4;
const MARK = { corners: 6, end: 14 };
const GAIT = {
  clips: 2,
  weights: 4,
  seconds: 6,
  phase: 8,
  rate: 9,
  capped: 10,
  heading: 11,
  warp: 12,
};

const MOST_EVENTS = SCRATCH_SIZE / WORD / EVENT_SIZE;

/**
 * @typedef {object} Steering
 * @property {number} [weight] By default 1.
 * @property {[number, number]} [tip] The point of the bone, in its own space; by default its end.
 * @property {number} [bend] Of a reaching joint: 1 clockwise, -1 not.
 */

/** @typedef {{ name: string, text: string, number: number, time: number }} ClipEvent */
/** @typedef {{ phase: number, rate: number, capped: boolean, heading: number, warp: number }} Gait */
/** @typedef {import("./description.js").Layer} Layer */

/** @type {(pointer: number) => ClipEvent} */
function readEvent(pointer) {
  const [name, text] = integersAt(pointer);
  const [, , time, number] = floatsAt(pointer);
  return { name: textAt(name), text: textAt(text), number, time };
}

/** @type {(pack: import("./pack.js").Pack, pointer: number) => { plays: Layer[], gait: Gait }} */
function readGait(pack, pointer) {
  const [integers, floats] = [integersAt(pointer), floatsAt(pointer)];
  const plays = [0, 1].map((index) => ({
    clip: pack.clips.find(({ handle }) => handle === integers[GAIT.clips + index])?.name,
    time: floats[GAIT.seconds + index],
    weight: floats[GAIT.weights + index],
  }));
  const gait = {
    phase: floats[GAIT.phase],
    rate: floats[GAIT.rate],
    capped: integers[GAIT.capped] !== 0,
    heading: floats[GAIT.heading],
    warp: floats[GAIT.warp],
  };
  return { plays, gait };
}

/** Plain fields, which the game sets as it likes, and the last pose. */
export class Character {
  /** @type {string | undefined} */ clip;
  time = 0;
  /** @type {string | undefined} */ skin;
  /** @type {string | undefined} */ variant;
  /** @type {string[]} */ off = [];
  /** @type {Layer[]} */ layers = [];
  /** @type {import("./description.js").Override[]} */ overrides = [];
  x = 0;
  y = 0;
  scale = 1;
  mirror = 1;

  /** The clips that are fading out, newest first. @type {(Layer & { weight: number, seconds: number })[]} */
  #fades = [];
  /** The pack of the last pose. @type {import("./pack.js").Pack | undefined} */
  #posed;
  /** @type {{ pack: object, name?: string } | undefined} */
  #ring;
  #desc = new Block();
  #bones = new Block();
  #traveller = new Block();

  /**
   * @param {import("./pack.js").Pack} pack
   * @param {import("./description.js").Description} fields
   */
  constructor(pack, fields) {
    /** It may be replaced, with a newer build for instance. */
    this.pack = pack;
    Object.assign(this, fields);
    this.pose();
  }

  /** Poses it from its fields, which undoes any steering. */
  pose() {
    this.#poseOver(this.#fades);
  }

  /** @param {Layer[]} under */
  #poseOver(under) {
    const { pack } = this;
    this.#posed = undefined; // until the description is whole
    const desc = describe(pack, this, [...under, ...this.layers], this.#desc);
    C.rig_pose(pack.handle, desc, this.#bones.reserve(pack.names.bone.length * MATRIX_BYTES));
    this.#posed = pack;
  }

  /** The matrices of the last pose, or of a new one if the pack has been replaced since. */
  #current() {
    if (this.#posed !== this.pack) this.pose();
    return this.#bones.pointer;
  }

  /**
   * Changes to a clip, from its start; to the one that is playing, it does nothing.
   * @param {string} clip
   * @param {number} [fade] Seconds.
   */
  play(clip, fade = 0) {
    if (clip === this.clip) return;
    if (clip !== undefined) this.pack.clip(clip); // a wrong name fails here, not in a later update
    const leaving = { clip: this.clip, time: this.time, weight: 1, turns: true, seconds: fade };
    this.#fades = finite(fade) > 0 ? [leaving, ...this.#fades] : [];
    this.clip = clip;
    this.time = 0;
  }

  /** Whether a clip that does not loop has reached its end. */
  finished() {
    const clip = this.clip === undefined ? undefined : this.pack.clip(this.clip);
    return clip !== undefined && !clip.loop && this.time >= clip.duration;
  }

  /** @type {(player: { clip?: string, time?: number }, elapsed: number) => ClipEvent[]} */
  #advance(player, elapsed) {
    if (player.clip === undefined) return [];
    const { handle } = this.pack;
    const clip = this.pack.clip(player.clip).handle;
    const from = player.time ?? 0;
    const length = C.rig_events(handle, clip, from, from + elapsed, scratch, MOST_EVENTS);
    player.time = C.rig_clip_time(handle, clip, from + elapsed);
    return Array.from({ length }, (_, index) => readEvent(scratch + index * EVENT_SIZE * WORD));
  }

  /** @param {number} elapsed */
  #advanceLayers(elapsed) {
    for (const fade of this.#fades) {
      this.#advance(fade, elapsed);
      fade.weight -= elapsed / fade.seconds;
    }
    this.#fades = this.#fades.filter((fade) => fade.weight > 0);
    return this.layers.flatMap((layer) => {
      const events = this.#advance(layer, elapsed);
      return layer.weight === 0 ? [] : events;
    });
  }

  /**
   * Moves the clip and the layers on, poses, and gives the events that were passed. Given the
   * `distance` travelled, a clip that has a stride goes by that, so its feet do not slide.
   * @param {number} elapsed Seconds.
   * @param {number} [distance]
   */
  update(elapsed, distance) {
    const clip = this.clip === undefined ? undefined : this.pack.clip(this.clip);
    const byDistance = distance !== undefined && clip && clip.stride > 0;
    const seconds = byDistance ? (distance / (clip.stride * this.scale)) * clip.duration : elapsed;
    const events = [
      ...this.#advance(this, finite(seconds)),
      ...this.#advanceLayers(finite(elapsed)),
    ];
    this.pose();
    return events;
  }

  /** @param {string} [name] */
  #joinRing(name) {
    const { pack } = this;
    const traveller = this.#traveller.reserve(C.web_traveller_size());
    if (this.#ring?.pack === pack && this.#ring.name === name) return traveller;
    new TextEncoder().encodeInto(
      name ?? "",
      bytesAt(scratch, SCRATCH_SIZE).fill(0).subarray(0, -1),
    );
    const found = C.web_join_ring(pack.handle, name === undefined ? 0 : scratch, traveller);
    this.#ring = found ? { pack, name } : undefined;
    if (!found) throw new Error(`${pack.name} has no ring ${name ?? "at all"}`);
    return traveller;
  }

  /**
   * In place of `update`: plays the clips of a ring that suit a heading and a ground speed.
   * @param {number} elapsed
   * @param {number} heading Degrees; 0 is up the screen and 90 to the right.
   * @param {number} speed
   * @param {string} [ring] By default the first.
   */
  travel(elapsed, heading, speed, ring) {
    const traveller = this.#joinRing(ring);
    C.web_travel(traveller, heading, speed / this.scale, elapsed);
    const { plays, gait } = readGait(this.pack, traveller);
    Object.assign(this, { clip: plays[0].clip, time: plays[0].time });
    this.#advanceLayers(finite(elapsed));
    this.#poseOver([plays[1], ...this.#fades]);
    return gait;
  }

  /** @type {(call: typeof C[string], bone: string, x: number, y: number, options: Steering) => void} */
  #steer(call, bone, x, y, { weight = 1, tip = [0, 0], bend = 0 }) {
    const bones = this.#current();
    call(
      this.pack.handle,
      bones,
      C.web_goal(this.pack.index("bone", bone), x, y, ...tip, bend),
      weight,
    );
  }

  /**
   * Turns a bone of the pose to point at a target.
   * @type {(bone: string, x: number, y: number, options?: Steering) => void}
   */
  aim(bone, x, y, options = {}) {
    this.#steer(C.rig_aim, bone, x, y, options);
  }

  /**
   * Turns a bone and its parent to put its tip on a target.
   * @type {(bone: string, x: number, y: number, options?: Steering) => void}
   */
  reach(bone, x, y, options = {}) {
    this.#steer(C.rig_reach, bone, x, y, options);
  }

  /** @type {(bone: string, x: number, y: number) => void} */
  shift(bone, x, y) {
    C.rig_shift(this.pack.handle, this.#current(), this.pack.index("bone", bone), x, y);
  }

  /** @type {(bone: string, matrix: import("./quads.js").Matrix) => void} */
  place(bone, { a, b, c, d, x, y }) {
    const bones = this.#current();
    floatsAt(scratch).set([a, b, c, d, x, y]);
    C.rig_place(this.pack.handle, bones, this.pack.index("bone", bone), scratch);
  }

  /**
   * A bone's matrix; none if it is off.
   * @param {string} name
   */
  bone(name) {
    const matrix = this.#current() + this.pack.index("bone", name) * MATRIX_BYTES;
    return C.rig_is_on(matrix) ? readMatrix(floatsAt(matrix)) : undefined;
  }

  /**
   * A point or a box, posed; none if it is not there.
   * @param {string} name
   */
  mark(name) {
    const bones = this.#current();
    const index = this.pack.index("mark", name);
    if (!C.rig_pose_mark(this.pack.handle, this.#desc.pointer, bones, index, scratch))
      return undefined;
    const floats = floatsAt(scratch);
    return { ...readMatrix(floats), corners: floats.slice(MARK.corners, MARK.end) };
  }

  /**
   * What to draw, back to front.
   * @param {boolean} [shadows] The shapes that only cast shadows, instead.
   * @returns {import("./quads.js").Quad[]}
   */
  quads(shadows = false) {
    const bones = this.#current();
    return readQuads(C.web_draw(this.pack.handle, this.#desc.pointer, 0, bones, Number(shadows)));
  }
}
