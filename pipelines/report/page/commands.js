// The choices as people see them: the command for those that wait, and the list of those stored.
"use strict";

/** @param {string} word is quoted as host/lua/rigmill/settle.lua does it */
function shellWord(word) {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return /["$`\\!%]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** @param {unknown} value as `rigmill set` reads it */
function typedValue(value) {
  const isPlain = (/** @type {unknown} */ item) => /^[\w.-]+$/.test(String(item));
  if (Array.isArray(value) && value.length > 0 && value.every(isPlain)) return value.join(",");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** One command for all that waits to be saved. Of two changes to one key, the later counts. */
function unsavedCommand() {
  /** @type {Map<string, unknown>} */
  const values = new Map();
  let opening = "rigmill set .";
  for (const { target, changes } of choices.unsaved) {
    const { set } = state.products.find((product) => product.target === target) ?? {};
    for (const { key, value } of changes) values.set((set?.prefix ?? "") + key.join("."), value);
    opening = set?.command ?? opening;
  }
  const parts = [...values].flatMap(([name, value]) =>
    value === null ? ["--unset", name] : [`${name}=${typedValue(value)}`],
  );
  return [opening, ...parts.map(shellWord)].join(" ");
}

function renderUnsaved() {
  dom.get("unsaved").hidden = choices.unsaved.length === 0;
  if (choices.unsaved.length === 0) return;
  const command = unsavedCommand();
  const finish = (/** @type {boolean} */ isKept) => {
    const edits = choices.unsaved.splice(0);
    for (const { label, changes, target } of isKept ? edits : [])
      choices.save(label, changes, target);
    render();
  };
  dom.fill("unsaved", [
    dom.text("Not saved. Run this in the project's folder:", "warning"),
    dom.make("code", {}, command),
    choices.secret
      ? fields.action("Save", () => finish(true))
      : fields.action("Copy", () => toast.copy(command)),
    fields.action("Discard", () => finish(false)),
  ]);
}

/** @param {any} options @param {Key} key @returns {Change[]} a list counts as one value */
function leavesOf(options, key = []) {
  const isBranch = options && typeof options === "object" && !Array.isArray(options);
  if (!isBranch) return [{ key, value: options }];
  return Object.entries(options).flatMap(([name, value]) => leavesOf(value, [...key, name]));
}

function renderStored() {
  const target = state.product?.target ?? "";
  const stored = leavesOf(valueAt(choices.stored, [target]) ?? {});
  const rows = stored.slice(0, MOST_ROWS).map(({ key, value }) => {
    const name = key.join(".");
    const unset = () => choices.save(`${name} is unset`, [{ key, value: null }]);
    const code = dom.make("code", {}, `${name} = ${typedValue(value)}`);
    return fields.line(fields.remover(name, unset), code);
  });
  dom.get("chosen").hidden = rows.length === 0;
  dom.get("chosen").textContent = `${words.count(stored.length, "choice")} in rigmill.json`;
  dom.fill("stored", rows);
  if (rows.length === 0) dom.get("stored").hidePopover();
}

function renderChoices() {
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    const waiting = way === "undo" ? choices.unsaved.at(-1) : undefined;
    const edit = waiting ?? (choices.secret ? choices.history[way].at(-1) : undefined);
    const button = dom.input(way);
    button.disabled = !edit;
    button.title = [button.ariaLabel, edit?.label].filter(Boolean).join(": ");
    button.onclick = () => choices.travel(way);
  }
  renderUnsaved();
  renderStored();
}

/**
 * An offer as a change. One that adds to a list keeps what has been added since the build, and one
 * for a clip is for this character's alone.
 * @param {Product} product @param {Settlement} offer
 * @returns {Change}
 */
function changeOf({ details, target }, { key, value = null, command }) {
  if (Array.isArray(value) && command.includes(`${key.join(".")}+=`)) {
    const held = [choices.value(key, valueAt(choices.stored, [target, ...key])) ?? []].flat();
    const added = value.filter((item) => !held.some((own) => areEqual(own, item)));
    return { key, value: [...held, ...added] };
  }
  /** @type {SpriteClip | null} */
  const sprite = key[0] === "clips" ? valueAt(details.sprites?.animations, [key[1]]) : null;
  return { key: sprite ? key.with(1, sprite.key) : key, value };
}

/** @param {Settlement} offer */
function offerLabel({ is_kept: isKept, lead = "", key, value }) {
  if (isKept) return "Keep";
  if (key[0] === "include") return "Bring back";
  if (value === undefined) return "Unset";
  if (key.at(-1) === "rows") return "Name the rows";
  if (/^for (?!that)/.test(lead)) return lead.replace("for", "Take as");
  if (/^to (?!settle)/.test(lead))
    return lead.replace(/^to (.)/, (_, first) => first.toUpperCase());
  return "Take the other";
}

/**
 * A button for each way to settle a guess.
 * @param {Settlement[]} offers @param {Product} product
 * @param {string} [other] what to call the answer that was not chosen
 */
function settleButtons(offers, product, other) {
  return offers.map((offer) => {
    const { key, value } = changeOf(product, offer);
    const label = (!offer.is_kept && other) || offerLabel(offer);
    const outcome = value === null ? "is unset" : `= ${typedValue(value)}`;
    const what = key[0] === "accept" ? "the guess is right" : `${key.join(".")} ${outcome}`;
    const save = () => choices.save(what, [changeOf(product, offer)], product.target);
    return fields.action(label, save, offer.command);
  });
}
