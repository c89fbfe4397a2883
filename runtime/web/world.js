// Ground contact, in pixels. rigground.h and docs/ground.md give the rules.
import { code } from "./description.js";
import { Block, C, WORD, bytesAt, floatsAt, integersAt, scratch, start } from "./native.js";

// From rigground.h. Places and sizes are in words; glue.c asserts them all.
const UNIT = 4096;
const RANGE = 2 ** 30;
const BOARD = { normal: 1, scaffold: 2 };
const KINDS = ["block", "barricade", "board"]; // from 1; 0 is air
const WORLD_SIZE = 11;
const OBSTACLE = { box: 1, size: 14 };
const ACTOR = { kind: 6, obstacle: 7, blocked: 12, crushed: 13, size: 14 };

const OUT_OF_RANGE = `the world ends ${RANGE / UNIT} pixels from 0`;

/**
 * @typedef {object} Obstacle
 * @property {"block" | "barricade" | "board"} kind
 * @property {number} x The left edge; `moveObstacle` keeps it and `y` up to date.
 * @property {number} y The top edge.
 * @property {number} width
 * @property {number} height
 * @property {number[]} [heights] Of its surface, above the bottom of its box; see `refresh`.
 * @property {boolean} [stepped]
 * @property {number} [open] As in `rig_obstacle`, and so are `facing` and `mask`.
 * @property {number} [facing]
 * @property {number} [mask]
 */

/**
 * @typedef {object} Actor
 * @property {number} x The middle of the bottom of its box, where a character's origin goes.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} [step] How far it steps up and down.
 * @property {boolean} [dropping] Set, it falls through normal boards.
 * @property {Obstacle | true} [ground] What it stands on; true for a tile.
 * @property {number} [blocked] Its sides that were stopped: 1 left, 2 right, 4 top and 8 bottom.
 * @property {boolean} [crushed]
 */

/**
 * @typedef {object} WorldOptions
 * @property {Obstacle[]} [obstacles]
 * @property {Actor[]} [actors] Those that moving obstacles push and carry.
 * @property {{ size: number, rows: string[] }} [tiles] From 0, 0; "#" is solid.
 */

/** @param {number} pixels */
function units(pixels) {
  if (!(Math.abs(pixels) * UNIT <= RANGE)) throw new RangeError(OUT_OF_RANGE);
  return Math.round(pixels * UNIT);
}

export class World {
  /** The `rig_world`, then its obstacles, then its cells. */
  #memory = new Block();
  /** The actors that a call works on. */
  #cargo = new Block();
  /** @type {Map<Obstacle, { index: number, heights: Block }>} */
  #shapes = new Map();
  /** The `rig_actor` of each, which remembers what it stands on. @type {WeakMap<Actor, Int32Array>} */
  #bodies = new WeakMap();

  /**
   * Use `createWorld`.
   * @param {WorldOptions} options
   */
  constructor({ obstacles = [], actors = [], tiles = { size: 0, rows: [] } }) {
    this.obstacles = obstacles;
    this.actors = actors;
    const { rows } = tiles;
    const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const size = (WORLD_SIZE + obstacles.length * OBSTACLE.size) * WORD + columns * rows.length;
    this.handle = this.#memory.reserve(size);
    bytesAt(this.handle, size).fill(0);

    const cells = this.#obstacleAt(obstacles.length);
    rows.forEach((row, y) => {
      bytesAt(cells + y * columns).set(row.split("").map((cell) => Number(cell === "#")));
    });
    const first = [0, 0, units(tiles.size), units(tiles.size)];
    const grid = [cells, columns, rows.length, ...first, 0, 0];
    integersAt(this.handle).set([...grid, this.#obstacleAt(0), obstacles.length]);
    obstacles.forEach((obstacle, index) => {
      this.#shapes.set(obstacle, { index, heights: new Block() });
      this.refresh(obstacle);
    });
  }

  /** @param {number} index */
  #obstacleAt(index) {
    return this.handle + (WORLD_SIZE + index * OBSTACLE.size) * WORD;
  }

  /** @param {Obstacle} obstacle */
  #shapeOf(obstacle) {
    const shape = this.#shapes.get(obstacle);
    if (shape) return shape;
    throw new Error("this world was not made with that obstacle; make a new world to add one");
  }

