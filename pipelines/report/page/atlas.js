// The view of the atlas pages.
"use strict";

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
