// Labelled controls that hold one value. A field commits when it is left or Enter is pressed.
"use strict";

/** @typedef {Partial<Pick<HTMLInputElement, "id" | "min" | "step" | "pattern" | "title" | "placeholder" | "required">>} FieldProperties */

const fields = {
  /** @type {(name: string, ...controls: (Node | string)[]) => HTMLElement} */
  row: (name, ...controls) => fields.line(dom.text(name, "quiet"), ...controls),

  /** @param {(Node | string)[]} controls @returns {HTMLElement} */
  line(...controls) {
    return dom.make("div", { className: "field" }, ...controls);
  },

  /**
   * @param {string} ariaLabel @param {string} defaultValue
   * @param {(text: string) => void} commit
   * @param {FieldProperties} properties
   */
  text(ariaLabel, defaultValue, commit, properties = {}) {
    const look = { type: "text", spellcheck: false, ...properties };
    const input = dom.make("input", { ariaLabel, defaultValue, ...look });
    // Its text cannot tell: "1", on the way to "12", may be the value that it had.
    input.oninput = () => input.classList.add("typing");
    input.onblur = () => input.classList.remove("typing");
    input.onchange = () => {
      const text = input.value.trim();
      if (!input.reportValidity() || text === input.defaultValue) return;
      input.classList.remove("typing");
      input.defaultValue = input.value;
      commit(text);
    };
    input.onkeydown = ({ key }) => {
      if (key === "Escape") input.value = input.defaultValue;
      if (key === "Escape" || key === "Enter") input.blur();
    };
    return input;
  },

  /**
   * @param {string} label @param {number} value
   * @param {(value: number) => void} commit
   * @param {FieldProperties} properties
   */
  number(label, value, commit, properties = {}) {
    const look = { type: "number", step: "any", required: true, ...properties };
    return fields.text(label, words.number(value, 2), (text) => commit(Number(text)), look);
  },

  /** @type {(ariaLabel: string, checked: boolean, commit: (checked: boolean) => void) => HTMLElement} */
  check: (ariaLabel, checked, commit) =>
    dom.make("input", { type: "checkbox", ariaLabel, checked, onchange: () => commit(!checked) }),

  /** @type {(label: string, onclick: () => void, title?: string) => HTMLButtonElement} */
  action: (label, onclick, title = "") =>
    dom.make("button", { className: "action", onclick, title }, label),

  /** @type {(what: string, onclick: () => void) => HTMLElement} */
  remover: (what, onclick) =>
    dom.make("button", { className: "remove", ariaLabel: `Remove ${what}`, onclick }, "×"),

  /**
   * Numbers that are typed as "0-3, 7".
   * @param {string} label @param {number[]} numbers @param {number} count that there are
   * @param {(numbers: number[]) => void} commit
   */
  spans(label, numbers, count, commit) {
    const pattern = String.raw`\s*\d+(\s*-\s*\d+)?([\s,]+\d+(\s*-\s*\d+)?)*\s*`;
    const title = `Numbers from 0 to ${count - 1}, such as 0-3, 7`;
    const commitText = (/** @type {string} */ text) => {
      const ends = [...text.matchAll(/(\d+)(?:\s*-\s*(\d+))?/g)].map(([, from, to = from]) =>
        [from, to].map(Number),
      );
      if (ends.flat().every((end) => end < count))
        return commit(ends.flatMap(([from, to]) => spans.between(from, to)));
      toast.show(dom.text(`The last frame is ${count - 1}.`, "error"));
      renderSoon();
    };
    const look = { pattern, title, required: true };
    return fields.text(label, spans.of(numbers).join(", "), commitText, look);
  },
};

const spans = {
  /** @type {(from: number, to: number) => number[]} both ends count, either way round */
  between: (from, to) =>
    Array.from({ length: Math.abs(to - from) + 1 }, (_, step) =>
      to < from ? from - step : from + step,
    ),

  /** @param {number[]} numbers @returns {string[]} such as "0-3" and "7" */
  of(numbers) {
    const starts = [...numbers.keys()].filter((at) => numbers[at] !== numbers[at - 1] + 1);
    return starts.map((start, index) => {
      const [first, last] = [numbers[start], numbers[(starts[index + 1] ?? numbers.length) - 1]];
      return first === last ? `${first}` : `${first}-${last}`;
    });
  },
};