  /**
   * Takes up a change to an obstacle's fields, such as new heights.
   * @param {Obstacle} obstacle
   */
  refresh(obstacle) {
    const shape = this.#shapeOf(obstacle);
    const { x, y, width, height, open = 0, facing = 0, mask = 0, stepped = false } = obstacle;
    const kind = 1 + code(KINDS, obstacle.kind, "an obstacle's kind");
    const box = [x, y, width, height].map(units);
    const heights = (obstacle.heights ?? []).map(units);
    const surface = [shape.heights.reserve(heights.length * WORD), heights.length, Number(stepped)];
    integersAt(shape.heights.pointer).set(heights);
    integersAt(this.#obstacleAt(shape.index)).set([kind, ...box, open, facing, mask, ...surface]);
  }

  /**
   * Gives actors as an array of `rig_actor`, which is good until the next call.
   * @param {Actor[]} actors
   */
  bodies(actors) {
    const pointer = this.#cargo.reserve(actors.length * ACTOR.size * WORD);
    actors.forEach((actor, index) => {
      const body = integersAt(pointer + index * ACTOR.size * WORD, ACTOR.size).fill(0);
      body.set(this.#bodies.get(actor) ?? []);
      const [x, y, width, height] = [actor.x, actor.y, actor.width, actor.height].map(units);
      const ignored = BOARD.scaffold | (actor.dropping ? BOARD.normal : 0);
      body.set([x - (width >> 1), y - height, width, height, units(actor.step ?? 0), ignored]);
    });
    return pointer;
  }

  /** @param {Actor[]} actors */
  #readBack(actors) {
    actors.forEach((actor, index) => {
      const body = integersAt(this.#cargo.pointer + index * ACTOR.size * WORD, ACTOR.size).slice();
      this.#bodies.set(actor, body);
      const [left, top, width, height] = body;
      actor.x = (left + (width >> 1)) / UNIT;
      actor.y = (top + height) / UNIT;
      actor.ground = body[ACTOR.kind] ? (this.obstacles[body[ACTOR.obstacle]] ?? true) : undefined;
      actor.blocked = body[ACTOR.blocked];
      actor.crushed = body[ACTOR.crushed] !== 0;
    });
  }

  /**
   * Moves an actor as far as the world allows.
   * @type {(actor: Actor, dx: number, dy: number) => void}
   */
  move(actor, dx, dy) {
    if (!C.rig_move_actor(this.handle, this.bodies([actor]), units(dx), units(dy)))
      throw new RangeError(`an actor needs a size, and ${OUT_OF_RANGE}`);
    this.#readBack([actor]);
  }

  /**
   * Moves an obstacle by whole pixels, with the actors that it carries or pushes.
   * @type {(obstacle: Obstacle, dx: number, dy: number) => void}
   */
  moveObstacle(obstacle, dx, dy) {
    const { handle, actors } = this;
    const { index } = this.#shapeOf(obstacle);
    const cargo = this.bodies(actors);
    if (!C.rig_move_obstacle(handle, index, units(dx), units(dy), cargo, actors.length))
      throw new RangeError(`an obstacle needs a size, and ${OUT_OF_RANGE}`);
    const [x, y] = integersAt(this.#obstacleAt(index) + OBSTACLE.box * WORD);
    Object.assign(obstacle, { x: x / UNIT, y: y / UNIT });
    this.#readBack(actors);
  }

  /**
   * How far to lower the hips, and how far down the ground is under two feet.
   * @param {Actor} actor
   * @param {number} first A foot's distance from the middle of the actor.
   * @param {number} second
   * @param {number} reach How far a foot may be lowered.
   */
  stand(actor, first, second, reach) {
    const body = this.bodies([actor]);
    const stance = scratch + 2 * WORD;
    floatsAt(scratch).set([first, second]);
    C.rig_stand(stance, this.handle, body, scratch, reach);
    const [sink, ...feet] = floatsAt(stance, 3);
    const [, , , narrow] = integersAt(stance);
    return { sink, feet, narrow: narrow !== 0 };
  }
}

/** @param {WorldOptions} [options] */
export async function createWorld(options = {}) {
  await start();
  return new World(options);
}
