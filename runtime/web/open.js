// Opens a pack's bytes. The platform inflates, which keeps zlib out of the download.
import { C, allocate, bytesAt, textAt } from "./native.js";

// See docs/pack-format.md.
const HEADER_SIZE = 12;
const CHUNK = { encoding: 4, storedSize: 8, size: 12, content: 20 };
const PLAIN = 0;
const RIG_DAMAGED = 4;

// A stream may inflate all that it is handed at once, a thousandfold, so it is handed little.
const FEED_SIZE = 16384;

const failure = () => new Error(textAt(C.web_error()));

/** @param {Uint8Array<ArrayBuffer>} stored */
function feed(stored) {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= stored.length) controller.close();
      else controller.enqueue(stored.subarray(offset, (offset += FEED_SIZE)));
    },
  });
}

/**
 * Whether the stream fills `content` exactly. It is dropped as soon as it gives more.
 * @param {Uint8Array<ArrayBuffer>} stored
 * @param {Uint8Array} content
 */
async function inflate(stored, content) {
  const reader = feed(stored).pipeThrough(new DecompressionStream("deflate")).getReader();
  let filled = 0;
  try {
    for (let piece; !(piece = await reader.read()).done; filled += piece.value.length) {
      if (filled + piece.value.length > content.length)
        return reader.cancel().then(
          () => false,
          () => false,
        );
      content.set(piece.value, filled);
    }
  } catch {
    return false;
  }
  return filled === content.length;
}

/**
 * @param {Uint8Array<ArrayBuffer>} file whose chunks the runtime has found to be in bounds
 * @param {number} plainSize
 */
async function inflatePack(file, plainSize) {
  const plain = new Uint8Array(plainSize);
  const fields = new DataView(plain.buffer);
  plain.set(file.subarray(0, HEADER_SIZE));
  for (let from = HEADER_SIZE, to = HEADER_SIZE; from < file.length;) {
    plain.set(file.subarray(from, (from += CHUNK.content)), to);
    const size = fields.getUint32(to + CHUNK.size, true);
    const stored = file.subarray(from, (from += fields.getUint32(to + CHUNK.storedSize, true)));
    const content = plain.subarray(to + CHUNK.content, to + CHUNK.content + size);
    if (fields.getUint32(to + CHUNK.encoding, true) === PLAIN) {
      content.set(stored);
    } else if (!(await inflate(stored, content))) {
      C.web_fail(RIG_DAMAGED);
      throw failure();
    }
    fields.setUint32(to + CHUNK.encoding, PLAIN, true);
    fields.setUint32(to + CHUNK.storedSize, size, true);
    to += CHUNK.content + size;
  }
  return plain;
}

/** @param {Uint8Array} bytes */
function copyIn(bytes) {
  const pointer = allocate(bytes.length);
  bytesAt(pointer).set(bytes);
  return pointer;
}

/**
 * Gives the `rig_pack *` and the bytes that it points into; the caller frees both.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export async function open(file) {
  const copy = copyIn(file);
  const plainSize = C.web_plain_size(copy, file.length);
  C.free(copy);
  if (!plainSize) throw failure();

  const plain = copyIn(await inflatePack(file, plainSize));
  const handle = C.web_open(plain, plainSize);
  if (!handle) {
    C.free(plain);
    throw failure();
  }
  return { handle, plain };
}
