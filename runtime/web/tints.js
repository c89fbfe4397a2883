// Tints a picture on the side, for what cannot tint as it draws. It only composites, and reads no
// pixel back: that is slow, and forbidden on a page that was opened from disk.

/** @typedef {ImageBitmap | HTMLImageElement} Page */

// Each lays the picture over itself. After these, even a faint pixel is opaque in its own colour.
const DOUBLINGS = 7;

const BLACK = new Float32Array(3);

/**
 * How to get texel · light + (1 − texel) · dark in one channel: fills, each by its operation.
 * @type {[GlobalCompositeOperation, (light: number, dark: number) => number][]}
 */
const FILLS = [
  ["difference", (light, dark) => Number(light < dark)],
  ["multiply", (light, dark) => Math.abs(light - dark)],
  ["lighter", (light, dark) => Math.min(light, dark)],
];

/** A tinted copy of a picture. */
export class Tinted {
  canvas = new OffscreenCanvas(1, 1);
  /** @type {object | undefined} */
  #picture;
  #colours = "";

  /**
   * Says whether the copy had to change.
   * @param {Page} page
   * @param {import("./pack.js").Picture} picture
   * @param {Float32Array} colour Its alpha is left out.
   * @param {Float32Array} dark
   */
  update(page, picture, colour, dark = BLACK) {
    const colours = [colour.subarray(0, 3), dark].join();
    if (picture === this.#picture && colours === this.#colours) return false;
    [this.#picture, this.#colours] = [picture, colours];
    const { x, y, width, height } = picture;
    const canvas = Object.assign(this.canvas, { width, height });
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.globalCompositeOperation = "source-over";
    context.drawImage(page, -x, -y);
    for (let count = 0; count < DOUBLINGS; count++) context.drawImage(canvas, 0, 0);
    for (const [operation, shareOf] of FILLS) {
      const shares = [0, 1, 2].map(
        (channel) => `${100 * shareOf(colour[channel], dark[channel])}%`,
      );
      context.globalCompositeOperation = operation;
      context.fillStyle = `rgb(${shares.join(" ")})`;
      context.fillRect(0, 0, width, height);
    }
    context.globalCompositeOperation = "destination-in";
    context.drawImage(page, -x, -y);
    return true;
  }
}
