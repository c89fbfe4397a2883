// One sheet in the reading view: its picture, its grid, and drags on them.
"use strict";

/**
 * The grid as the options state one. A sheet of uneven figures has none.
 * @param {Sheet} sheet
 */
function gridOf({ key, grid, size }) {
  const { width = size[0], height = size[1], lefts = [0], tops = [0] } = grid ?? {};
  const gaps = [lefts[1] - lefts[0] - width, tops[1] - tops[0] - height].filter(Number.isFinite);
  const text = choices.value(["sheets", key, "cell"], "");
  const isAhead = /^\d+x\d+$/.test(text);
  const margin = Math.max(Math.min(lefts[0], tops[0]), 0);
  return {
    cell: isAhead ? text.split("x").map(Number) : [width, height],
    margin: choices.value(["sheets", key, "cell_margin"], margin),
    spacing: choices.value(["sheets", key, "cell_spacing"], Math.max(gaps[0] ?? 0, 0)),
    isAhead,
  };
}

/** @typedef {Omit<ReturnType<typeof gridOf>, "isAhead">} Grid */

/**
 * Other cells make other clips of a sheet that has several, so what was chosen for those goes.
 * @param {Sheet} sheet @param {Grid} grid
 * @returns {Change[]}
 */
function gridChanges({ key, clips }, { cell, margin, spacing }) {
  const gaps = Object.entries({ cell_margin: margin, cell_spacing: spacing }).flatMap(
    ([name, value]) => {
      const option = ["sheets", key, name];
      return value > 0 ? [{ key: option, value }] : choices.unsetting([option]);
    },
  );
  const divisions = ["rows", "ranges"].map((name) => ["sheets", key, name]);
  const isDivided = clips.length > 1 || choices.unsetting(divisions).length > 0;
  const outdated = isDivided ? clips.map((clip) => ["clips", clip.key]) : [];
  return [
    { key: ["sheets", key, "cell"], value: cell.join("x") },
    ...gaps,
    ...choices.unsetting([...divisions, ...outdated]),
  ];
}

/** Where cells start along an axis. @param {Sheet} sheet @param {number} axis */
function cellStarts(sheet, axis) {
  const { cell, margin, spacing, isAhead } = gridOf(sheet);
  if (!isAhead) return [sheet.grid?.lefts, sheet.grid?.tops][axis] ?? [0];
  const count = Math.ceil((sheet.size[axis] - 2 * margin) / (cell[axis] + spacing));
  return Array.from({ length: count }, (_, index) => margin + index * (cell[axis] + spacing));
}

/** The room around a sheet's picture, so that its edges can be taken hold of. */
const SHEET_RIM = 8;

/** @param {Sheet} sheet @param {HTMLElement} canvas */
const sheetView = ({ size }, canvas) =>
  matrix.place((canvas.clientWidth - 2 * SHEET_RIM) / size[0], [SHEET_RIM, SHEET_RIM]);

/**
 * The size near to a dragged one that divides a side evenly, or else that size itself.
 * @param {number} wanted @param {number} side @param {Grid} grid
 */
function fittingSize(wanted, side, { margin, spacing }) {
  const [PULL, SMALLEST] = [0.12, 4];
  const rooms = [side - 2 * margin + spacing, side - margin];
  const fitting = rooms
    .flatMap((room) => [Math.floor, Math.ceil].map((to) => room / to(room / (wanted + spacing))))
    .map((pitch) => pitch - spacing)
    .filter((size) => Number.isInteger(size) && Math.abs(size - wanted) <= PULL * wanted)
    .sort((one, other) => Math.abs(one - wanted) - Math.abs(other - wanted));
  return Math.min(Math.max(fitting[0] ?? Math.round(wanted), SMALLEST), side - margin);
}

/**
 * The far edge of any cell sets the size of them all, and the near edge of the first the margin.
 * @param {Sheet} sheet @param {Matrix} inward from the canvas to the sheet @param {Point} start
 */
