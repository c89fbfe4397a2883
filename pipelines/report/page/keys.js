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

/** @type {{ key: string, label: string, act: () => void }[]} */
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
  { key: "d", label: "Light or dark", act: () => dom.get("theme").click() },
  { key: "?", label: "These keys", act: () => dom.get("help").togglePopover() },
];

/**
 * Whether the control that has the focus has its own use for a key. After a click, Space should
 * still pause, so a button keeps it only if Tab led there.
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target }) {
  if (target instanceof HTMLSelectElement) return true;
  return key === " " && target instanceof HTMLButtonElement && isTabbing;
}

let isTabbing = false;

/** @param {KeyboardEvent} event */
function pressKey(event) {
  isTabbing ||= event.key === "Tab";
  const binding = KEYS.find(({ key }) => key.toLowerCase() === event.key.toLowerCase());
  if (!binding || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  event.preventDefault();
  binding.act();
}

function listenToKeys() {
  addEventListener("keydown", pressKey);
  addEventListener("pointerdown", () => (isTabbing = false));
  const help = KEYS.flatMap(({ key, label }) => {
    const name = key === " " ? "Space" : key.replace("Arrow", "");
    const cap = dom.make("kbd", {}, name[0].toUpperCase() + name.slice(1));
    return [dom.make("dt", {}, cap), dom.make("dd", { className: "quiet" }, label)];
  });
  dom.fill("help", help);
}
