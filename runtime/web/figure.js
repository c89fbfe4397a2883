import { code, finite } from "./description.js";
import { Block, C, allocate, bytesAt, own, scratch } from "./native.js";
import { MATRIX_BYTES, readQuads } from "./quads.js";

// In the order of `rig_facing`.
const FACINGS = ["down", "right", "up", "left"];

/** @typedef {Partial<Pick<Figure, "skin" | "tool" | "clip" | "time" | "facing" | "aimX" | "aimY" | "x" | "y" | "scale">>} FigureFields */

/** Walks by distance, faces four ways and aims a tool. See `rig_figure` in rigpack.h. */
export class Figure {
  /** @type {string | string[] | undefined} */ skin;
  /** @type {string | undefined} */ tool;
  /** It plays over the walk; without one, the idle. @type {string | undefined} */ clip;
  time = 0;
  /** @type {"down" | "right" | "up" | "left"} */ facing = "down";
  aimX = 0;
  aimY = 0;
  x = 0;
  y = 0;
  scale = 1;

  #state = own(this, allocate(C.web_figure_size()));
  #bones = new Block();
  #lastPack;

  /**
   * @param {import("./pack.js").Pack} pack
   * @param {FigureFields} fields
   */
  constructor(pack, fields) {
    this.pack = this.#lastPack = pack;
    bytesAt(this.#state, C.web_figure_size()).fill(0);
    Object.assign(this, fields);
    this.#describe();
  }

  #currentPack() {
    this.pack.inherit(this.#lastPack);
    return (this.#lastPack = this.pack);
  }

  #describe() {
    const { skin, tool, clip } = this;
    const pack = this.#currentPack();
    C.web_describe_figure(
      this.#state,
      pack.skinHandle(skin, C.web_outfit_of(this.#state)),
      tool === undefined ? 0 : C.rig_tool_at(pack.handle, pack.index("tool", tool)),
      pack.clipHandle(clip),
      this.time,
      code(FACINGS, this.facing, "a facing"),
      this.aimX,
      this.aimY,
      this.x,
      this.y,
      this.scale,
    );
    return this.#state;
  }

  /**
   * Starts a clip, which `update` clears if it comes to an end.
   * @param {string} [clip]
   */
  play(clip) {
    this.#currentPack().clipHandle(clip); // a wrong name fails here, not in a later update
    this.clip = clip;
    this.time = 0;
  }

  /**
   * Moves the clock on, and the feet by the way that it has gone over its ground. Placing it is the
   * game's job. Says whether a foot has come down.
   * @param {number} elapsed
   */
  update(elapsed, dx = 0, dy = 0) {
    const clip = this.clip === undefined ? undefined : this.#currentPack().clip(this.clip);
    this.time = finite(this.time) + finite(elapsed);
    if (clip && !clip.loop && this.time > clip.duration) this.play();
    return C.rig_walk(this.pack.handle, this.#describe(), dx, dy, elapsed) !== 0;
  }

  /**
   * Puts it where an actor is, with each foot on the ground under it.
   * @param {import("./world.js").World} world
   * @param {import("./world.js").Actor} actor
   * @param {number} reach How far a foot may be lowered.
   */
  stand(world, actor, reach) {
    const body = world.bodies([actor]); // first, since it refuses an actor that is at no place
    Object.assign(this, { x: actor.x, y: actor.y });
    C.rig_stand_figure(scratch, world.handle, body, this.pack.handle, this.#describe(), reach);
  }

  /**
   * Poses it from its fields, and gives what to draw, back to front.
   * @param {boolean} [shadows] The shapes that only cast shadows, instead.
   */
  quads(shadows = false) {
    const { handle, names } = this.pack;
    const bones = this.#bones.reserve(names.bone.length * MATRIX_BYTES);
    return readQuads(C.web_draw(handle, 0, this.#describe(), bones, Number(shadows)));
  }
}
