// Making and finding elements. Users' names only ever enter the page as text nodes.
"use strict";

/** @type {(one: unknown, other: unknown) => boolean} of plain data */
const areEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const dom = {
  /** @param {string} id */
  get: (id) => /** @type {HTMLElement} */ (document.getElementById(id)),

  /** @param {string} id */
  input: (id) => /** @type {HTMLInputElement} */ (dom.get(id)),

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   * @param {(Node | string)[]} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  /** @type {(text: string, className?: string) => HTMLElement} */
  text: (text, className = "") => dom.make("span", { className }, text),

  /** @type {(pressed: boolean, onclick: () => void, ...children: (Node | string)[]) => HTMLElement} */
  button: (pressed, onclick, ...children) =>
    dom.make("button", { ariaPressed: String(pressed), onclick }, ...children),

  /**
   * Replaces an element's children, and keeps the keyboard's place among them. A field that is
   * being typed in is left alone.
   * @param {string} id
   * @param {Element[]} children
   */
  fill(id, children) {
    const [parent, active] = [dom.get(id), document.activeElement];
    const controls = () => [...parent.querySelectorAll("button, input, [tabindex]")];
    const focused = controls().findIndex((control) => control === active);
    if (focused >= 0 && active?.classList.contains("typing")) return;
    parent.replaceChildren(...children);
    const control = /** @type {HTMLElement | undefined} */ (controls()[focused]);
    if (control?.tagName !== active?.tagName) return;
    control?.focus({ preventScroll: true });
    if (dom.isField(control)) control.select();
  },

  /** @param {unknown} element @returns {element is HTMLInputElement} whether it takes typing */
  isField: (element) => element instanceof HTMLInputElement && /text|number/.test(element.type),

  /**
   * @param {string} id of a select element
   * @param {string[]} labels
   * @param {number} chosen
   * @param {(index: number) => void} choose
   */
  choices(id, labels, chosen, choose) {
    const select = /** @type {HTMLSelectElement} */ (dom.get(id));
    const shown = [...select.options].map(({ textContent }) => textContent);
    // Otherwise a build would close the list while it is open.
    if (!areEqual(shown, labels))
      select.replaceChildren(...labels.map((label) => new Option(label)));
    select.selectedIndex = chosen;
    select.onchange = () => choose(select.selectedIndex);
    (select.closest("label") ?? select).hidden = labels.length < 2 && id !== "product";
  },

  /** @param {string} name of a colour in theme.css */
  colour: (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`),

  /**
   * Clears a canvas, and makes its units CSS pixels.
   * @param {HTMLElement} element
   */
  pen(element) {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px Inter, system-ui, sans-serif";
    pen.lineJoin = pen.lineCap = "round";
    return { pen, width, height };
  },

  /** @type {(pen: Pen, points: Point[], colour: string, width?: number) => void} */
  line(pen, points, colour, width = 1) {
    pen.beginPath();
    points.forEach(([x, y]) => pen.lineTo(x, y));
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  },

  /** @type {(pen: Pen, centre: Point, radius: number, colour: string) => void} */
  disc(pen, [x, y], radius, colour) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: colour }).fill();
  },

  /** @type {(pen: Pen, text: string, place: Point, colour: string) => void} */
  label: (pen, text, [x, y], colour) =>
    Object.assign(pen, { fillStyle: colour }).fillText(text, x, y),
};

/** @type {(title: string, remark: string, ...content: Node[]) => HTMLElement} */
function card(title, remark, ...content) {
  const heading = dom.make("h2", {}, title, dom.text(remark, "quiet"));
  return dom.make("div", { className: "card" }, heading, ...content);
}

/** Colours that tell clips and boxes apart, on any art and in either theme. @param {number} index */
function paletteColour(index) {
  const PALETTE = ["#ff7a85", "#4fd1a5", "#6cb6ff", "#ffb454", "#c79bff", "#c5dc5a", "#5fd4e8"];
  return PALETTE[index % PALETTE.length];
}

/** @param {string} color */
function swatch(color) {
  const dot = dom.text("", "dot");
  dot.style.color = color;
  return dot;
}

const words = {
  /** @type {(count: number, noun: string) => string} */
  count: (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`,

  /** @type {(number: number, decimals: number) => string} */
  number: (number, decimals) => String(Number(number.toFixed(decimals))),

  /** @param {number} bytes */
  size: (bytes) =>
    bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`,
};