function gridGrip(sheet, inward, start) {
  const [grid, at] = [gridOf(sheet), matrix.apply(inward, start)];
  const reach = Math.min((inward[0] * REACH) / 2, Math.min(...grid.cell) / 4);
  const starts = [0, 1].map((axis) => cellStarts(sheet, axis));
  const counts = starts.map(
    (list, axis) =>
      1 + list.findIndex((from) => Math.abs(from + grid.cell[axis] - at[axis]) <= reach),
  );
  const edge = starts.findIndex((list, axis) => Math.abs(list[0] - at[axis]) <= reach);
  const label = `grid of ${sheet.key}`;
  if (counts[0] || counts[1]) {
    const cursor = counts[0] && counts[1] ? "nwse-resize" : counts[0] ? "col-resize" : "row-resize";
    return choosing(label, cursor, (point, { shiftKey }) => {
      const cell = matrix.apply(inward, point).map((to, axis) => {
        if (!counts[axis]) return grid.cell[axis];
        const wanted = Math.max((to - grid.margin + grid.spacing) / counts[axis] - grid.spacing, 1);
        return shiftKey ? Math.round(wanted) : fittingSize(wanted, sheet.size[axis], grid);
      });
      return gridChanges(sheet, { ...grid, cell });
    });
  }
  if (edge < 0) return undefined;
  return choosing(label, edge ? "row-resize" : "col-resize", (point) => {
    const margin = Math.max(Math.round(matrix.apply(inward, point)[edge]), 0);
    return gridChanges(sheet, { ...grid, margin });
  });
}

/** @param {Sheet} sheet @param {HTMLElement} canvas @param {Point} start @returns {Grip | undefined} */
function sheetGrip(sheet, canvas, start) {
  const inward = matrix.invert(sheetView(sheet, canvas));
  const cellAt = (/** @type {Point} */ point) =>
    sheet.cells.findIndex((cell) => matrix.holds(edgesOf(cell), matrix.apply(inward, point)));
  const [onGrid, first] = [gridGrip(sheet, inward, start), cellAt(start)];
  if (onGrid || first < 0 || !canBeDivided(sheet)) return onGrid;
  const mark = (/** @type {number} */ last) => {
    if (last >= 0) state.marked = { sheet: sheet.key, cells: spans.between(first, last) };
  };
  const askForName = () => (state.focus = "new-clip");
  return {
    cursor: "cell",
    press: () => mark(first),
    move: (point) => mark(cellAt(point)),
    drop: askForName,
    click: askForName,
  };
}

/** @param {Pen} pen @param {Sheet} sheet @param {Matrix} view */
function drawGridLines(pen, sheet, view) {
  const { cell, isAhead } = gridOf(sheet);
  if (!sheet.grid && !isAhead) return;
  const colour = dom.colour("accent");
  for (const axis of [0, 1]) {
    for (const at of cellStarts(sheet, axis).flatMap((from) => [from, from + cell[axis]])) {
      const ends = [[0, 0], sheet.size].map((end) => matrix.apply(view, end.with(axis, at)));
      dom.line(pen, ends, colour, isAhead ? 2 : 1);
    }
  }
  const corner = [0, 1].map((axis) => cellStarts(sheet, axis)[0] + cell[axis]);
  const [x, y] = matrix.apply(view, corner);
  drawKnob(pen, [x, y], colour);
  if (isAhead) drawTag(pen, cell.join(" × "), [SHEET_RIM + 2, SHEET_RIM + 18], INK.held);
}

/** @param {Pen} pen @param {Sheet} sheet @param {Matrix} view */
function drawCells(pen, sheet, view) {
  const [BAND, LEAST_NUMBERED] = [4, 28];
  const boxes = sheet.cells.map((cell) => matrix.corners(view, edgesOf(cell)));
  /** @type {(cell: number, colour: string, height?: number) => void} from its bottom up */
  const shade = (cell, colour, height) => {
    const [[left, top], , [right, bottom]] = boxes[cell];
    pen.fillStyle = colour;
    pen.fillRect(left, bottom, right - left, -(height ?? bottom - top));
  };
  const unused = new Set(boxes.keys());
  sheet.clips.forEach(({ cells }, index) => {
    for (const cell of cells) {
      unused.delete(cell);
      shade(cell, paletteColour(index), BAND);
    }
  });
  for (const cell of unused) shade(cell, `${dom.colour("panel")}b0`);
  const marked = state.marked?.sheet === sheet.key ? state.marked.cells : [];
  for (const cell of marked.filter((each) => boxes[each])) shade(cell, `${INK.held}60`);
  boxes.forEach((corners, cell) => {
    const [[left, top], [right]] = corners;
    if (!sheet.grid) drawPolygon(pen, corners, dom.colour("accent"));
    if (right - left >= LEAST_NUMBERED)
      dom.label(pen, `${cell}`, [left + 4, top + 12], dom.colour("quiet"));
  });
}

/** @param {Sheet} sheet @param {HTMLElement} canvas */
function drawSheet(sheet, canvas) {
  const [{ pen }, view] = [dom.pen(canvas), sheetView(sheet, canvas)];
  drawPicture(pen, sheet.picture, sheet.size, view);
  if (!gridOf(sheet).isAhead) drawCells(pen, sheet, view);
  drawGridLines(pen, sheet, view);
}
