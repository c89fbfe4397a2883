// Shows characters in PixiJS 8, as a container of sprites and meshes. It is also an example of a
// renderer.
import {
  Color,
  ImageSource,
  Matrix,
  Mesh,
  MeshGeometry,
  Rectangle,
  Sprite,
  Texture,
} from "pixi.js";
import { Tinted } from "./tints.js";

/** @typedef {import("./quads.js").Quad} Quad */
/** @typedef {import("pixi.js").Container} Container */

/** @type {Record<Quad["blend"], import("pixi.js").BLEND_MODES>} */
const BLEND_MODES = { normal: "normal", additive: "add", multiply: "multiply", screen: "screen" };

const WHITE = 0xffffff;

/** A part that has triangles. PixiJS has no dark tint, so for that it keeps a tinted copy. */
class Part extends Mesh {
  /** @type {Tinted | undefined} */ tinted;
  /** @type {Texture | undefined} */ copy;

  constructor() {
    const geometry = Object.assign(new MeshGeometry({}), { batchMode: "batch" });
    super({ geometry, texture: Texture.EMPTY });
    this.once("destroyed", () => {
      geometry.destroy();
      this.copy?.destroy(true);
    });
  }

  /**
   * Shows the copy, and gives the mesh's uvs on that.
   * @param {Texture} page
   * @param {import("./pack.js").Picture} picture
   * @param {Float32Array} colour
   * @param {import("./quads.js").Mesh} mesh
   */
  showCopy({ source }, picture, colour, { uvs, dark }) {
    const tinted = (this.tinted ??= new Tinted());
    if (tinted.update(source.resource, picture, colour, dark)) {
      const options = { resource: tinted.canvas, scaleMode: source.scaleMode };
      this.copy ??= new Texture({ source: new ImageSource(options) });
      this.copy.source.update();
    }
    this.texture = /** @type {Texture} */ (this.copy);
    this.tint = WHITE;
    return uvs.map((place, index) =>
      index % 2 === 0
        ? (place * source.width - picture.x) / picture.width
        : (place * source.height - picture.y) / picture.height,
    );
  }
}

/**
 * Makes the child at an index one of a kind: the next such that there is, or else a new one.
 * @param {Container} view
 * @param {number} index
 * @param {typeof Part | typeof Sprite} Kind
 */
function childAt(view, index, Kind) {
  const { children } = view;
  if (children[index] instanceof Kind) return children[index];
  const spare = children.find((child, place) => place > index && child instanceof Kind);
  return view.addChildAt(spare ?? new Kind(), index);
}

/**
 * Uploads a pack's pages, and gives a function that makes a container's children show some quads.
 * @param {import("./pack.js").Pack} pack
 * @returns {Promise<(view: Container, quads: Quad[]) => void>}
 */
export async function pixiRenderer(pack) {
  const bitmaps = await Promise.all(pack.pages().map((page) => createImageBitmap(page)));
  const scaleMode = pack.pixelArt ? "nearest" : "linear";
  const pages = bitmaps.map(
    (resource) => new Texture({ source: new ImageSource({ resource, scaleMode }) }),
  );
  const textures = pack.pictures.map(({ page, x, y, width, height }) =>
    page < 0
      ? Texture.EMPTY
      : new Texture({ source: pages[page].source, frame: new Rectangle(x, y, width, height) }),
  );
  const [placement, tint] = [new Matrix(), new Color()];

  /** @type {(sprite: Sprite, quad: Quad) => void} */
  function showSprite(sprite, { image, matrix, corners }) {
    sprite.texture = textures[image];
    sprite.setFromMatrix(
      placement.set(matrix.a, matrix.c, matrix.b, matrix.d, corners[0], corners[1]),
    );
  }

  /** @type {(part: Part, quad: Quad, mesh: import("./quads.js").Mesh) => void} */
  function showMesh(part, { page, image, colour }, mesh) {
    let { uvs } = mesh;
    if (mesh.dark.some(Boolean))
      uvs = part.showCopy(pages[page], pack.pictures[image], colour, mesh);
    else part.texture = pages[page];
    Object.assign(part.geometry, { uvs, positions: mesh.positions, indices: mesh.indices });
  }

  return (view, quads) => {
    const shown = quads.filter(({ mesh }) => mesh?.indices.length !== 0);
    shown.forEach((quad, index) => {
      const child = childAt(view, index, quad.mesh ? Part : Sprite);
      child.tint = tint.setValue(quad.colour.subarray(0, 3)).toNumber();
      child.alpha = quad.colour[3];
      child.blendMode = BLEND_MODES[quad.blend];
      if (quad.mesh) showMesh(/** @type {Part} */ (child), quad, quad.mesh);
      else showSprite(/** @type {Sprite} */ (child), quad);
    });
    view.children.forEach((child, index) => (child.visible = index < shown.length));
  };
}
