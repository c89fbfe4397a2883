// The web runtime as the report page has it: one script, with its WebAssembly inside.
// @ts-expect-error The bundler gives it as an address.
import wasm from "rigpack.wasm";
import { load, start } from "../../runtime/web/index.js";

export { rendererOfPages } from "../../runtime/web/canvas.js";

/** @param {Uint8Array} bytes */
export async function open(bytes) {
  await start(wasm);
  return load(bytes);
}
