// The views that hold still: atlas pages, and the ownership map of a cut.
"use strict";

/** @type {(title: string, remark: string, ...content: Node[]) => HTMLElement} */
function card(title, remark, ...content) {
  const heading = dom.make("h2", {}, title, dom.text(remark, "quiet"));
  return dom.make("div", { className: "card" }, heading, ...content);
}

/**
 * A picture that is enlarged if it is small, and tells which of its pixels the pointer is on.
 * @param {string} src @param {string} alt
 */
function sheetPicture(src, alt) {
  const WANTED_SIDE = 480;
  const image = dom.make("img", { src, alt, className: "checked" });
  image.onload = () => {
    const zoom = Math.floor(WANTED_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    if (zoom < 2) return;
    image.width = zoom * image.naturalWidth;
    image.classList.add("pixels");
  };
  const pixelAt = (/** @type {MouseEvent} */ { offsetX, offsetY }) => [
    (offsetX * image.naturalWidth) / image.clientWidth,
    (offsetY * image.naturalHeight) / image.clientHeight,
  ];
  return { image, pixelAt };
}

/** @param {Rig} rig */
function atlasCards({ outline, pages }) {
  return outline.pages.map(({ width, height, bytes }, page) => {
    const cutouts = outline.images.filter((cutout) => cutout.page === page);
    const { image, pixelAt } = sheetPicture(pages[page].src, `Page ${page}`);
    image.onpointermove = (event) => {
      const [u, v] = pixelAt(event);
      const under = cutouts.find(
        ({ x, y, width, height }) => u >= x && u < x + width && v >= y && v < y + height,
      );
      image.title = under ? `${under.name}, ${under.width} × ${under.height}` : "";
    };
    const facts = [
      `${width} × ${height}`,
      words.count(cutouts.length, "image"),
      `${words.size(bytes)} on disk`,
      `${words.size(4 * width * height)} as a texture`,
    ];
    return card(`Page ${page}`, facts.join(" · "), image);
  });
}

/** @param {CutPart} part */
function partRow({ name, bone, tint, pixels, overlap }) {
  const swatch = dom.text("", "dot");
  swatch.style.color = tint;
  const facts = [`on ${bone}`, `${pixels} px`, `overlap ${words.number(overlap, 1)}`];
  const cells = facts.map((fact) => dom.make("td", { className: "quiet" }, fact));
  return dom.make("tr", {}, dom.make("td", {}, swatch, name), ...cells);
}

/** @param {{ picture: string, parts: CutPart[] }} cut */
function cutCards({ picture, parts }) {
  const { image, pixelAt } = sheetPicture(picture, "Which part owns each pixel");
  image.onclick = (event) => copyPlace(pixelAt(event));
  return [
    card("Ownership", "Click to copy a joint's position", image),
    card("Parts", "Back to front", dom.make("table", {}, ...parts.map(partRow))),
  ];
}
