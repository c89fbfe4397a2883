// Starts the page, draws it from the state, and keeps it up with the builds.
"use strict";

/**
 * The views that a product has something for.
 * @param {Product} [product]
 * @returns {{ id: string, label: string, cards?: () => HTMLElement[] }[]}
 */
function viewsOf(product) {
  const { rig, details: { cut, locomotion } = {} } = product ?? {};
  const ring = rig?.outline.ring;
  return [
    rig && { id: "player", label: "Player" },
    cut && { id: "cut", label: "Cut", cards: () => cutCards(cut) },
    rig && { id: "atlas", label: "Atlas", cards: () => atlasCards(rig) },
    ring && { id: "locomotion", label: "Locomotion", cards: () => walkCards(ring) },
    locomotion && {
      id: "locomotion",
      label: "Locomotion",
      cards: () => locomotionCards(locomotion),
    },
  ].filter((view) => view !== undefined);
}

/** What changes from one frame to the next. */
function drawPlayer() {
  const scene = Scene.current();
  if (!scene || state.view !== "player") return;
  drawStage(scene);
  drawGame(scene);
  drawTimeline(scene);
  const worst = state.turned ? undefined : bySeverity(findingsNow(scene)).at(0);
  dom.get("hint").textContent = worst?.message ?? stageHint(scene);
  dom.get("hint").className = worst?.severity ?? "quiet";
}

function renderStatus() {
  const { build, connected } = state;
  const [text, colour] = !connected
    ? ["Offline", "quiet"]
    : build?.ok
      ? ["Live", "ok"]
      : ["Failed", "error"];
  Object.assign(dom.get("status"), {
    textContent: text,
    className: `dot ${colour}`,
    hidden: !build,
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
  const shown = views.find(({ id }) => id === state.view) ?? views.at(0);
  state.view = shown?.id ?? state.view;
  const tabs = views.map(({ id, label }) =>
    dom.button(id === state.view, () => change({ view: id }), label),
  );
  dom.fill("views", tabs);
  for (const section of document.querySelectorAll(".view")) {
    section.toggleAttribute("hidden", section.id !== shown?.id);
  }
  if (shown?.cards) dom.fill(shown.id, shown.cards());
  passTime(0);
}

function render() {
  const scene = Scene.current();
  renderHeader();
  renderViews();
  renderFindings();
  renderDecisions();
  renderFailure();
  if (!scene) return;
  renderPanels(scene);
  renderTransport(scene);
  drawPlayer();
}

/**
 * Keeps the clip that is playing, or else starts with the one that shows a character best.
 * @param {Rig | undefined} rig @param {boolean} isSame character as before
 */
function clipFor(rig, isSame) {
  const names = rig?.clips.map(({ name }) => name) ?? [];
  if (names.includes(state.clip) && (isSame || state.clip !== undefined)) return state.clip;
  const usual = [/^walk.*right/i, /^walk/i, /^run/i, /^idle/i, /^/];
  return usual.flatMap((start) => names.filter((name) => name && start.test(name))).at(0);
}

/** Loads run one at a time, so that a slow one cannot overtake a newer. */
let loading = Promise.resolve();

/** @param {() => Promise<void>} load */
const enqueue = (load) => (loading = loading.then(load).catch(reportError));

/** @param {Product | undefined} product @param {Product[]} products */
async function adopt(product, products) {
  const isSame = product?.name === state.product?.name && product?.target === state.product?.target;
  if (product) product.rig ??= await loadRig(product, isSame ? state.product : undefined);
  if (!isSame) state.off.clear();
  change({ products, product, clip: clipFor(product?.rig, isSame) });
}

/** @param {Product | undefined} product */
const showProduct = (product) => enqueue(() => adopt(product, state.products));

async function refresh() {
  const products = await loadProducts();
  const { name, target } = state.product ?? {};
  const same = products.find((product) => product.name === name && product.target === target);
  await adopt(same ?? products[0], products);
}

function followBuilds() {
  const events = new EventSource("/events");
  events.addEventListener("build", ({ data }) => {
    /** @type {Summary} */
    const build = JSON.parse(data);
    const missedSome = !state.connected;
    if (state.build && build.written.includes("report/index.html")) enqueue(refreshTargets);
    Object.assign(state, { build, connected: true });
    renderStatus();
    renderFailure();
    if (missedSome || build.written.some((path) => path.startsWith("report/"))) enqueue(refresh);
  });
  events.onerror = () => {
    state.connected = false;
    renderStatus();
  };
}

/** The list of targets is part of the page. */
async function refreshTargets() {
  const text = await (await fetch(location.href)).text();
  const { body } = new DOMParser().parseFromString(text, "text/html");
  document.body.dataset.folders = body.dataset.folders;
}

function followTheme() {
  const [system, { dataset }] = [
    matchMedia("(prefers-color-scheme: dark)"),
    document.documentElement,
  ];
  const setDark = (/** @type {boolean} */ isDark) => {
    dataset.theme = isDark ? "dark" : "light";
    render();
  };
  system.onchange = () => setDark(system.matches);
  dom.get("theme").onclick = () => setDark(dataset.theme !== "dark");
  setDark(system.matches);
}

/** @param {number} seconds */
function passTime(seconds) {
  if (state.view !== "locomotion") return seconds > 0 ? advance(seconds) : undefined;
  const [scene, locomotion] = [Scene.current(), state.product?.details.locomotion];
  if (locomotion) drawLocomotion(locomotion, seconds);
  else if (scene?.rig.outline.ring) drawWalks(scene, scene.rig.outline.ring, seconds);
}

/** @param {number} before @param {number} now both in milliseconds */
function animate(before, now) {
  const LONGEST_STEP = 0.25;
  requestAnimationFrame((next) => animate(now, next));
  const speed = state.switches.has("half") ? 0.5 : 1;
  if (state.playing) passTime(speed * Math.min((now - before) / 1000, LONGEST_STEP));
}

dom.get("play").onclick = () => change({ playing: !state.playing });
dom.get("scrub").oninput = () => goToFrame(dom.input("scrub").valueAsNumber);
dom.get("strip").onpointerdown = dom.get("strip").onpointermove = scrub;
dom.get("stage").onpointerdown = pressStage;
dom.get("background").oninput = () => change({ background: dom.input("background").value });
new ResizeObserver(drawPlayer).observe(dom.get("stage"));
listenToKeys();
followTheme();
enqueue(refresh);
if (location.protocol !== "file:") followBuilds();
requestAnimationFrame((now) => animate(now, now));
