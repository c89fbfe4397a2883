// A pack that the server sends ahead of its build, before it is baked and checked. It stands in for
// the product's own until that build ends, however it ends.
"use strict";

/** @type {Preview | undefined} the newest for the product on the stage; older ones are passed over */
let newestPreview;

/** @param {Preview} preview @param {Summary} [last] the build that the page has heard of last */
function hearPreview(preview, last) {
  const isNext = preview.run === last?.run && preview.build === last.build + 1;
  if (!isNext || !isCurrent(preview.subject)) return;
  newestPreview = preview;
  enqueue(async () => {
    if (preview === newestPreview) await showPreview(preview);
  });
}

/**
 * New pages of the atlas come only with the build. So do the page's own changes, which it already
 * draws over the product that they were made on.
 * @param {Preview} preview
 */
async function showPreview({ subject, value: outline }) {
  const { product } = state;
  const old = product?.rig;
  if (!product || !old || !isCurrent(subject) || choices.pending.length > 0) return;
  if (!areEqual(outline.pages, old.outline.pages)) return;
  const rig = await openRig(outline, old.pages);
  const checked = (product.checked ??= { rig: old, details: product.details });
  const durationIn = (/** @type {Rig} */ { clips }, /** @type {string | undefined} */ name) =>
    clips.find((clip) => clip.name === name)?.duration;
  const verify = checked.details.verify?.filter(
    ({ clip }) => durationIn(rig, clip) === durationIn(checked.rig, clip),
  );
  Object.assign(product, { rig, details: { ...checked.details, verify } });
  change({ clip: clipFor(product, true) });
}

/** @param {Product} product */
function takePreviewBack(product) {
  if (!product.checked) return;
  Object.assign(product, product.checked, { checked: undefined });
  if (product === state.product) changeUnseen({ clip: clipFor(product, true) });
}
