// Follows the builds of `rigmill watch --serve`. A browser opens only six connections to a server,
// so one tab listens, and passes on what it hears. When that tab closes, another takes over.
"use strict";

/** @typedef {{ build?: Summary, preview?: Preview }} News with neither, the server is gone */

/** @param {(news: News) => void} tell @returns {Promise<never>} */
function listenToServer(tell) {
  const RETRY_MILLISECONDS = 500;
  function connect() {
    const events = new EventSource("/events?previews=1");
    events.addEventListener("build", ({ data }) => tell({ build: JSON.parse(data) }));
    events.addEventListener("preview", ({ data }) => tell({ preview: JSON.parse(data) }));
    events.onerror = () => {
      tell({});
      // After some failures it does not try again by itself. A server that never had builds is not ours.
      if (events.readyState === events.CLOSED && state.build)
        setTimeout(connect, RETRY_MILLISECONDS);
    };
  }
  return new Promise(connect);
}

function followBuilds() {
  const [NAME, ASK] = ["rigmill-builds", "ask"];
  const [tabs, asked] = [new BroadcastChannel(NAME), new BroadcastChannel(`${NAME}-${ASK}`)];
  tabs.onmessage = ({ data }) => hear(data);
  asked.postMessage(ASK);
  navigator.locks.request(NAME, () =>
    listenToServer((news) => {
      if (!news.preview) asked.onmessage = () => tabs.postMessage(news);
      tabs.postMessage(news);
      hear(news);
    }),
  );
}

/** @type {Summary | undefined} the last build that was heard of, while the server has been there */
let lastHeard;

/** @param {News} news */
function hear({ build, preview }) {
  if (preview) return hearPreview(preview, lastHeard);
  const before = lastHeard;
  if (areEqual(build, before)) return;
  lastHeard = build;
  const isNext = build && before && build.run === before.run && build.build === before.build + 1;
  const written = isNext && areEqual(build.outputs, before.outputs) ? build.written : undefined;
  const saved = choices.pending.filter(({ isSaved }) => isSaved);
  enqueue(async () => {
    const isPlain = isNext && build.ok && choices.secret;
    if (build) await Promise.all([catchUp(written), isPlain || choices.load()]);
    else choices.secret = undefined;
    state.products.forEach(takePreviewBack);
    choices.noteBuilt(saved);
    if (isPlain) choices.takeFromProducts();
    Object.assign(state, { build: build ?? state.build, connected: Boolean(build) });
    render();
  });
}

/** @param {string[]} [written] since the page last looked, if that is known and no file has come or gone */
async function catchUp(written) {
  if (written?.includes("report/index.html") ?? true) await loadTargets();
  if (written?.some((path) => path.startsWith("report/")) ?? true) await refresh();
}

/** The list of targets is part of the page. */
async function loadTargets() {
  const text = await (await fetch(location.pathname)).text();
  const { body } = new DOMParser().parseFromString(text, "text/html");
  document.body.dataset.folders = body.dataset.folders ?? "";
}
