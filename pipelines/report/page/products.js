// Loads what the targets wrote. It comes by script tags, which work from disk as well.
"use strict";

/** @type {WeakMap<object, unknown>} */
const received = new WeakMap();

/**
 * Every data file is one call of this.
 * @param {unknown} value
 */
function receive(value) {
  if (document.currentScript) received.set(document.currentScript, value);
}

/**
 * @param {string} src
 * @returns {Promise<any>} undefined if there is no such file
 */
function loadScript(src) {
  return new Promise((resolve) => {
    const script = dom.make("script", { src });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(received.get(script));
    };
    document.head.append(script);
  });
}

/**
 * @param {string} src
 * @param {HTMLImageElement} [old] kept, if it has that address
 * @returns {HTMLImageElement | Promise<HTMLImageElement>}
 */
function loadImage(src, old) {
  if (old?.naturalWidth && old.getAttribute("src") === src) return old;
  const image = dom.make("img", { src });
  return new Promise((resolve) => (image.onload = image.onerror = () => resolve(image)));
}

/** @param {Outline} outline @param {(HTMLImageElement | Promise<HTMLImageElement>)[]} pages */
async function openRig(outline, pages) {
  const HEXADECIMAL = 16;
  const bytes = new Uint8Array(outline.tables.length / 2).map((_, index) =>
    parseInt(outline.tables.slice(2 * index, 2 * index + 2), HEXADECIMAL),
  );
  return new Rig(outline, await rigpack.open(bytes), await Promise.all(pages));
}

/** @param {Product} product @param {Product} [old] */
async function loadRig({ stem, digest }, old) {
  if (!digest || digest === old?.digest) return digest ? (old?.checked ?? old)?.rig : undefined;
  /** @type {Outline | undefined} */
  const outline = await loadScript(`${stem}-pack.js?${digest}`);
  if (!outline) return undefined;
  const pages = outline.pages.map((page, index) =>
    loadImage(`${stem}-page-${index}.png?${page.hash}`, old?.rig?.pages[index]),
  );
  return openRig(outline, pages);
}

/**
 * A target's products, still without their rigs. One that failed or has no report has none.
 * @param {string} folder
 */
async function loadTarget(folder) {
  /** @type {Product[]} */
  const products = [];
  for (;;) {
    const stem = `${folder}/${products.length + 1}`;
    const entry = await loadScript(`${stem}.js?${Date.now()}`);
    if (!entry) return products;
    products.push({ ...entry, stem });
    if (entry.is_last) return products;
  }
}

async function loadProducts() {
  const folders = document.body.dataset.folders?.split(" ").filter(Boolean) ?? [];
  return (await Promise.all(folders.map(loadTarget))).flat();
}

/** @type {Map<string, HTMLImageElement>} by address, less the hash */
const pictures = new Map();

/**
 * Draws one of the report's pictures. One that has yet to load asks for the view to be drawn again.
 * @param {Pen} pen @param {string} src @param {Point} size if not its own @param {Matrix} view
 */
function drawPicture(pen, src, size, [scale, , , , x, y]) {
  const [path] = src.split("?");
  if (pictures.get(path)?.getAttribute("src") !== src)
    pictures.set(path, dom.make("img", { src, onload: draw }));
  const image = pictures.get(path);
  if (!image?.naturalWidth) return;
  const [width = image.naturalWidth, height = image.naturalHeight] = size;
  pen.imageSmoothingEnabled = scale * width < 2 * image.naturalWidth;
  pen.drawImage(image, x, y, scale * width, scale * height);
}
