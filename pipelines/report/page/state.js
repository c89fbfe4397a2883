// What the viewer has chosen. Choices are names, so that they outlast a new build.
"use strict";

const state = {
  /** @type {Product[]} */
  products: [],
  /** @type {Product | undefined} */
  product: undefined,
  /** @type {Summary | undefined} the last build, if a server tells of it */
  build: undefined,
  /** @type {Summary | undefined} a failed build that the viewer has seen enough of */
  dismissed: undefined,
  connected: false,
  view: "player",
  /** @type {string | undefined} none is the rest pose */
  clip: undefined,
  skin: "",
  variant: "",
  /** @type {Set<string>} bones */
  off: new Set(),
  switches: new Set(["ground", "skins", "reference"]),
  time: 0,
  playing: !matchMedia("(prefers-reduced-motion)").matches,
  /** Frames a second; 0 shows every frame. */
  rate: 0,
  /** @type {MeasureName} */
  measure: "change",
  background: "",
  /** @type {"light" | "dark" | undefined} none follows the system */
  theme: undefined,
  /** @type {"place" | "boxes"} what a drag on frames does */
  tool: "place",
  /** The name of the box that the tool draws. */
  box: "hit",
  /** @type {Turn | undefined} a bone that has been dragged */
  turned: undefined,
  /** @type {Point | undefined} where on the stage the anchor is being held */
  held: undefined,
  /** @type {{ sheet: string, cells: number[] } | undefined} cells that wait for a name */
  marked: undefined,
  /** @type {string | undefined} the id of a field that is to get the focus */
  focus: undefined,
};

/** @param {Product} product */
const hasBones = (product) => product.rig && !product.rig.isFlipbook;

/** @type {Switch[]} */
const OVERLAYS = [
  { name: "skeleton", label: "Skeleton", key: "s", applies: hasBones },
  { name: "pivots", label: "Pivots", key: "p", applies: hasBones },
  { name: "boxes", label: "Boxes", key: "b" },
  { name: "ground", label: "Ground", key: "g" },
  { name: "onion", label: "Onion skin", key: "o" },
  { name: "reference", label: "Reference", key: "r", applies: ({ details }) => details.sprites },
  { name: "ghost", label: "Uncorrected", key: "u", applies: ({ details }) => details.sprites },
  { name: "skins", label: "All skins", key: "a", applies: ({ rig }) => rig?.outline.skins[1] },
];

const TOOLS = /** @type {const} */ ([
  { tool: "place", label: "Place", key: "1" },
  { tool: "boxes", label: "Hitboxes", key: "2" },
]);

/** @type {Switch[]} */
const PLAYBACK = [
  { name: "half", label: "Half speed", key: "h" },
  { name: "tour", label: "All clips", key: "t" },
];

/** @param {Partial<typeof state>} changes any of which drops a trial pose */
function changeUnseen(changes) {
  if (state.turned) toast.hide();
  Object.assign(state, { turned: undefined }, changes);
}

/**
 * Changes the state, and brings the page up to date.
 * @param {Partial<typeof state>} changes
 */
function change(changes) {
  changeUnseen(changes);
  render();
}

/** @param {Set<string>} set @param {string} name */
function toggle(set, name) {
  if (!set.delete(name)) set.add(name);
  change({});
}

/** The player's view of the state. */
class Scene {
  /** @param {Product} product @param {Rig} rig */
  constructor(product, rig) {
    const { skins, faces, variants } = rig.outline;
    const variant = variants.find(({ name }) => name === state.variant);
    const skin = [state.skin, faces[0]?.right, rig.dressed]
      .map((wanted) => skins.findIndex(({ name }) => name === wanted))
      .find((index) => index >= 0);
    this.product = product;
    this.rig = rig;
    this.clip = rig.clips.find(({ name }) => name === state.clip) ?? rig.clips[0];
    this.frame = this.clip.frameAt(this.#heldTime());
    this.skin = skin ?? 0;
    this.variant = variant?.name;
    /** The names of bones. */
    this.off = rig.outline.bones
      .map(({ name }) => name)
      .filter((name) => state.off.has(name) || variant?.off.includes(name));
  }

  static current() {
    return state.product?.rig && new Scene(state.product, state.product.rig);
  }

  /** A lower frame rate has fewer frames, not a longer clip. */
  #heldTime() {
    const { duration } = this.clip;
    if (!state.rate || !duration) return state.time;
    const step = duration / Math.max(Math.round(duration * state.rate), 1);
    return Math.floor(state.time / step + 1e-6) * step;
  }

  /** @param {string} name of a switch */
  shows(name) {
    const applies = OVERLAYS.find((overlay) => overlay.name === name)?.applies;
    return state.switches.has(name) && Boolean(!applies || applies(this.product));
  }

  /** The skins on the stage. Characters with several sides all show the chosen skin's side. */
  get cast() {
    const { skins, faces } = this.rig.outline;
    const names = skins.map(({ name }) => name);
    if (!this.shows("skins")) return [this.skin];
    if (faces.length === 0) return [...names.keys()];
    const chosen = faces.flatMap(Object.entries).find(([, name]) => name === names[this.skin]);
    const sides = faces.map((face) => face[chosen?.[0] ?? "right"] ?? Object.values(face)[0]);
    return sides.map((name) => Math.max(names.indexOf(name), 0));
  }

  pose(skin = this.skin, frame = this.frame, turned = state.turned) {
    const overrides = turned && frame === this.frame ? [this.#override(turned)] : [];
    return this.rig.pose(this.clip, frame, { skin, off: this.off, overrides });
  }

  /**
   * @param {Turn} turned
   * @returns {Override}
   */
  #override({ bone, radians }) {
    const { name } = this.rig.outline.bones[bone];
    return { bone: name, property: "rotation", value: (radians * 180) / Math.PI, add: true };
  }

  /** What the checks measured of this clip, in the nearest variant and skin that they looked at. */
  get measures() {
    const takes = this.product.details.verify?.filter(({ clip }) => clip === this.clip.name) ?? [];
    const alike = takes.filter(({ variant }) => variant === this.variant);
    const { name } = this.rig.outline.skins[this.skin];
    return alike.find(({ skin }) => skin === name) ?? alike.at(0) ?? takes.at(0);
  }

  /** From where the build has the figure to where the viewer has put it. */
  get shift() {
    return this.sprite ? placementOf(this.sprite).shift : matrix.place(1, [0, 0]);
  }

  /** What alignment found out about this clip, if it is made of frames. */
  get sprite() {
    const { name } = this.clip;
    const animations = this.product.details.sprites?.animations ?? {};
    return name !== undefined && Object.hasOwn(animations, name) ? animations[name] : undefined;
  }
}
