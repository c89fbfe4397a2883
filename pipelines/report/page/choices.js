// Changes to rigmill.json: showing them at once, saving them, and taking them back. Where no server
// can save them, they wait, and the page offers the command that would.
"use strict";

/** @type {(options: any, key: Key) => any} null if it is not set */
const valueAt = (options, key) =>
  key.reduce((held, name) => (held && Object.hasOwn(held, name) ? held[name] : null), options);

/** @type {(options: any, edit: Edit) => boolean} */
const isIn = (options, { changes }) =>
  changes.every(({ key, value }) => areEqual(valueAt(options, key), value));

const choices = {
  /** @type {string | undefined} there is one while a server takes changes */
  secret: undefined,
  /** @type {Record<string, object>} the file's options, by target */
  stored: {},
  /** @type {Change[]} of the drag that is going on */
  trial: [],
  /** @type {Edit[]} sent, but not yet in a build that the page shows */
  pending: [],
  /** @type {Edit[]} made while there was no server */
  unsaved: [],
  /** @type {Record<"undo" | "redo", Edit[]>} */
  history: { undo: [], redo: [] },
  /** Requests go one at a time, so each sees what the one before it stored. */
  requests: Promise.resolve(),

  /** @param {Key} key @returns {any} null if it is not in the file */
  storedAt: (key) => valueAt(choices.stored, [state.product?.target ?? "", ...key]),

  /** What the page shows but no build has yet, the oldest first. */
  ahead() {
    const edits = [...choices.unsaved, ...choices.pending];
    const own = edits.filter(({ target }) => target === state.product?.target);
    return [...own.flatMap(({ changes }) => changes), ...choices.trial];
  },

  /**
   * @template Value
   * @param {Key} key @param {Value} built
   * @returns {Value}
   */
  value: (key, built) =>
    choices.ahead().findLast((change) => areEqual(change.key, key))?.value ?? built,

  /**
   * The same for an option that holds values by name.
   * @template Value
   * @param {Key} key @param {Iterable<[string, Value]>} built
   */
  values(key, built) {
    const values = new Map(built);
    for (const change of choices.ahead()) {
      if (areEqual(change.key, key) && areEqual(change.value, [])) values.clear();
      if (!areEqual(change.key.slice(0, -1), key)) continue;
      if (change.value === null) values.delete(change.key[key.length]);
      else values.set(change.key[key.length], change.value);
    }
    return values;
  },

  /** @param {Key[]} keys @returns {Change[]} that unset those of them that are in the file */
  unsetting: (keys) =>
    keys.filter((key) => choices.storedAt(key) !== null).map((key) => ({ key, value: null })),

  /** @param {() => Promise<void>} request */
  send: (request) => (choices.requests = choices.requests.then(request).catch(reportError)),

  /** Reads the file, and the secret of this run of the server. */
  load: () =>
    choices.send(async () => {
      const response = await fetch("/choices").catch(() => undefined);
      const answer = response?.ok ? await response.json() : {};
      choices.secret = answer.secret;
      choices.stored = answer.choices ?? choices.stored;
      choices.unsaved = choices.unsaved.filter(
        (edit) => !isIn(valueAt(choices.stored, [edit.target]), edit),
      );
    }),

  /** What the last good build was given, which saves asking a server, and serves without one. */
  takeFromProducts() {
    const entries = state.products.map(({ target, set }) => [target, set.chosen ?? {}]);
    if (choices.pending.length === 0) choices.stored = Object.fromEntries(entries);
  },

  /**
   * Forgets the edits that the products were built with, and those before them.
   * @param {Edit[]} others that are known to have been built
   */
  noteBuilt(others) {
    const builtWith = (/** @type {Edit} */ { target }) =>
      state.products.find((product) => product.target === target)?.set.chosen;
    const last = choices.pending.findLastIndex(
      (edit) => edit.isSaved && (others.includes(edit) || isIn(builtWith(edit), edit)),
    );
    choices.pending.splice(0, last + 1);
  },

  /** @param {string} label @param {Change[]} changes */
  save(label, changes, target = state.product?.target ?? "") {
    if (changes.length === 0) return;
    const edit = { label, target, changes };
    if (choices.secret) choices.post(edit, "undo", true);
    else choices.unsaved.push(edit);
    renderSoon();
  },

  /** @param {"undo" | "redo"} way */
  travel(way) {
    if (way === "undo" && choices.unsaved.pop()) return renderSoon();
    choices.send(async () => {
      const edit = choices.secret && choices.history[way].pop();
      if (edit) choices.post(edit, way === "undo" ? "redo" : "undo", false);
      renderSoon();
    });
  },

  /** @param {Edit} edit @param {"undo" | "redo"} wayBack @param {boolean} isNew */
  post(edit, wayBack, isNew) {
    choices.pending.push(edit);
    choices.send(async () => {
      const { changed, undo = [], error, findings = [], choices: stored } = await postEdit(edit);
      choices.stored = stored ?? choices.stored;
      if (changed) {
        edit.isSaved = true;
        choices.history[wayBack].push({ label: edit.label, target: edit.target, changes: undo });
        if (isNew) choices.history.redo = [];
        tellOfEdit(edit, wayBack, findings);
        choices.noteBuilt([]); // the build may have been heard of first
      } else {
        choices.pending = choices.pending.filter((each) => each !== edit);
      }
      if (error) toast.show(dom.text("Not saved: ", "error"), error);
      renderSoon();
    });
  },
};

/**
 * Each change says what it replaces, so that none overwrites what this page has not seen.
 * @param {Edit} edit
 * @returns {Promise<{ changed?: boolean, undo?: Change[], choices?: Record<string, object>, findings?: Finding[], error?: string }>}
 */
async function postEdit({ target, changes }) {
  const guarded = changes.map((change) => ({
    expect: valueAt(choices.stored, [target, ...change.key]),
    ...change,
  }));
  const headers = { "Content-Type": "application/json", "X-Rigmill-Secret": choices.secret ?? "" };
  const body = JSON.stringify({ target, changes: guarded });
  return fetch("/choices", { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ error: "rigmill does not answer; is `rigmill watch --serve` still running?" }));
}

/**
 * A change that the pipeline's own file beats would otherwise just spring back.
 * @param {Edit} edit @param {"undo" | "redo"} wayBack @param {Finding[]} findings
 */
function tellOfEdit({ label, changes }, wayBack, findings) {
  const [verb, button] = wayBack === "undo" ? ["Saved: ", "Undo"] : ["Undone: ", "Redo"];
  const back = fields.action(button, () => choices.travel(wayBack));
  const beaten = findings.find(
    ({ code, key }) => code === "overridden" && changes.some((change) => areEqual(change.key, key)),
  );
  if (!beaten) return toast.show(dom.text(verb, "quiet"), label, back);
  toast.show(dom.text("No effect: ", "warning"), `${sourceOf(beaten)} sets the ${label}`, back);
}
