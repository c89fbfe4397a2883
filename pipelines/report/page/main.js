// Starts the page, draws it from the state, and keeps it up with the builds.
"use strict";

/**
 * The views that a product has something for.
 * @param {Product} [product]
 * @returns {{ id: string, label: string, cards?: () => HTMLElement[] }[]}
 */
function viewsOf(product) {
  if (!product) return [];
  const {
    rig,
    details: { cut, locomotion },
  } = product;
  const ring = rig?.outline.ring;
  return [
    rig && { id: "player", label: "Player" },
    hasReading(product)
      ? { id: "reading", label: "Reading", cards: () => readingCards(product) }
      : undefined,
    rig && cut && { id: "cut", label: "Cut", cards: () => cutCards(rig, cut.parts) },
    rig && { id: "atlas", label: "Atlas", cards: () => atlasCards(rig) },
    ring && { id: "locomotion", label: "Locomotion", cards: () => walkCards(ring) },
    locomotion && {
      id: "locomotion",
      label: "Locomotion",
      cards: () => locomotionCards(locomotion),
    },
  ].filter((view) => view !== undefined);
}

/** The view whose elements are in the page. */
let renderedView = "";

/** Draws the canvases of the view, and leaves its elements alone. */
function draw() {
  const scene = Scene.current();
  if (renderedView !== state.view) return;
  if (state.view === "locomotion") passTime(0);
  if (state.view === "reading") drawReading();
  if (state.view === "player" && scene) drawPlayer(scene);
  if (state.view === "cut" && scene) [drawJoints, drawFollowing].forEach((part) => part(scene));
}

/** @returns {[string, string]} the word, and its colour */
function statusOf() {
  if (!state.connected) return ["Offline", "quiet"];
  if (state.product?.checked) return ["Unchecked", "warning"];
  return state.build?.ok ? ["Live", "ok"] : ["Failed", "error"];
}

function renderStatus() {
  const [text, colour] = statusOf();
  Object.assign(dom.get("status"), {
    textContent: text,
    className: `dot ${colour}`,
    hidden: !state.build,
  });
}

function renderHeader() {
  const { products, product } = state;
  const names = products.map(({ name }) => name);
  const chosen = products.findIndex((each) => each === product);
  dom.choices("product", names, chosen, (index) => showProduct(products[index]));
  document.title = [product?.name, "rigmill"].filter(Boolean).join(" · ");

  const outline = product?.rig?.outline;
  const facts = outline && [
    words.count(outline.clips.length, "clip"),
    words.count(outline.images.length, "image"),
    words.size(outline.bytes),
  ];
  dom.get("facts").textContent = facts?.join(" · ") ?? "";
  renderStatus();
}

function renderViews() {
  const views = viewsOf(state.product);
  const shown =
    views.find(({ id }) => id === state.view) ??
    views.find(({ id }) => id !== "reading") ??
    views.at(0);
  state.view = shown?.id ?? state.view;
  const tabs = views.map(({ id, label }) =>
    dom.button(id === state.view, () => change({ view: id }), label),
  );
  dom.fill("views", tabs);
  for (const section of document.querySelectorAll(".view")) {
    section.toggleAttribute("hidden", section.id !== shown?.id);
  }
  if (shown?.cards) dom.fill(shown.id, shown.cards());
  renderedView = shown?.id ?? "";
  dom.get("empty").hidden = Boolean(shown) || !state.build;
}

/** While a control is pressed or a drag goes on, replacing elements would lose the click or the drag. */
let isPressing = false;

let renderTimer = 0;

function render() {
  clearTimeout(renderTimer);
  startAnimating();
  if (isPressing || cancelDrag) return draw();
  const scene = Scene.current();
  document.documentElement.dataset.theme = state.theme ?? (systemIsDark.matches ? "dark" : "light");
  renderHeader();
  renderViews();
  renderChoices();
  renderFindings();
  renderFailure();
  if (scene) {
    renderPanels(scene);
    renderTransport(scene);
  }
  if (state.focus) document.getElementById(state.focus)?.focus();
  state.focus = undefined;
  draw();
}

/** After the event at hand, which may yet move the focus. */
function renderSoon() {
  clearTimeout(renderTimer);
  renderTimer = setTimeout(render);
}

