// Fields, forms, dialogs and messages that every view uses.

import { useAction } from "../answers.js";
import { readNumber } from "../format.js";
import { complain } from "../state/toast.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { plain } from "../wording.js";

export const Field = ({ label, children, wide }) => html`<label class=${wide ? "field wide" : "field"}><span>${label}</span>${children}</label>`;

export const Button = ({ children, ...attributes }) => html`<button type="button" ...${attributes}>${children}</button>`;

/** A form that runs `action` in place of loading a page. */
export const Form = ({ action, children, ...attributes }) =>
  html`<form ...${attributes} onSubmit=${(event) => (event.preventDefault(), action(Object.fromEntries(new FormData(event.target, event.submitter)), event.target))}>${children}</form>`;

/** A `<select>` of [value, label] pairs. */
export const Select = ({ options, value, onPick, ...attributes }) => html`
  <select ...${attributes} value=${String(value ?? "")} onChange=${({ target }) => onPick(target.value)}>
    ${options.map(([option, label]) => html`<option value=${option}>${label}</option>`)}
  </select>`;

/** Buttons of which one is pressed. `options` are [value, label] pairs. */
export const Choice = ({ label, options, value, onPick }) => html`
  <div class="tabs" role="group" aria-label=${label}>
    ${options.map(([option, text]) => html`<${Button} aria-pressed=${option === value} onClick=${() => onPick(option)}>${text}<//>`)}
  </div>`;

export const Table = ({ headings, children, ...attributes }) => html`
  <table ...${attributes}><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>${children}</table>`;

/** A fold whose content is only drawn, and asked for, once it is open. */
export function Fold({ summary, children, ...attributes }) {
  const [open, setOpen] = useState(false);
  return html`<details ...${attributes} onToggle=${({ target }) => setOpen(target.open)}><summary>${summary}</summary>${open && children}</details>`;
}

/**
 * A number that counts as soon as the field is left. `onCommit(number)` may refuse by throwing.
 * With `optional`, an emptied field commits null.
 */
export function NumberField({ value, onCommit, optional = false, ...attributes }) {
  const [typed, setTyped] = useState(null);
  const pending = useRef(null);
  async function commit() {
    const text = pending.current;
    if (text === null) return;
    pending.current = null;
    try {
      if (text.trim() || optional) await onCommit(text.trim() ? readNumber(text) : null);
    } catch (error) {
      complain(error);
    }
    if (pending.current === null) setTyped(null);
  }
  function onKeyDown(event) {
    if (event.key === "Escape") setTyped((pending.current = null));
    if (event.key === "Enter") (event.preventDefault(), commit());
  }
  // Back takes the field away without leaving it first.
  const latest = useRef(null);
  latest.current = commit;
  useLayoutEffect(() => () => void latest.current(), []);
  return html`<input class="number" inputmode="decimal" autocomplete="off" enterkeyhint="done" ...${attributes} value=${typed ?? value ?? ""}
    data-typing=${typed === null ? null : ""} onInput=${({ target }) => setTyped((pending.current = target.value))}
    onFocus=${({ target }) => target.select()} onBlur=${commit} onKeyDown=${onKeyDown} />`;
}

/** A word that counts on Enter, on leaving the field, or when picked from its list. A refused one stays. */
export function WordField({ onCommit, onRefuse, ...attributes }) {
  const action = useAction();
  const refused = useRef(null);
  const commit = (input) => input.value.trim() && action.run(async () => {
    const text = input.value;
    try {
      await onCommit(text.trim());
      if (input.value === text) input.value = "";
    } catch (error) {
      refused.current = text;
      onRefuse(error);
    }
  });
  // Typing needs more than a match with the list, since "pine" begins "pineapple".
  const isPicked = (event) => (event.inputType ?? "insertReplacementText") === "insertReplacementText";
  return html`<input autocomplete="off" enterkeyhint="done" ...${attributes}
    onInput=${(event) => isPicked(event) && commit(event.target)}
    onKeyDown=${(event) => event.key === "Enter" && (event.preventDefault(), commit(event.target))}
    onBlur=${({ target }) => target.value !== refused.current && commit(target)} />`;
}

/** A label that takes a file, chosen or dropped. */
export function FileDrop({ onFile, children, ...attributes }) {
  const [over, setOver] = useState(false);
  return html`
    <label class="drop" ...${attributes} data-over=${over || null} onDragOver=${() => setOver(true)} onDragLeave=${() => setOver(false)}
      onDrop=${(event) => (event.stopPropagation(), event.preventDefault(), setOver(false), onFile(event.dataTransfer.files[0]))}>
      <input class="unseen" type="file" onChange=${({ target }) => (onFile(target.files[0]), (target.value = ""))} />${children}
    </label>`;
}

/** A modal dialog, open for as long as it is drawn. */
export function Dialog({ title, onClose, children, ...attributes }) {
  const element = useRef(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog.showModal();
    return () => dialog.close(); // which gives the focus back
  }, []);
  return html`
    <dialog ref=${element} aria-label=${title} ...${attributes} onCancel=${(event) => event.target === element.current && (event.preventDefault(), onClose())}>
      <header><h2>${title}</h2><${Button} class="plain" onClick=${onClose}>Close<//></header>
      ${children}
    </dialog>`;
}

/** Why something was refused. A server that did not answer can be asked again. */
export const Problem = ({ error, retry, calm }) => error && html`
  <p class=${calm ? "notice" : "notice bad"} role=${calm ? null : "alert"}>
    ${plain(error.message)}${retry && error.status === 0 && html` <${Button} class="link" onClick=${retry}>Try again<//>`}
  </p>`;

/** What `useAnswer` gave: `children(value)`, dimmed while a newer one is on its way. */
export const Answer = ({ of: { value, error, busy, retry }, waiting = "Predicting…", children, calm, ...attributes }) => html`
  <div ...${attributes} aria-busy=${busy}>
    ${error ? html`<${Problem} error=${error} retry=${retry} calm=${calm} />` : value === undefined ? html`<p class="waiting">${waiting}</p>` : children(value)}
  </div>`;

const TONES = { danger: "notice bad", warning: "notice", info: "notice quiet" };
const MANY_REMARKS = 3;

/** The library's remarks, but for the codes that a view shows `apart`. Many of one kind are folded. */
export function Remarks({ list, apart = [] }) {
  const shown = list.filter(({ code }, at) => !apart.includes(code) && list.findIndex(({ message }) => message === list[at].message) === at);
  return [...Map.groupBy(shown, ({ code }) => code).values()].map((group) => {
    const [{ severity, message }, ...others] = group;
    if (severity === "danger" || group.length <= MANY_REMARKS) return group.map((remark) => html`<p class=${TONES[remark.severity]}>${plain(remark.message)}</p>`);
    return html`<details class=${TONES[severity]}><summary>${plain(message)} And ${others.length} more like it.</summary>
      <ul>${others.map((remark) => html`<li>${plain(remark.message)}</li>`)}</ul></details>`;
  });
}

/** Undo and Redo. Ctrl-Z works too, but in a field that has typing of its own to undo. */
export function UndoRedo({ past, future, undo, redo }) {
  useLayoutEffect(() => {
    function onKeyDown(event) {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
      if (event.target.closest("dialog, textarea, [data-typing], input:not(.number, [type=range], [type=checkbox], :placeholder-shown)")) return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
  return html`
    <${Button} class="plain" data-repeats aria-disabled=${!past.length} onClick=${undo}>Undo<//>
    <${Button} class="plain" data-repeats aria-disabled=${!future.length} onClick=${redo}>Redo<//>`;
}
