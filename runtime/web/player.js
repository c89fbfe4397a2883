// A character's `rig_player`. The character's `clip` and `time` are plain fields, so the player is
// told of the game's changes to them before each call, and they are told of its own afterwards.
import {
  C,
  SCRATCH_SIZE,
  WORD,
  allocate,
  bytesAt,
  floatsAt,
  integersAt,
  own,
  scratch,
  textAt,
} from "./native.js";

// In words; glue.c asserts them.
const EVENT_SIZE = 4;
const NOTICE_SIZE = 5;
const GAIT = { phase: 8, rate: 9, capped: 10, heading: 11, warp: 12 };

const MOST_NOTICES = 256; // of one update; they fit in the scratch

/** In the order of `rig_notice_kind`. @type {ClipEvent["kind"][]} */
const KINDS = ["event", "loop", "end", "enter"];

/**
 * @typedef {object} ClipEvent
 * @property {"event" | "loop" | "end" | "enter"} kind
 * @property {string} name Of the other kinds, that of the clip or the state.
 * @property {string} text
 * @property {number} number
 * @property {number} time
 */

/** @typedef {{ phase: number, rate: number, capped: boolean, heading: number, warp: number }} Gait */

/** @type {(length: number, size: number) => ClipEvent[]} */
function readEvents(length, size) {
  return Array.from({ length }, (_, index) => {
    const pointer = scratch + index * size * WORD;
    const [name, text, , , kind] = integersAt(pointer);
    const [, , time, number] = floatsAt(pointer);
    const kindName = KINDS[size === NOTICE_SIZE ? kind : 0];
    return { kind: kindName, name: textAt(name), text: textAt(text), number, time };
  });
}

export class Player {
  finished = false;
  #character;
  /** It keeps the pack open until a newer one has taken over. @type {import("./pack.js").Pack | undefined} */
  #pack;
  /** The player's memory goes with this. */
  #memory = { handle: 0 };
  /** As the character was last told. @type {string | undefined} */
  #clip;
  #time = 0;
  /** @type {string | undefined} */
  #state;
  #gait = 0;

  /** @param {import("./character.js").Character} character */
  constructor(character) {
    this.#character = character;
  }

  /** The character's pack, which has learnt the names of any that it replaced. */
  get pack() {
    const { pack } = this.#character;
    if (pack === this.#pack) return pack;
    const memory = { handle: 0 };
    memory.handle = own(memory, allocate(C.rig_player_size(pack.handle)));
    C.rig_player_start(pack.handle, memory.handle);
    if (this.#pack) {
      pack.inherit(this.#pack);
      C.rig_player_take_over(memory.handle, this.#memory.handle);
    }
    this.#memory = memory;
    return (this.#pack = pack);
  }

  /**
   * Calls a function of rigplayer.h, with the player before the other arguments.
   * @type {(call: typeof C[string], ...numbers: number[]) => number}
   */
  call(call, ...numbers) {
    const [character, pack, { handle }] = [this.#character, this.pack, this.#memory];
    if (character.clip !== this.#clip)
      C.rig_player_seek(handle, pack.clipHandle(character.clip), character.time ?? 0);
    else if (character.time !== this.#time)
      C.rig_player_seek(handle, integersAt(C.web_about_player(handle))[0], character.time ?? 0);
    const result = call(handle, ...numbers);
    const about = C.web_about_player(handle);
    const [clip, , finished, state, gait] = integersAt(about);
    character.clip = this.#clip = pack.clipName(clip);
    character.time = this.#time = floatsAt(about)[1];
    // With no states in the pack, the field is the game's.
    if (this.#state !== pack.names.state[state])
      character.state = this.#state = pack.names.state[state];
    this.finished = finished !== 0;
    this.#gait = gait;
    return result;
  }

  /**
   * @param {number} elapsed
   * @param {number} [distance] In pixels of the pack.
   */
  advance(elapsed, distance) {
    const count =
      distance === undefined
        ? this.call(C.rig_player_update, elapsed, scratch, MOST_NOTICES)
        : this.call(C.rig_player_walk, elapsed, distance, scratch, MOST_NOTICES);
    return readEvents(count, NOTICE_SIZE);
  }

  /**
   * Moves on one of the game's own layers, which the player does not know.
   * @type {(layer: import("./description.js").Layer, elapsed: number) => ClipEvent[]}
   */
  advanceLayer(layer, elapsed) {
    const { pack } = this;
    const [clip, from] = [pack.clipHandle(layer.clip), layer.time ?? 0];
    const room = layer.weight === 0 ? 0 : MOST_NOTICES;
    const count = C.rig_events(pack.handle, clip, from, from + elapsed, scratch, room);
    layer.time = C.rig_clip_time(pack.handle, clip, from + elapsed);
    return readEvents(count, EVENT_SIZE);
  }

  /** @type {(ring: string | undefined, fade: number) => void} */
  join(ring, fade) {
    const bytes = bytesAt(scratch, SCRATCH_SIZE);
    bytes[new TextEncoder().encodeInto(ring ?? "", bytes.subarray(0, -1)).written] = 0;
    if (!this.call(C.rig_player_travel, ring === undefined ? 0 : scratch, fade))
      throw new Error(`${this.pack.name} has no ring ${ring ?? "at all"}`);
  }

  /** None unless it travels. @returns {Gait | undefined} */
  gait() {
    if (!this.#gait) return undefined;
    const floats = floatsAt(this.#gait);
    return {
      phase: floats[GAIT.phase],
      rate: floats[GAIT.rate],
      capped: integersAt(this.#gait)[GAIT.capped] !== 0,
      heading: floats[GAIT.heading],
      warp: floats[GAIT.warp],
    };
  }
}
