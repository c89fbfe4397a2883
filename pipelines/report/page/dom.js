// Making and finding elements. Users' names only ever enter the page as text nodes.
"use strict";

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
   * Replaces an element's children, and keeps the keyboard's place among them.
   * @param {string} id
   * @param {Element[]} children
   */
  fill(id, children) {
    const parent = dom.get(id);
    const controls = () => [...parent.querySelectorAll("button, [tabindex]")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    parent.replaceChildren(...children);
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
  },

  /**
   * @param {string} id of a select element
   * @param {string[]} labels
   * @param {number} chosen
   * @param {(index: number) => void} choose
   */
  choices(id, labels, chosen, choose) {
    const select = /** @type {HTMLSelectElement} */ (dom.get(id));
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

const words = {
  /** @type {(count: number, noun: string) => string} */
  count: (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`,

  /** @type {(number: number, decimals: number) => string} */
  number: (number, decimals) => String(Number(number.toFixed(decimals))),

  /** @param {number} bytes */
  size: (bytes) =>
    bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`,
};
