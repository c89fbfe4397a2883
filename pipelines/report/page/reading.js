// The reading view: how the folder was understood, and the controls that say otherwise.
"use strict";

/**
 * Ranges replace all of a sheet's clips, so they cannot be set from one of its characters.
 * @param {Sheet} sheet
 */
function canBeDivided({ file, cells }) {
  const users = state.products.filter(
    ({ target, details }) =>
      target === state.product?.target && details.sheets?.some((sheet) => sheet.file === file),
  );
  return cells.length > 1 && users.length === 1;
}

/** What a clip was called before any new name. @param {{ key: string }} clip */
const foundName = ({ key }) =>
  state.products.filter(({ target }) => target === state.product?.target).length > 1
    ? key.replace(/^[^/]*\//, "")
    : key;

/**
 * States all of a sheet's clips. One that is left with no cells goes, with its choices.
 * @param {string} label @param {Sheet} sheet @param {Sheet["clips"]} clips
 */
function saveRanges(label, sheet, clips) {
  const key = ["sheets", sheet.key, "ranges"];
  const kept = clips.filter(({ cells }) => cells.length > 0);
  const names = kept.map(foundName);
  const gone = Object.keys(choices.storedAt(key) ?? {}).filter((name) => !names.includes(name));
  const emptied = clips.filter((clip) => !kept.includes(clip));
  choices.save(label, [
    ...kept.map((clip) => ({ key: [...key, foundName(clip)], value: spans.of(clip.cells) })),
    ...choices.unsetting([
      ...gone.map((name) => [...key, name]),
      ...emptied.map((clip) => ["clips", clip.key]),
      ["sheets", sheet.key, "rows"],
    ]),
  ]);
}

/** The marked cells become a clip, and leave the others. @param {Sheet} sheet @param {number[]} cells */
function newClipField(sheet, cells) {
  /** @param {string} name */
  function add(name) {
    const others = sheet.clips.map((clip) => ({
      ...clip,
      cells: clip.name === name ? cells : clip.cells.filter((cell) => !cells.includes(cell)),
    }));
    const isNew = !others.some((clip) => clip.name === name);
    const clips = isNew ? [...others, { name, key: name, cells }] : others;
    if (name) saveRanges(`clip ${name} of ${sheet.key}`, sheet, clips);
    state.marked = undefined;
  }
  const input = fields.text("New clip", "", add, { id: "new-clip", placeholder: "Name this clip" });
  const range = dom.text(spans.of(cells).join(", "), "quiet");
  const cancel = fields.remover("the mark", () => change({ marked: undefined }));
  return fields.line(swatch(INK.held), input, range, cancel);
}

/** @param {Sheet} sheet @param {Sheet["clips"][number]} clip @param {number} index */
function rangeField(sheet, clip, index) {
  const setCells = (/** @type {number[]} */ cells) =>
    saveRanges(`cells of ${clip.name}`, sheet, sheet.clips.with(index, { ...clip, cells }));
  const key = ["clips", clip.key, "name"];
  const rename = (/** @type {string} */ name) =>
    choices.save(`name of ${clip.name}`, [{ key, value: name || null }]);
  const play = () => change({ view: "player", clip: clip.name, time: 0, playing: true });
  return fields.line(
    swatch(paletteColour(index)),
    fields.text(`Name of ${clip.name}`, choices.value(key, clip.name), rename),
    ...(canBeDivided(sheet)
      ? [fields.spans(`Cells of ${clip.name}`, clip.cells, sheet.cells.length, setCells)]
      : []),
    dom.make("button", { className: "remove", ariaLabel: `Play ${clip.name}`, onclick: play }, "▸"),
    ...(canBeDivided(sheet) && sheet.clips.length > 1
      ? [fields.remover(`clip ${clip.name}`, () => setCells([]))]
      : []),
  );
}

/** @param {Sheet} sheet */
function gridFields(sheet) {
  const grid = gridOf(sheet);
  /** @type {(label: string, value: number, least: number, changed: (value: number) => Partial<Grid>) => HTMLElement} */
  const field = (label, value, least, changed) => {
    const save = (/** @type {number} */ typed) =>
      choices.save(`grid of ${sheet.key}`, gridChanges(sheet, { ...grid, ...changed(typed) }));
    return fields.number(label, value, save, { step: "1", min: `${least}` });
  };
  const [width, height] = ["Cell width", "Cell height"].map((label, axis) =>
    field(label, grid.cell[axis], 1, (size) => ({ cell: grid.cell.with(axis, size) })),
  );
  return [
    fields.row("Cell", width, dom.text("×", "quiet"), height),
    fields.row(
      "Margin",
      field("Margin", grid.margin, 0, (margin) => ({ margin })),
      dom.text("Gap", "quiet"),
      field("Gap", grid.spacing, 0, (spacing) => ({ spacing })),
    ),
  ];
}

/** @param {Sheet} sheet */
function sheetCard(sheet) {
  const [CELL_HEIGHT, SHEET_HEIGHT, MOST_ZOOM] = [112, 360, 6];
  const [width, height] = sheet.size;
  const canvas = dom.make("canvas", { className: "cells", ariaLabel: `Cells of ${sheet.key}` });
  const frame = dom.make("div", { className: "picture checked" }, canvas);
  const byCell = Math.min(CELL_HEIGHT / (sheet.cells[0]?.[3] ?? height), MOST_ZOOM);
  const zoom = Math.max(byCell, Math.min(SHEET_HEIGHT / height, 1));
  Object.assign(frame.style, { aspectRatio: width / height, maxWidth: `${zoom * width}px` });
  listenToDrags(canvas, (point) => sheetGrip(sheet, canvas, point));

  const marked = state.marked?.sheet === sheet.key ? [newClipField(sheet, state.marked.cells)] : [];
  const ranges = sheet.clips.map((clip, index) => rangeField(sheet, clip, index));
  const side = dom.make("div", { className: "side" }, ...gridFields(sheet), ...marked, ...ranges);
  const body = dom.make("div", { className: "beside" }, dom.make("div", {}, frame), side);
  const advice = canBeDivided(sheet) ? ", or across cells to mark a clip" : "";
  const remark = `${width} × ${height} · ${words.count(sheet.cells.length, "frame")}`;
  return card(sheet.file, `${remark} · Drag a line to change the grid${advice}`, body);
}

/** @param {Decision} decision @param {Product} product */
function decisionRow(decision, product) {
  const { question, subject, file, chosen, runner_up: other, margin, is_close: isClose } = decision;
  const reasons = dom.make("p", { className: "quiet" }, chosen?.evidence?.join("; ") ?? "");
  const offers = decision.settle?.filter(({ is_kept: isKept }) => isClose || !isKept) ?? [];
  const buttons = settleButtons(offers, product, other && `Take as ${other.label}`);
  const isOffered = offers.some(({ is_kept: isKept }) => !isKept);
  const rival = other && !isOffered ? [dom.text(`Rather than ${other.label}`, "quiet")] : [];
  const row = dom.make(
    "div",
    { className: "decision" },
    dom.make(
      "span",
      {},
      dom.text("", isClose ? "dot warning" : "dot ok"),
      file?.endsWith(`/${subject}`) ? file : subject,
    ),
    dom.make("div", {}, chosen ? `Taken as ${chosen.label}` : decision.message, reasons),
    dom.make("div", { className: "offers" }, ...buttons, ...rival),
  );
  const lead = margin === undefined ? "" : `, by a margin of ${margin.toFixed(2)}`;
  return Object.assign(row, { title: `${question}: ${isClose ? "close" : "clear"}${lead}` });
}

/** Those about files that are in no clip. @param {Product} product */
const leftOutOf = (product) =>
  state.products
    .filter(({ target }) => target === product.target)
    .flatMap(({ findings }) => findings.filter(({ code }) => code === "ignored"));

/** @param {Finding} finding @param {Product} product */
function leftOutRow({ message, file = "", settle = [] }, product) {
  const reason = message.replace(/^left out[:,] |; to use [a-z ]+, run .*/g, "");
  const offers = dom.make("div", { className: "offers" }, ...settleButtons(settle, product));
  return dom.make(
    "div",
    { className: "decision" },
    dom.text(file),
    dom.text(reason, "quiet"),
    offers,
  );
}

/** What is in doubt comes first, and of the decisions the closest. @param {Product} product */
function readingCards(product) {
  const { sheets = [], decisions = [] } = product.details;
  const marginOf = (/** @type {Decision} */ { margin }) => margin ?? Number.MAX_VALUE;
  const ranked = decisions.toSorted((one, other) => marginOf(one) - marginOf(other));
  const rowsOf = (/** @type {boolean} */ isClose) =>
    ranked
      .filter((decision) => Boolean(decision.is_close) === isClose)
      .slice(0, MOST_ROWS)
      .map((decision) => decisionRow(decision, product));
  const leftOut = leftOutOf(product).map((finding) => leftOutRow(finding, product));
  /** @type {(title: string, remark: string, rows: HTMLElement[]) => HTMLElement[]} */
  const listCard = (title, remark, rows) =>
    rows.length > 0 ? [card(title, remark, dom.make("div", {}, ...rows))] : [];
  return [
    ...listCard("Close calls", "Keep each, or take the other answer", rowsOf(true)),
    ...sheets.map(sheetCard),
    ...listCard("Left out", "Art that is in no clip", leftOut.slice(0, MOST_ROWS)),
    ...listCard("Decisions", "Clear ones, the closest first", rowsOf(false)),
  ];
}

/** @param {Product} product */
const hasReading = (product) =>
  product.details.sheets?.length || product.details.decisions?.length || leftOutOf(product).length;

function drawReading() {
  const canvases = dom.get("reading").querySelectorAll("canvas");
  state.product?.details.sheets?.forEach((sheet, index) => {
    if (canvases[index]) drawSheet(sheet, canvases[index]);
  });
}
