// The formulas that are open in this tab, each with its undo history. They outlive views and reloads.

import { address, go, lineParam, readLines, readSearch, titleOf } from "../address.js";
import { ask, notebook } from "../client.js";
import { announce, redraw } from "../ui.js";
import { usualStrength } from "../vocabulary.js";
import { session } from "./session.js";
import { complain } from "./toast.js";

const KEY = "attar.drafts";
const UNDO_STEPS = 200;
const STORED_UNDO_STEPS = 15;
const KEPT_WITHOUT_WORK = 8;
const USUAL_PRODUCT = { use: "eau de parfum", strength: 15 }; // as the composer assumes

const drafts = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]").map((draft) => [draft.id, draft]));
const queues = new WeakMap();
let storing;

export const draftWith = (id) => drafts.get(id);
export const isChanged = (draft) => JSON.stringify(draft.present.recipe.lines) !== draft.unchanged;

/** Whether closing the tab would lose something of a draft. */
export const holdsWork = (draft) =>
  (isChanged(draft) && draft.present.recipe.lines.length > 0) || Object.keys(draft.weighing?.poured ?? {}).length > 0 || Boolean(draft.noteText);

export const unsavedDrafts = () => [...drafts.values()].filter(holdsWork).reverse();

function store() {
  const idle = [...drafts.values()].filter((draft) => !holdsWork(draft) && draft.id !== history.state?.draft);
  for (const { id } of idle.slice(0, -KEPT_WITHOUT_WORK)) drafts.delete(id);
  for (const steps of [STORED_UNDO_STEPS, 0]) {
    const latest = (list) => list.slice(Math.max(0, list.length - steps));
    try {
      return sessionStorage.setItem(KEY, JSON.stringify([...drafts.values()].map((draft) => ({ ...draft, past: latest(draft.past), future: latest(draft.future) }))));
    } catch {
      // The storage is full. The drafts are still in memory, and leaving the page asks first.
    }
  }
}

/** Change what a draft holds beside its recipe. */
export function update(draft, fields) {
  Object.assign(draft, fields);
  clearTimeout(storing);
  storing = setTimeout(store, 300);
  redraw();
}

addEventListener("pagehide", store);
addEventListener("beforeunload", (event) => {
  document.activeElement?.blur(); // a typed dose counts too
  if (unsavedDrafts().length || [...drafts.values()].some((draft) => queues.get(draft)?.length)) event.preventDefault();
});

export const nameOf = (line) => line.bottle?.name ?? line.recipe.name;
export const dilutionIn = (line) => line.bottle?.dilution ?? 100;
export const totalOf = (recipe) => recipe.lines.reduce((total, line) => total + line.amount, 0);

/** A name for each line that stays the same when other lines come and go. */
export function lineKeys({ lines }) {
  const names = lines.map((line) => `${dilutionIn(line)}|${nameOf(line)}`);
  return names.map((name, at) => `${names.slice(0, at).filter((other) => other === name).length}|${name}`);
}

/** `isWork` marks a formula that exists nowhere else, such as a pasted one. */
export function newDraft(recipe, { isWork = false, inPercent = Math.abs(totalOf(recipe) - 100) < 1e-6, ...fields } = {}) {
  const draft = {
    id: crypto.randomUUID(), title: "", saved: null, from: null, search: readSearch(new URLSearchParams()), remarks: [],
    ...USUAL_PRODUCT, batch: 10, step: 0.001, typed: true,
    present: { recipe, inPercent }, past: [], future: [], unchanged: isWork ? "" : JSON.stringify(recipe.lines), ...fields,
  };
  drafts.set(draft.id, draft);
  update(draft, {});
  return draft;
}

export function discard(draft) {
  drafts.delete(draft.id);
  update(draft, {});
}

export function pinsOf({ present: { recipe } }) {
  const active = (line) => Number(((line.amount * dilutionIn(line)) / totalOf(recipe)).toPrecision(6));
  return recipe.lines.filter((line) => line.pinned).map((line) => `${nameOf(line)}=${active(line)}`);
}

/** An address from which any tab can open the draft as it is now. */
export function draftAddress(draft, tab) {
  const { present, saved, search, from, use, strength, batch, step } = draft;
  const lines = (!saved || isChanged(draft)) && {
    pin: pinsOf(draft),
    amounts: present.inPercent ? null : 1,
    line: present.recipe.lines.map((line) => lineParam(line.amount, dilutionIn(line), nameOf(line))),
  };
  const title = saved || draft.title === titleOf(search) ? null : draft.title;
  return address("formula", { tab, saved: saved && `${saved.name}@${saved.number}`, title, ...search, from, use: use || "none", strength, batch, step, ...lines });
}

