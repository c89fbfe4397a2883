// Shows characters in PixiJS 8, as a container of sprites. It is also an example of a renderer.
import { Color, ImageSource, Matrix, Rectangle, Sprite, Texture } from "pixi.js";

/** @type {Record<import("./quads.js").Quad["blend"], import("pixi.js").BLEND_MODES>} */
const BLEND_MODES = { normal: "normal", additive: "add", multiply: "multiply", screen: "screen" };

/** @param {import("./pack.js").Pack} pack */
async function loadTextures(pack) {
  const bitmaps = await Promise.all(pack.pages().map((page) => createImageBitmap(page)));
  const scaleMode = pack.pixelArt ? "nearest" : "linear";
  const sources = bitmaps.map((resource) => new ImageSource({ resource, scaleMode }));
  return pack.pictures.map(({ page, x, y, width, height }) =>
    page < 0
      ? Texture.EMPTY
      : new Texture({ source: sources[page], frame: new Rectangle(x, y, width, height) }),
  );
}

/**
 * Uploads a pack's pages, and gives a function that makes a container's children show some quads.
 * @param {import("./pack.js").Pack} pack
 * @returns {Promise<(view: import("pixi.js").Container, quads: import("./quads.js").Quad[]) => void>}
 */
export async function pixiRenderer(pack) {
  const textures = await loadTextures(pack);
  const [placement, tint] = [new Matrix(), new Color()];

  return (view, quads) => {
    while (view.children.length < quads.length) view.addChild(new Sprite());
    /** @type {Sprite[]} */ (view.children).forEach((sprite, index) => {
      sprite.visible = index < quads.length;
      if (!sprite.visible) return;
      const { image, matrix, corners, colour, blend } = quads[index];
      sprite.texture = textures[image];
      sprite.setFromMatrix(
        placement.set(matrix.a, matrix.c, matrix.b, matrix.d, corners[0], corners[1]),
      );
      sprite.tint = tint.setValue(colour.subarray(0, 3)).toNumber();
      sprite.alpha = colour[3];
      sprite.blendMode = BLEND_MODES[blend];
    });
  };
}
