// The panel of a clip of frames: its name, timing, place and events.
"use strict";

/** @param {Scene} scene @param {SpriteClip} sprite @returns {HTMLElement[]} */
function timingFields({ clip }, sprite) {
  /** @type {(option: string, label: string) => (value: unknown) => void} */
  const saving = (option, label) => (value) =>
    choices.save(`${label} of ${clip.name}`, [{ key: ["clips", sprite.key, option], value }]);
  /** @type {(option: string, built: unknown) => any} */
  const shown = (option, built) => choices.value(["clips", sprite.key, option], built);
  const rename = (/** @type {string} */ text) => saving("name", "name")(text || null);
  const { name = "", loop, fps = 0 } = clip.outline;
  return [
    fields.row("Name", fields.text("Name", shown("name", name), rename)),
    fields.row(
      "Rate",
      fields.number("Frames a second", shown("fps", fps), saving("fps", "rate"), { min: "0.01" }),
      dom.text("fps", "quiet"),
      dom.make(
        "label",
        {},
        fields.check("Loop", shown("loop", loop), saving("loop", "loop")),
        "Loop",
      ),
    ),
  ];
}

/** @param {Scene} scene @param {SpriteClip} sprite */
function placementFields({ clip }, sprite) {
  const { anchor, factor } = placementOf(sprite);
  /** @type {(label: string, anchor: Point, factor?: number) => void} */
  const save = (label, ...placement) =>
    choices.save(`${label} of ${clip.name}`, placementChanges(sprite, ...placement));
  const coordinates = ["Anchor x", "Anchor y"].map((label, axis) =>
    fields.number(label, anchor[axis], (at) => save("anchor", anchor.with(axis, at))),
  );
  const resize = (/** @type {number} */ percent) => save("size", anchor, percent / 100);
  const OPTIONS = ["anchor", "anchor_x", "anchor_y", "offset_y", "scale"];
  const unsetting = choices.unsetting(OPTIONS.map((option) => ["clips", sprite.key, option]));
  const reset = fields.action(
    "Reset",
    () => choices.save(`place of ${clip.name} as measured`, unsetting),
    "Go back to the measured anchor and size",
  );
  reset.disabled = unsetting.length === 0;
  const sureness = `${Math.round(100 * sprite.confidence)}% sure: ${sprite.evidence.join(", ")}`;
  const isStated = areEqual(sprite.evidence, ["override"]);
  return [
    fields.row("Anchor", ...coordinates),
    fields.row(
      "Size",
      fields.number("Size", 100 * factor, resize, { min: "1" }),
      dom.text("%", "quiet"),
      reset,
    ),
    dom.make("p", { className: "quiet" }, isStated ? "Placed by you" : sureness),
  ];
}

/** @param {Scene} scene @param {SpriteClip} sprite */
function eventFields({ clip }, sprite) {
  const key = ["clips", sprite.key, "events"];
  const built = [...Map.groupBy(clip.outline.events, ({ name }) => name)];
  const events = choices.values(
    key,
    built.map(([name, list]) => [name, list.map(({ time }) => clip.frameAt(time))]),
  );
  // No frames, and not an unset option, since the art may have an event of that name.
  /** @type {(name: string, value: number[]) => void} */
  const save = (name, value) =>
    choices.save(`event ${name} of ${clip.name}`, [{ key: [...key, name], value }]);

  /** @param {string} name */
  function add(name) {
    const frames = new Set([...(events.get(name) ?? []), Scene.current()?.frame ?? 0]);
    if (name)
      save(
        name,
        [...frames].sort((one, other) => one - other),
      );
  }

  const rows = [...events]
    .filter(([, frames]) => frames.length > 0)
    .map(([name, frames]) =>
      fields.row(
        name,
        fields.spans(`Frames of ${name}`, frames, clip.times.length, (list) => save(name, list)),
        fields.remover(`event ${name}`, () => save(name, [])),
      ),
    );
  const adder = fields.text("New event", "", add, { placeholder: "Add an event on this frame" });
  adder.onfocus = () => state.playing && change({ playing: false });
  return [...rows, fields.line(adder)];
}

/** @param {Scene} scene @param {SpriteClip} sprite */
function clipFields(scene, sprite) {
  const heading = (/** @type {string} */ title) => dom.make("h2", {}, title);
  const isBoxing = state.tool === "boxes";
  return [
    heading("Clip"),
    ...timingFields(scene, sprite),
    heading(isBoxing ? "Hitboxes" : "Place"),
    ...(isBoxing ? boxFields(sprite) : placementFields(scene, sprite)),
    heading("Events"),
    ...eventFields(scene, sprite),
  ];
}
