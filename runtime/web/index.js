// Rig packs on the web. See docs/web.md.
export { canvasRenderer } from "./canvas.js";
export { Character } from "./character.js";
export { Figure } from "./figure.js";
export { start } from "./native.js";
export { Pack, load } from "./pack.js";
export { World, createWorld } from "./world.js";

/** @typedef {import("./quads.js").Quad} Quad */
/** @typedef {import("./quads.js").Mesh} Mesh */
/** @typedef {import("./description.js").Description} Description */
/** @typedef {import("./description.js").Layer} Layer */
/** @typedef {import("./player.js").ClipEvent} ClipEvent */
/** @typedef {import("./world.js").Actor} Actor */
/** @typedef {import("./world.js").Obstacle} Obstacle */
