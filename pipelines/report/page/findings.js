// The tables of findings and decisions, and the notice of a failed build.
"use strict";

const SEVERITIES = ["error", "warning", "note"];
const MOST_ROWS = 500;

/** @param {Finding[]} findings */
const bySeverity = (findings) =>
  SEVERITIES.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted));

/** @param {Product} product @param {string | undefined} clip */
const findingsOf = (product, clip) =>
  product.findings.filter((finding) => clip !== undefined && finding.clip === clip);

/**
 * A finding counts the frames that were checked, which need not be those that the page has.
 * @param {Finding} finding @param {Product} product
 */
function timeOf({ clip, frame = 0, variant }, { details, rig }) {
  const take = details.verify?.find((each) => each.clip === clip && each.variant === variant);
  return (take ?? rig?.clips.find(({ name }) => name === clip))?.times[frame] ?? 0;
}

/**
 * Those about the pose on the stage. While it plays, each stays long enough to be seen.
 * @param {Scene} scene
 */
function findingsNow({ product, clip, frame, variant }) {
  const LINGER_SECONDS = 0.15;
  return product.findings.filter((finding) => {
    if (finding.clip !== clip.name || (finding.variant ?? variant) !== variant) return false;
    if (finding.frame === undefined) return finding.bone !== undefined;
    const first = clip.frameAt(timeOf(finding, product));
    const since = clip.times[frame] - clip.times[first];
    return frame === first || (state.playing && since > 0 && since < LINGER_SECONDS);
  });
}

/** @param {Finding} finding @param {Product} product */
async function goToFinding(finding, product) {
  /** @type {Record<string, MeasureName>} */
  const PLOTS = { pop: "change", stall: "change", empty: "coverage", coverage: "coverage" };
  const { clip, code, variant = "", skin = state.skin } = finding;
  await showProduct(product);
  const measure = Object.hasOwn(PLOTS, code) ? PLOTS[code] : state.measure;
  const time = timeOf(finding, product);
  change({ view: "player", clip, variant, skin, time, measure, playing: false, rate: 0 });
}

/** @param {Finding} finding */
const sourceOf = ({ file, line }) => [file, line].filter(Boolean).join(":");

/** @param {Finding} finding @param {Product} product */
function findingRow(finding, product) {
  const { severity, code, message, clip, variant, bone, frame } = finding;
  const owner = state.products.length > 1 ? product.name : undefined;
  const place = [owner, clip, variant, bone, frame === undefined ? "" : `frame ${frame}`];
  const row = dom.make(
    "tr",
    { tabIndex: 0, onclick: () => goToFinding(finding, product) },
    dom.make("td", { className: `dot ${severity}` }, severity),
    dom.make("td", {}, dom.make("code", {}, String(code))),
    dom.make("td", {}, place.filter(Boolean).join(" · ")),
    dom.make("td", { className: "message" }, message),
    dom.make("td", { className: "quiet" }, sourceOf(finding)),
  );
  row.onkeydown = ({ key }) => key === "Enter" && row.click();
  return row;
}

function renderFindings() {
  const owners = new Map(
    state.products.flatMap((product) => product.findings.map((finding) => [finding, product])),
  );
  const findings = bySeverity([...owners.keys()]);
  const tally = [...Map.groupBy(findings, ({ severity }) => severity)].map(([severity, list]) =>
    words.count(list.length, severity),
  );
  if (findings.length > MOST_ROWS) tally.push(`the first ${MOST_ROWS} are shown`);
  dom.get("tally").textContent = tally.join(", ") || "None";
  const rows = findings
    .slice(0, MOST_ROWS)
    .map((finding) => findingRow(finding, /** @type {Product} */ (owners.get(finding))));
  dom.fill("findings", rows);
}

/** @param {Decision} decision */
function decisionRow({ question, subject, message, margin, is_close: isClose }) {
  return dom.make(
    "tr",
    {},
    dom.make("td", { className: isClose ? "dot warning" : "quiet" }, isClose ? "close" : "clear"),
    dom.make("td", {}, dom.make("code", {}, question)),
    dom.make("td", {}, subject),
    dom.make("td", { className: "message" }, message),
    dom.make("td", { className: "quiet" }, margin === undefined ? "" : `by ${margin.toFixed(2)}`),
  );
}

/** The closest calls come first. */
function renderDecisions() {
  const decisions = state.products
    .flatMap(({ details }) => details.decisions ?? [])
    .sort((left, right) => (left.margin ?? Number.MAX_VALUE) - (right.margin ?? Number.MAX_VALUE));
  dom.get("decided").hidden = decisions.length === 0;
  dom.get("decided-tally").textContent = words.count(decisions.length, "decision");
  dom.fill("decisions", decisions.slice(0, MOST_ROWS).map(decisionRow));
}

/** A build can fail before it writes any report, so the server's word is what counts here. */
function renderFailure() {
  const MOST_SHOWN = 3;
  const failed = state.build?.ok === false && state.build !== state.dismissed;
  dom.get("failure").hidden = !failed;
  if (!failed) return;
  const findings = bySeverity(state.build?.findings ?? []);
  const causes = findings.filter(({ severity }) => severity === findings[0].severity);
  const lines = causes.slice(0, MOST_SHOWN).map((finding) => {
    const source = dom.make("code", { className: "quiet" }, `${sourceOf(finding)} `);
    return dom.make("p", {}, source, finding.message);
  });
  const more = causes.length > MOST_SHOWN ? `, with ${causes.length} findings` : "";
  const hide = dom.make("button", { onclick: () => change({ dismissed: state.build }) }, "Hide");
  const title = dom.make("h2", { className: "error" }, `The build failed${more}`, hide);
  dom.fill("failure", [title, ...lines]);
}
