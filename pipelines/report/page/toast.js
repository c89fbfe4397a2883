// The line that floats at the bottom, to say what was just done.
"use strict";

const toast = {
  timer: 0,

  /** @param {(Node | string)[]} children */
  show(...children) {
    const SHOWN_MILLISECONDS = 6000;
    dom.get("toast").replaceChildren(...children);
    dom.get("toast").hidden = false;
    clearTimeout(toast.timer);
    toast.timer = setTimeout(toast.hide, SHOWN_MILLISECONDS);
  },

  hide() {
    dom.get("toast").hidden = true;
  },

  /** @param {string} text @param {string} advice on where to paste it */
  async copy(text, advice = "") {
    const verb = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(() => "Copied ")
      .catch(() => "Select and copy ");
    toast.show(dom.text(verb, "quiet"), dom.make("code", {}, text), dom.text(advice, "quiet"));
  },
};
