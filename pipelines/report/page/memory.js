// What a tab keeps through a reload.
"use strict";

const memory = {
  NAME: `rigmill ${location.pathname}`,

  /** @type {{ name?: string, target?: string }} the character that was shown */
  product: {},

  keep() {
    const { name, target } = state.product ?? memory.product;
    const { view, clip, skin, variant, time, playing, rate, measure, background, tool, box } =
      state;
    const kept = {
      state: { view, clip, skin, variant, time, playing, rate, measure, background, tool, box },
      product: { name, target },
      switches: [...state.switches],
      history: choices.history,
      theme: state.theme,
    };
    sessionStorage.setItem(memory.NAME, JSON.stringify(kept));
  },

  recall() {
    let kept;
    try {
      kept = JSON.parse(sessionStorage.getItem(memory.NAME) ?? "null");
    } catch {
      return; // a browser that refuses cookies refuses this too
    }
    addEventListener("pagehide", memory.keep);
    if (!kept) return;
    Object.assign(state, kept.state, { switches: new Set(kept.switches), theme: kept.theme });
    memory.product = kept.product;
    choices.history = kept.history;
  },
};
