// The keyboard.
"use strict";

/** @param {number} steps */
const stepFrame = (steps) => goToFrame((Scene.current()?.frame ?? 0) + steps);

/** @param {number} steps */
function stepProduct(steps) {
  const index = state.products.findIndex((product) => product === state.product);
  showProduct(state.products.at((index + steps) % state.products.length));
}

function stepView() {
  const views = viewsOf(state.product).map(({ id }) => id);
  change({ view: views[(views.indexOf(state.view) + 1) % views.length] });
}

function dropTrial() {
  for (const id of ["help", "stored"]) dom.get(id).hidePopover();
  if (cancelDrag) cancelDrag();
  else change({ marked: undefined });
}

/** @type {{ key: string, label?: string, act: () => void }[]} those with no label are not listed */
const KEYS = [
  { key: " ", label: "Play or pause", act: () => change({ playing: !state.playing }) },
  { key: "ArrowLeft", label: "Previous frame", act: () => stepFrame(-1) },
  { key: "ArrowRight", label: "Next frame", act: () => stepFrame(1) },
  { key: "ArrowUp", label: "Previous clip", act: () => stepClip(-1) },
  { key: "ArrowDown", label: "Next clip", act: () => stepClip(1) },
  { key: "[", label: "Previous character", act: () => stepProduct(-1) },
  { key: "]", label: "Next character", act: () => stepProduct(1) },
  { key: "v", label: "Next view", act: stepView },
  ...[...PLAYBACK, ...OVERLAYS].map(({ key, label, name }) => ({
    key,
    label,
    act: () => toggle(state.switches, name),
  })),
  ...TOOLS.map(({ tool, label, key }) => ({ key, label, act: () => change({ tool }) })),
  {
    key: "Shift+ArrowLeft",
    label: "Move the clip by a pixel; any arrow",
    act: () => nudge([-1, 0]),
  },
  { key: "Shift+ArrowRight", act: () => nudge([1, 0]) },
  { key: "Shift+ArrowUp", act: () => nudge([0, -1]) },
  { key: "Shift+ArrowDown", act: () => nudge([0, 1]) },
  { key: "c", label: "Copy the box to the next frame", act: () => editBox("next") },
  { key: "Delete", label: "Take the box off this frame", act: () => editBox("remove") },
  { key: "Backspace", act: () => editBox("remove") },
  { key: "Escape", label: "Drop a drag or a trial pose", act: dropTrial },
  { key: "Ctrl+Z", label: "Undo", act: () => choices.travel("undo") },
  { key: "Ctrl+Shift+Z", label: "Redo", act: () => choices.travel("redo") },
  { key: "Ctrl+Y", act: () => choices.travel("redo") },
  { key: "d", label: "Light or dark", act: () => dom.get("theme").click() },
  { key: "?", label: "These keys", act: () => dom.get("help").togglePopover() },
];

/**
 * Whether the control that has the focus has its own use for a key. After a click the page's keys
 * should still work, so a button or a dropdown keeps them only if Tab led there.
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target }) {
  if (dom.isField(target)) return true;
  if (target instanceof HTMLSelectElement) return isTabbing;
  const isPressable = target instanceof HTMLElement && target.matches("button, input");
  return key === " " && isPressable && isTabbing;
}

/** Shift is part of a name only where some key has it, as "?" is typed with it. @param {KeyboardEvent} event */
function bindingOf({ key, ctrlKey, metaKey, shiftKey }) {
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  const names = [...(shiftKey ? [`${control}Shift+${key}`] : []), control + key];
  return names
    .flatMap((name) => KEYS.filter((each) => each.key.toLowerCase() === name.toLowerCase()))
    .at(0);
}

let isTabbing = false;

/** @param {KeyboardEvent} event */
function pressKey(event) {
  isTabbing ||= event.key === "Tab";
  const binding = bindingOf(event);
  if (!binding || event.altKey || isTaken(event)) return;
  if (cancelDrag && binding.act !== dropTrial) return event.preventDefault();
  event.preventDefault();
  binding.act();
}

function listenToKeys() {
  addEventListener("keydown", pressKey);
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && !isTabbing) target.blur();
  });
  addEventListener("pointerdown", () => (isTabbing = false));
  const help = KEYS.flatMap(({ key, label }) => {
    if (!label) return [];
    const name = key === " " ? "Space" : key.replace("Arrow", "");
    const cap = dom.make("kbd", {}, name[0].toUpperCase() + name.slice(1));
    return [dom.make("dt", {}, cap), dom.make("dd", { className: "quiet" }, label)];
  });
  dom.fill("help", help);
}
