// Dragging on a canvas. A tool says what is under the pointer, as a `Grip`, and this does the rest.
"use strict";

/** How near to a handle, in CSS pixels, the pointer takes hold of it. */
const REACH = 10;

/** @type {(one: Point, other: Point) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @type {(() => void) | undefined} ends the drag that is going on, with no effect */
let cancelDrag;

/** @param {HTMLElement} canvas @param {MouseEvent} event @returns {Point} */
function pointOn(canvas, { clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {HTMLElement} canvas @param {PointerEvent} press @param {Grip} grip */
function followDrag(canvas, press, grip) {
  const LEAST_DRAG = 3;
  const [start, listening] = [pointOn(canvas, press), new AbortController()];
  let isDragged = false;

  /** @param {() => void} outcome */
  function end(outcome) {
    listening.abort();
    cancelDrag = undefined;
    outcome();
    Object.assign(state, { held: undefined });
    choices.trial = [];
    render();
  }

  /** @param {PointerEvent} event */
  function move(event) {
    isDragged ||= distance(pointOn(canvas, event), start) >= LEAST_DRAG;
    if (isDragged) grip.move(pointOn(canvas, event), event);
    draw();
  }

  const { signal } = listening;
  cancelDrag = () => end(() => (state.turned = undefined));
  canvas.setPointerCapture(press.pointerId);
  addEventListener("pointermove", move, { signal });
  addEventListener("pointercancel", cancelDrag, { signal });
  addEventListener("pointerup", () => end(() => (isDragged ? grip.drop() : grip.click?.())), {
    signal,
  });
  grip.press?.();
}

/** @param {HTMLElement} canvas @param {(point: Point) => Grip | undefined} gripAt */
function listenToDrags(canvas, gripAt) {
  canvas.onpointermove = (event) => {
    if (cancelDrag) return;
    const grip = gripAt(pointOn(canvas, event));
    canvas.style.cursor = grip?.cursor ?? "";
    canvas.title = grip?.title ?? "";
  };
  canvas.onpointerdown = (press) => {
    const grip = press.button === 0 && !cancelDrag && gripAt(pointOn(canvas, press));
    if (grip) followDrag(canvas, press, grip);
  };
}

/**
 * A grip whose changes show while it is dragged, and are saved when it is let go.
 * @param {string} label of the change @param {string} cursor
 * @param {(point: Point, event: PointerEvent) => Change[]} changesAt
 * @returns {Grip}
 */
const choosing = (label, cursor, changesAt) => ({
  cursor,
  move: (point, event) => (choices.trial = changesAt(point, event)),
  drop: () => choices.save(label, choices.trial),
});

/** @type {(pen: Pen, place: Point, colour: string) => void} */
function drawKnob(pen, [x, y], colour) {
  Object.assign(pen, { fillStyle: colour }).fillRect(x - 5, y - 5, 10, 10);
  Object.assign(pen, { fillStyle: INK.bone }).fillRect(x - 3, y - 3, 6, 6);
}

/**
 * Words on a plate, so that they can be read over any art.
 * @type {(pen: Pen, text: string, corner: Point, colour: string) => void} at its bottom left
 */
function drawTag(pen, text, [x, y], colour) {
  const [HEIGHT, SIDE] = [16, 4];
  pen.beginPath();
  pen.roundRect(x, y - HEIGHT, pen.measureText(text).width + 2 * SIDE, HEIGHT, 3);
  Object.assign(pen, { fillStyle: colour }).fill();
  dom.label(pen, text, [x + SIDE, y - SIDE], INK.dark);
}