export const showDraft = (draft, tab, replace = false) => go(draftAddress(draft, tab), { state: { draft: draft.id }, replace });

/** The lines of results that were clicked, by address: unlike that, they say why each is there. */
export const handedOver = new Map();

/** Open the formula that an address holds or names. */
export async function draftFromAddress(hash, params) {
  const search = readSearch(params);
  const lines = handedOver.get(hash) ?? readLines(params);
  if (!lines.every(({ material, amount, dilution }) => material && amount >= 0 && dilution > 0)) {
    throw new Error("This address holds no whole formula. It may have been cut short.");
  }
  const use = search.use === "none" ? "" : search.use;
  const fields = {
    search, title: params.get("title") ?? titleOf(search), from: params.get("from") ?? (titleOf(search) ? "find" : null), typed: !titleOf(search),
    batch: Number(params.get("batch")) || 10, step: Number(params.get("step")) || 0.001,
    ...(search.use && { use, strength: Number(search.strength) || usualStrength(use) }),
  };
  const version = params.has("saved") && (session.secret || !lines.length) && await notebook("version", { reference: params.get("saved") });
  if (version) Object.assign(fields, { saved: { name: version.name, number: version.number }, title: version.name });
  if (!lines.length) return newDraft(version ? version.recipe : { lines: [], name: "" }, fields);
  const inPercent = !params.has("amounts");
  const [{ recipe, remarks }] = await ask("recipe/read", { lines, total: inPercent ? 100 : null });
  return newDraft(recipe, { ...fields, remarks, inPercent, isWork: Boolean(version) });
}

/** Make `present` the draft's next step. Steps of one `gesture`, such as a drag, are undone as one. */
export function advance(draft, present, { gesture, remarks = [] } = {}) {
  const joins = gesture && gesture === draft.gesture;
  const past = joins ? draft.past : [...draft.past, draft.present].slice(-UNDO_STEPS);
  const added = remarks.filter(({ message }) => !draft.remarks.some((old) => old.message === message));
  update(draft, { present, past, future: [], gesture, remarks: [...draft.remarks, ...added] });
}

/** Run jobs one at a time, each on the recipe that the last one left, whatever view is shown by then. */
function inTurn(draft, run, gesture) {
  if (!queues.has(draft)) queues.set(draft, []);
  const queue = queues.get(draft);
  return new Promise((resolve, reject) => {
    if (gesture && queue.length > 1 && queue.at(-1).gesture === gesture) queue.pop().resolve();
    if (queue.push({ run, gesture, resolve, reject }) > 1) return;
    (async () => {
      for (; queue.length; queue.shift()) await queue[0].run().then(queue[0].resolve, queue[0].reject);
    })();
  });
}

/** Resolves once every edit so far has been made. */
export const settled = (draft) => inTurn(draft, async () => {});

/** Have the library make an edit. `key` names a line, and `message` is for screen readers. */
export function edit(draft, name, { key, gesture, message, inPercent, ...fields } = {}) {
  return inTurn(draft, async () => {
    const { recipe } = draft.present;
    const line = key && lineKeys(recipe).indexOf(key);
    if (line < 0) return; // an earlier edit took it away
    const edited = await ask("recipe/edit", { ...fields, recipe, edit: name, line, keep_total: draft.present.inPercent });
    advance(draft, { recipe: edited.recipe, inPercent: inPercent ?? draft.present.inPercent }, { gesture, remarks: edited.remarks });
    if (message) announce(message);
  }, gesture);
}

/** `edit`, for a control that has no place of its own for a refusal. */
export const tryEdit = (...edited) => edit(...edited).catch(complain);

const travel = (from, to, said) => (draft) => inTurn(draft, async () => {
  if (!draft[from].length) return;
  update(draft, { present: draft[from].at(-1), [from]: draft[from].slice(0, -1), [to]: [...draft[to], draft.present], gesture: null });
  announce(said);
});
export const undo = travel("past", "future", "Undone");
export const redo = travel("future", "past", "Redone");

/** Note that the draft, with these `lines`, is now a version in the notebook. */
export const markSaved = (draft, { name, number }, { lines }) =>
  update(draft, { saved: { name, number }, title: name, unchanged: JSON.stringify(lines) });
