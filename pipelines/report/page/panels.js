// The lists and pickers around the stage.
"use strict";

/** @param {Switch[]} switches @param {Product} product */
function switchButtons(switches, product) {
  return switches
    .filter(({ applies }) => !applies || applies(product))
    .map(({ name, label, key }) => {
      const button = dom.button(
        state.switches.has(name),
        () => toggle(state.switches, name),
        label,
      );
      return Object.assign(button, { title: `${label} (${key.toUpperCase()})` });
    });
}

/** @param {Scene} scene @param {Clip} clip */
function clipRow(scene, clip) {
  const worst = bySeverity(findingsOf(scene.product, clip.name)).at(0);
  const length = `${clip.outline.loop ? "↻ " : ""}${clip.duration.toFixed(2)} s`;
  const row = dom.button(
    clip === scene.clip,
    () => change({ clip: clip.name, time: 0 }),
    dom.text(clip.name ?? "Rest pose"),
    dom.text("", worst ? `dot ${worst.severity}` : ""),
    dom.text(clip.name === undefined ? "" : length, "quiet"),
  );
  return Object.assign(row, { className: "row", title: clip.name ?? "" });
}

/**
 * Bones as a tree, with how far each swings in this clip.
 * @param {Scene} scene
 */
function boneRows(scene) {
  const [{ rig, product, clip }, { off }] = [scene, scene.pose()];
  const [INDENT, DEEPEST] = [10, 10];
  const take = product.details.verify?.find((each) => each.clip === clip.name && each.swings);
  const swings = new Map(take?.swings?.map(({ bone, degrees }) => [bone, degrees]));
  const children = Map.groupBy(rig.parents.keys(), (bone) => rig.parents[bone]);

  /** @type {(bone: number, depth: number) => HTMLElement[]} */
  function branch(bone, depth) {
    const { name } = rig.outline.bones[bone];
    const swing = swings.get(name) ?? 0;
    const row = dom.make(
      "button",
      { className: "row", role: "switch", ariaChecked: String(!off[bone]) },
      dom.text(name),
      dom.text(swing >= 0.5 ? `${Math.round(swing)}°` : "", "quiet"),
    );
    row.onclick = () => toggle(state.off, name);
    row.style.paddingLeft = `${8 + INDENT * Math.min(depth, DEEPEST)}px`;
    return [row, ...(children.get(bone) ?? []).flatMap((child) => branch(child, depth + 1))];
  }
  return (children.get(-1) ?? []).flatMap((root) => branch(root, 0));
}

/** @param {Scene} scene */
function toolButtons({ sprite }) {
  const buttons = TOOLS.map(({ tool, label, key }) => {
    const button = dom.button(state.tool === tool, () => change({ tool }), label);
    return Object.assign(button, { title: `${label} (${key})` });
  });
  return sprite ? [dom.make("span", { className: "tools" }, ...buttons)] : [];
}

/** @param {Scene} scene */
function renderPanels(scene) {
  const { rig, product } = scene;
  const skins = rig.outline.skins.map(({ name }) => name);
  const variants = ["", ...rig.outline.variants.map(({ name }) => name)];
  const clips = rig.clips.slice(rig.isFlipbook ? 1 : 0).map((clip) => clipRow(scene, clip));
  dom.fill("clips", clips);
  dom.fill("overlays", [...toolButtons(scene), ...switchButtons(OVERLAYS, product)]);
  dom.fill("transport", switchButtons(PLAYBACK, product));
  dom.choices("skin", skins, scene.skin, (index) => change({ skin: skins[index] }));
  dom.choices(
    "variant",
    variants.with(0, "Whole"),
    variants.indexOf(scene.variant ?? ""),
    (index) => change({ variant: variants[index] }),
  );
  const { sprite } = scene;
  const bones = () => [dom.make("h2", {}, "Bones"), ...boneRows(scene)];
  dom.fill("inspector", sprite ? clipFields(scene, sprite) : bones());
  showInList(dom.get("clips"));
}

/** Scrolls a list, and nothing around it, to its chosen row. @param {HTMLElement} list */
function showInList(list) {
  const row = list.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const box = list.getBoundingClientRect();
  if (!row) return;
  list.scrollTop += Math.min(row.top - box.top, 0) + Math.max(row.bottom - box.bottom, 0);
  list.scrollLeft += Math.min(row.left - box.left, 0) + Math.max(row.right - box.right, 0);
}
