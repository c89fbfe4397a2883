// The table of findings, and the notice of a failed build.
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
  if ((clip ?? finding.bone) === undefined && hasReading(product))
    return change({ view: "reading" });
  const measure = Object.hasOwn(PLOTS, code) ? PLOTS[code] : state.measure;
  const time = timeOf(finding, product);
  change({ view: "player", clip, variant, skin, time, measure, playing: false, rate: 0 });
}

/** @param {Finding} finding */
const sourceOf = ({ file, line }) => [file, line].filter(Boolean).join(":");

/** Where a button can save a choice, the command that would is in the way. @param {Finding} finding */
function messageOf({ message, settle = [] }) {
  const mends = settle.map(({ lead, command }) => `; ${lead}, run \`${command}\``);
  return choices.secret ? mends.reduce((text, mend) => text.replace(mend, ""), message) : message;
}

/** @param {Finding} finding @param {Product} [product] none if its target wrote no report */
function findingRow(finding, product) {
  const { severity, code, clip, variant, bone, frame, target } = finding;
  const owner = state.products.length > 1 ? (product?.name ?? target) : undefined;
  const place = [owner, clip, variant, bone, frame === undefined ? "" : `frame ${frame}`];
  const settler = product ?? state.products.find((each) => each.target === (target ?? each.target));
  const offers = settler ? settleButtons(finding.settle ?? [], settler) : [];
  const row = dom.make(
    "tr",
    { tabIndex: 0 },
    dom.make("td", { className: `dot ${severity}` }, severity),
    dom.make("td", {}, dom.make("code", {}, String(code))),
    dom.make("td", {}, place.filter(Boolean).join(" · ")),
    dom.make("td", { className: "quiet" }, sourceOf(finding)),
    dom.make("td", { className: "message" }, messageOf(finding)),
    dom.make("td", {}, dom.make("div", { className: "offers" }, ...offers)),
  );
  row.onclick = ({ target }) => {
    const isForText =
      !getSelection()?.isCollapsed && row.contains(getSelection()?.focusNode ?? null);
    if (product && !isForText && !(target instanceof HTMLButtonElement))
      goToFinding(finding, product);
  };
  row.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target === row) row.click();
  };
  return row;
}

/**
 * Those of the products, and those that only the server tells of, as when a target failed outright.
 * @returns {Map<Finding, Product | undefined>}
 */
function allFindings() {
  const nameOf = (/** @type {Finding} */ { code, file, clip, message }) =>
    JSON.stringify([code, file, clip, message]);
  const owners = new Map(
    state.products.flatMap((product) => product.findings.map((finding) => [finding, product])),
  );
  const known = new Set([...owners.keys()].map(nameOf));
  const others = state.build?.findings.filter((finding) => !known.has(nameOf(finding))) ?? [];
  return new Map([
    ...others.map((finding) => /** @type {const} */ ([finding, undefined])),
    ...owners,
  ]);
}

/** @type {unknown[]} what the table was made from. Making it again would drop a selection. */
let findingsSource = [];

function renderFindings() {
  const source = [state.products, state.build, choices.secret];
  if (source.every((part, index) => part === findingsSource[index])) return;
  findingsSource = source;
  const owners = allFindings();
  const findings = bySeverity([...owners.keys()]);
  const tally = [...Map.groupBy(findings, ({ severity }) => severity)].map(([severity, list]) =>
    words.count(list.length, severity),
  );
  if (findings.length > MOST_ROWS) tally.push(`the first ${MOST_ROWS} are shown`);
  dom.get("tally").textContent = tally.join(", ") || "None";
  const rows = findings.slice(0, MOST_ROWS).map((each) => findingRow(each, owners.get(each)));
  dom.fill("findings", rows);
}

/** A build can fail before it writes any report, so the server's word is what counts here. */
function renderFailure() {
  const MOST_SHOWN = 3;
  const failed = state.connected && state.build?.ok === false && state.build !== state.dismissed;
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