function holdRendersWhilePressed() {
  addEventListener("pointerdown", ({ target, button }) => {
    isPressing = button === 0 && target instanceof Element && !!target.closest("button, .field");
  });
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => {
      if (isPressing) renderSoon();
      isPressing = false;
    });
  }
}

/**
 * Keeps the clip that is playing, under its new name if it has one, or else starts with the one that
 * shows a character best.
 * @param {Product | undefined} product @param {boolean} isSame character as before
 */
function clipFor(product, isSame) {
  const names = product?.rig?.clips.map(({ name }) => name) ?? [];
  const key = isSame && Scene.current()?.sprite?.key;
  const sprites = Object.entries(product?.details.sprites?.animations ?? {});
  const renamed = sprites.find(([, sprite]) => sprite.key === key);
  if (renamed) return renamed[0];
  if (names.includes(state.clip) && (isSame || state.clip !== undefined)) return state.clip;
  const usual = [/^walk.*right/i, /^walk/i, /^run/i, /^idle/i, /^/];
  return usual.flatMap((start) => names.filter((name) => name && start.test(name))).at(0);
}

/** Loads run one at a time, so that a slow one cannot overtake a newer. */
let loading = Promise.resolve();

/** @param {() => Promise<void>} load */
const enqueue = (load) => (loading = loading.then(load).catch(reportError));

/** @param {{ name?: string, target?: string }} [product] */
function isCurrent(product) {
  const { name, target } = state.product ?? memory.product;
  return product?.name === name && product?.target === target;
}

/**
 * Whoever calls it renders, once the rest of the state is up to date too.
 * @param {Product | undefined} product @param {Product[]} products
 */
async function adopt(product, products) {
  const isSame = isCurrent(product);
  if (product) product.rig ??= await loadRig(product, isSame ? state.product : undefined);
  if (!isSame) state.off.clear();
  changeUnseen({ products, product, clip: clipFor(product, isSame) });
}

/** @param {Product | undefined} product */
const showProduct = (product) => enqueue(() => adopt(product, state.products).then(render));

async function refresh() {
  const products = await loadProducts();
  await adopt(products.find(isCurrent) ?? products[0], products);
}

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function switchTheme() {
  change({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" });
}

/** @param {number} seconds */
function passTime(seconds) {
  if (renderedView !== state.view || state.view === "reading" || state.view === "atlas") return;
  if (state.view !== "locomotion") return seconds > 0 ? advance(seconds) : undefined;
  const [scene, locomotion] = [Scene.current(), state.product?.details.locomotion];
  if (locomotion) drawLocomotion(locomotion, seconds);
  else if (scene?.rig.outline.ring) drawWalks(scene, scene.rig.outline.ring, seconds);
}

/** A paused page asks for no frames, so that it costs nothing beside an art program. */
let isAnimating = false;

function startAnimating() {
  if (isAnimating || !state.playing) return;
  isAnimating = true;
  requestAnimationFrame((now) => animate(now, now));
}

/** @param {number} before @param {number} now both in milliseconds */
function animate(before, now) {
  const LONGEST_STEP = 0.25;
  isAnimating = state.playing;
  if (!isAnimating) return;
  requestAnimationFrame((next) => animate(now, next));
  const speed = state.switches.has("half") ? 0.5 : 1;
  passTime(speed * Math.min((now - before) / 1000, LONGEST_STEP));
}

dom.get("play").onclick = () => change({ playing: !state.playing });
dom.get("scrub").oninput = () => goToFrame(dom.input("scrub").valueAsNumber);
dom.get("strip").onpointerdown = dom.get("strip").onpointermove = scrub;
dom.get("theme").onclick = switchTheme;
systemIsDark.onchange = render;
listenToDrags(dom.get("stage"), stageGrip);
dom.get("background").oninput = () => change({ background: dom.input("background").value });
for (const id of ["stage", "main"]) new ResizeObserver(draw).observe(dom.get(id));
listenToKeys();
holdRendersWhilePressed();
memory.recall();
render();
enqueue(() => refresh().then(choices.takeFromProducts).then(render));
if (["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) followBuilds();
