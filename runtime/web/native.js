// The one WebAssembly instance, and its memory.

/** The exports of rigpack.h and glue.c. @type {Record<string, (...numbers: number[]) => number>} */
export let C;

/** @type {WebAssembly.Memory} */
let memory;

/** @type {Promise<void> | undefined} */
let started;

/** Room for a result that is read at once. */
export let scratch = 0;
export const SCRATCH_SIZE = 8192;

export const WORD = 4;

/** @param {string | URL} address */
export async function download(address) {
  // Node.js does not fetch files. Asking for its module in this way keeps bundlers out of it.
  const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/.test(String(address))) return files.readFile(address);
  const response = await fetch(address);
  if (response.ok) return response.arrayBuffer();
  throw new Error(`the server answered ${response.status}; check the address`);
}

/**
 * Starts the runtime, once. `load` does that by itself; call it first only if your bundler has put
 * rigpack.wasm somewhere else than beside this module.
 * @param {string | URL} address
 * @returns {Promise<void>}
 */
export function start(address = new URL("./rigpack.wasm", import.meta.url)) {
  started ??= instantiate(address).catch((cause) => {
    started = undefined;
    throw new Error(`${address}: ${cause.message}`, { cause });
  });
  return started;
}

/** @param {string | URL} address */
async function instantiate(address) {
  const { exports } = await WebAssembly.instantiate(
    await WebAssembly.compile(await download(address)),
  );
  C = /** @type {any} */ (exports);
  memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  scratch = allocate(SCRATCH_SIZE);
}

/** @param {number} size */
export function allocate(size) {
  const pointer = C.malloc(Math.max(size, 1));
  if (!pointer) throw new RangeError("there is too little memory for the pack");
  return pointer;
}

const collector = new FinalizationRegistry((/** @type {number} */ pointer) => C.free(pointer));

/**
 * Frees a block once its owner has been collected.
 * @param {object} owner
 * @param {number} pointer
 */
export function own(owner, pointer) {
  collector.register(owner, pointer);
  return pointer;
}

/** A block that grows on demand, and does not keep its content when it does. */
export class Block {
  pointer = 0;
  #size = -1;

  /** @param {number} size */
  reserve(size) {
    if (size > this.#size) {
      this.#size = Math.max(size, this.#size * 2);
      this.pointer = own(this, allocate(this.#size));
    }
    return this.pointer;
  }
}

// An allocation may move the memory, so views are made where they are used and never kept.

/** @type {(pointer: number, count?: number) => Uint8Array<ArrayBuffer>} */
export const bytesAt = (pointer, count) => new Uint8Array(memory.buffer, pointer, count);

/** @type {(pointer: number, count?: number) => Int32Array} */
export const integersAt = (pointer, count) => new Int32Array(memory.buffer, pointer, count);

/** @type {(pointer: number, count?: number) => Float32Array} */
export const floatsAt = (pointer, count) => new Float32Array(memory.buffer, pointer, count);

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {number} pointer */
export function textAt(pointer) {
  if (!pointer) return "";
  const bytes = bytesAt(pointer);
  return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
}
