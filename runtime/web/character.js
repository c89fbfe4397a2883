import { describe, finite } from "./description.js";
import { Block, C, WORD, floatsAt, scratch } from "./native.js";
import { Player } from "./player.js";
import { MATRIX_BYTES, readMatrix, readQuads } from "./quads.js";

// In words; glue.c asserts them.
const MARK = { corners: 6, end: 14, size: 15 };

/**
 * @typedef {object} Steering
 * @property {number} [weight] By default 1.
 * @property {[number, number]} [tip] The point of the bone, in its own space; by default its end.
 * @property {number} [bend] Of a reaching joint: 1 clockwise, -1 not.
 */

/** @typedef {{ x: number, y: number, width: number, height: number }} Rectangle */

/** Plain fields, which the game sets as it likes, and the last pose. */
export class Character {
  /** @type {string | undefined} */ clip;
  time = 0;
  /** @type {string | string[] | undefined} */ skin;
  /** @type {string | undefined} */ variant;
  /** @type {string[]} */ off = [];
  /** @type {import("./description.js").Layer[]} */ layers = [];
  /** @type {import("./description.js").Override[]} */ overrides = [];
  x = 0;
  y = 0;
  scale = 1;
  /** @type {number | boolean} */ mirror = 1;

  /** Of the pack's states, the one that it is in; only to be read. @type {string | undefined} */
  state;
  /** Of all kinds, in the last `update` or `travel`. @type {import("./player.js").ClipEvent[]} */
  events = [];

  #player = new Player(this);
  /** The pack of the last pose. @type {import("./pack.js").Pack | undefined} */
  #posed;
  #desc = new Block();
  #bones = new Block();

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
    const { pack } = this.#player;
    this.#posed = undefined; // until the description is whole
    const desc = describe(pack, this, this.#player, this.#desc);
    C.rig_pose(pack.handle, desc, this.#bones.reserve(pack.names.bone.length * MATRIX_BYTES));
    this.#posed = pack;
  }

  /** The matrices of the last pose, or of a new one if the pack has been replaced since. */
  #current() {
    if (this.#posed !== this.pack) this.pose();
    return this.#bones.pointer;
  }

  /** @type {(call: typeof C[string], clip: string | undefined, fade: number) => number} */
  #cue(call, clip, fade) {
    return this.#player.call(call, this.#player.pack.clipHandle(clip), fade);
  }

  /**
   * Changes to a clip. It leaves one that is playing alone, but begins one that has finished again.
   * @param {string} [clip]
   * @param {number} [fade] Seconds.
   */
  play(clip, fade = 0) {
    this.#cue(C.rig_player_play, clip, fade);
  }

  /**
   * Plays a clip from its start, whatever is playing.
   * @param {string} [clip]
   */
  replay(clip, fade = 0) {
    this.#cue(C.rig_player_replay, clip, fade);
  }

  /**
   * Plays a clip when all before it have come to their ends. Gives false if the queue is full.
   * @param {string} [clip]
   */
  queue(clip, fade = 0) {
    return this.#cue(C.rig_player_queue, clip, fade) !== 0;
  }

  /** Whether a clip that does not loop has reached its end. */
  finished() {
    this.#player.call(C.web_about_player);
    return this.#player.finished;
  }

  /**
   * Sets a parameter of the pack's states.
   * @param {string} name
   * @param {number | boolean} value By default true, which fires a trigger.
   */
  set(name, value = true) {
    this.#player.call(C.rig_player_set, this.#player.pack.index("parameter", name), Number(value));
  }

  /** @param {string} state */
  enter(state, fade = 0) {
    this.#player.call(C.rig_player_enter, this.#player.pack.index("state", state), fade);
  }

  /**
   * The heading and the ground speed for states that travel on a ring.
   * @param {number} heading Degrees; 0 is up the screen and 90 to the right.
   * @param {number} speed
   */
  steer(heading, speed) {
    this.#player.call(C.rig_player_steer, heading, speed / this.scale);
  }

  /**
   * Moves the clip and the layers on, poses, and gives the clips' own events that were passed. Given
   * the `distance` travelled, a clip that has a stride goes by that, so its feet do not slide.
   * @param {number} elapsed Seconds.
   * @param {number} [distance]
   */
  update(elapsed, distance) {
    this.events = [
      ...this.#player.advance(elapsed, distance === undefined ? distance : distance / this.scale),
      ...this.layers.flatMap((layer) => this.#player.advanceLayer(layer, finite(elapsed))),
    ];
    this.pose();
    return this.events.filter(({ kind }) => kind === "event");
  }

  /**
   * In place of `update`: plays the clips of a ring that suit a heading and a ground speed.
   * @param {number} elapsed
   * @param {number} heading
   * @param {number} speed
   * @param {string} [ring] By default the walks and the runs, or else the first.
   * @param {number} [fade] From whatever played before.
   */
  travel(elapsed, heading, speed, ring, fade = 0) {
    this.steer(heading, speed);
    this.#player.join(ring, fade);
    this.update(elapsed);
    return /** @type {import("./player.js").Gait} */ (this.#player.gait());
  }

  /** @type {(call: typeof C[string], bone: string, x: number, y: number, options: Steering) => void} */
  #turn(call, bone, x, y, { weight = 1, tip = [0, 0], bend = 0 }) {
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
    this.#turn(C.rig_aim, bone, x, y, options);
  }

  /**
   * Turns a bone and its parent to put its tip on a target.
   * @type {(bone: string, x: number, y: number, options?: Steering) => void}
   */
  reach(bone, x, y, options = {}) {
    this.#turn(C.rig_reach, bone, x, y, options);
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
    const [bones, index] = [this.#current(), this.pack.index("bone", name)];
    const matrix = bones + index * MATRIX_BYTES;
    return index >= 0 && C.rig_is_on(matrix) ? readMatrix(floatsAt(matrix)) : undefined;
  }

  /** @type {(name: string, result: number) => boolean} */
  #poseMark(name, result) {
    const [bones, index] = [this.#current(), this.pack.index("mark", name)];
    return C.rig_pose_namesake(this.pack.handle, this.#desc.pointer, bones, index, result) !== 0;
  }

  /**
   * A point or a box, posed; none if it is not there.
   * @param {string} name
   */
  mark(name) {
    if (!this.#poseMark(name, scratch)) return undefined;
    const floats = floatsAt(scratch);
    return { ...readMatrix(floats), corners: floats.slice(MARK.corners, MARK.end) };
  }

  /**
   * Whether one of its marks is there and meets a mark of another character, or a rectangle.
   * @type {(name: string, other: Character | Rectangle, otherName?: string) => boolean}
   */
  touches(name, other, otherName = "") {
    this.#current(); // first, since posing writes over the scratch
    const second = scratch + MARK.size * WORD;
    if (!(other instanceof Character)) {
      const { x, y, width, height } = other;
      const corners = [x, y, x + width, y, x + width, y + height, x, y + height];
      floatsAt(second).set(corners, MARK.corners);
    } else if (!other.#poseMark(otherName, second)) {
      return false;
    }
    return this.#poseMark(name, scratch) && C.rig_marks_meet(scratch, second) !== 0;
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
