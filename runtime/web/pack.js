import { Character } from "./character.js";
import { Figure } from "./figure.js";
import {
  C,
  bytesAt,
  download,
  floatsAt,
  integersAt,
  own,
  scratch,
  start,
  textAt,
} from "./native.js";
import { open } from "./open.js";

/** @typedef {"bone" | "slot" | "clip" | "skin" | "variant" | "mark" | "image" | "page" | "tool" | "mesh" | "state" | "parameter"} Kind */

/** In the order of `rig_kind`. @type {Kind[]} */
const KINDS = [
  "bone",
  "slot",
  "clip",
  "skin",
  "variant",
  "mark",
  "image",
  "page",
  "tool",
  "mesh",
  "state",
  "parameter",
];

const MOST_SKINS = 30; // RIG_OUTFIT_LIMIT

/**
 * @typedef {object} Clip
 * @property {string} name
 * @property {number} duration
 * @property {boolean} loop
 * @property {number} stride The distance that one cycle covers, or 0.
 * @property {number} handle
 */

/** What stands in for a clip that a newer build has lost. @type {Clip} */
const REST = { name: "", duration: 0, loop: false, stride: 0, handle: 0 };

/**
 * A picture lies at x, y on its page. It was trimmed from a larger one, in which it lay at left, top.
 * @typedef {Record<"page" | "x" | "y" | "width" | "height" | "left" | "top", number>} Picture
 */

/** @type {<T>(count: number, read: (index: number) => T) => T[]} */
const list = (count, read) => Array.from({ length: count }, (_, index) => read(index));

/** An open pack. Its memory goes when it is collected. */
export class Pack {
  /** @type {Record<string, Map<string, number>>} */
  #indices = {};
  /** @type {Map<number, string>} */
  #clipNames;

  /**
   * Use `load`.
   * @param {{ handle: number, plain: number }} opened
   */
  constructor({ handle, plain }) {
    own(this, plain);
    this.handle = own(this, handle);

    C.rig_about(scratch, handle);
    const [name, , pixelArt] = integersAt(scratch);
    const [, , , x, y, shadowWidth, height] = floatsAt(scratch);
    this.name = textAt(name);
    this.pixelArt = pixelArt !== 0;
    /** Where a drop shadow goes. */
    this.ground = { x, y, width: shadowWidth };
    this.height = height;

    this.names = /** @type {Record<Kind, string[]>} */ ({});
    KINDS.forEach((kind, code) => {
      this.names[kind] = list(C.rig_count(handle, code), (index) =>
        textAt(C.rig_name(handle, code, index)),
      );
      const entries = this.names[kind].map((name, index) => /** @type {const} */ ([name, index]));
      this.#indices[kind] = new Map(entries.reverse()); // of namesakes, the first
    });
    this.clips = list(this.names.clip.length, (index) => this.#readClip(index));
    this.#clipNames = new Map(this.clips.map(({ handle, name }) => [handle, name]));
    this.pictures = list(this.names.image.length, (index) => this.#readPicture(index));
  }

  /** @type {(index: number) => Clip} */
  #readClip(index) {
    const handle = C.rig_clip_at(this.handle, index);
    C.rig_about_clip(scratch, this.handle, handle);
    const [, duration, , , , stride] = floatsAt(scratch);
    const [, , loop] = integersAt(scratch);
    return { name: this.names.clip[index], duration, loop: loop !== 0, stride, handle };
  }

  /** @type {(index: number) => Picture} */
  #readPicture(index) {
    C.rig_image(scratch, this.handle, index);
    const [page, x, y, width, height, left, top] = integersAt(scratch);
    return { page, x, y, width, height, left, top };
  }

  /** The texture pages, as PNG files with straight alpha. */
  pages() {
    return list(this.names.page.length, (index) => {
      C.rig_page(scratch, this.handle, index);
      const [png, size] = integersAt(scratch);
      return new Blob([bytesAt(png, size)], { type: "image/png" });
    });
  }

  /**
   * A running game goes on using the names that it knows, so those stay good in a newer build.
   * Characters call this when they find that their pack has been replaced.
   * @param {Pack} older
   */
  inherit(older) {
    if (older === this) return;
    KINDS.forEach((kind, code) => {
      const known = this.#indices[kind];
      for (const [name, index] of kind === "image" ? [] : older.#indices[kind]) {
        if (!known.has(name))
          known.set(name, C.rig_find_successor(this.handle, code, older.handle, index));
      }
    });
  }

  /**
   * A name that the pack never had is an error; one that only an older build had gives -1.
   * @param {Kind} kind
   * @param {string} name
   */
  index(kind, name) {
    const index = this.#indices[kind].get(name);
    if (index !== undefined) return index;
    throw new Error(
      `${this.name} has no ${kind} "${name}"; it has ${this.names[kind].join(", ") || "none"}`,
    );
  }

  /** @param {string} name */
  clip(name) {
    return this.clips[this.index("clip", name)] ?? REST;
  }

  /** @param {string} [name] */
  clipHandle(name) {
    return name === undefined ? 0 : this.clip(name).handle;
  }

  /** @param {number} handle */
  clipName(handle) {
    return this.#clipNames.get(handle);
  }

  /**
   * @param {string | string[] | undefined} skin
   * @param {number} outfit A `rig_outfit`, which holds several.
   */
  skinHandle(skin, outfit) {
    const worn = [skin ?? []]
      .flat()
      .map((name) => C.rig_skin_at(this.handle, this.index("skin", name)));
    if (worn.length <= 1) return worn[0] ?? 0;
    if (worn.length > MOST_SKINS)
      throw new Error(`at most ${MOST_SKINS} skins can be worn at once`);
    integersAt(scratch).set(worn);
    return C.rig_wear_skins(this.handle, outfit, scratch, worn.length);
  }

  /** @param {import("./description.js").Description} [fields] */
  character(fields = {}) {
    return new Character(this, fields);
  }

  /** @param {import("./figure.js").FigureFields} [fields] */
  figure(fields = {}) {
    return new Figure(this, fields);
  }
}

/**
 * Opens a pack, from its address or its bytes.
 * @param {string | URL | ArrayBuffer | Uint8Array} source
 */
export async function load(source) {
  if (typeof source !== "string" && !(source instanceof URL)) {
    // A copy, since the caller is free to change the bytes while they are being inflated.
    const file = new Uint8Array(source).slice();
    await start();
    return new Pack(await open(file));
  }
  try {
    const [file] = await Promise.all([download(source), start()]);
    return new Pack(await open(new Uint8Array(file)));
  } catch (cause) {
    throw new Error(`${source}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
