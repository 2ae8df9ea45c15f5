// A bottle on the shelf, and the form that adds or changes one.

import { useAction } from "../answers.js";
import { amount, percent } from "../format.js";
import { changeShelf, undoShelf } from "../state/shelf.js";
import { tell } from "../state/toast.js";
import { html, useLayoutEffect, useRef, useState } from "../ui.js";
import { plain } from "../wording.js";
import { Button, Field, Form, Problem } from "./controls.js";
import { MaterialLink } from "./materials.js";
import { Tags } from "./notes.js";

const FIELDS = {
  name: "Name", dilution: "Dilution (%)", solvent: "Solvent", price: "Price per gram", stock: "Stock (g)",
  cas: "CAS number", smiles: "Structure", smell: "Smells like",
};
const STATUSES = { molecule: "molecule", described: "mixture", solvent: "solvent", unresolved: "unknown", conflict: "conflict" };

export const isUsable = ({ status }) => status !== "unresolved" && status !== "conflict";

/** Send some of a bottle's `cells`, or null to remove it. With no `bottle`, one is added. */
export async function saveBottle(shelf, bottle, cells) {
  const changed = await changeShelf("edit", { name: shelf, position: bottle?.position, was: bottle?.record, cells });
  const name = cells?.name ?? bottle.name;
  const said = [`${name} ${cells ? (bottle ? "changed" : "added") : "removed"}.`, ...changed.remarks.map(({ message }) => message)];
  tell(said.join(" "), { undo: changed.before && undoShelf });
}

/** Only the cells that were typed in are sent, so the others stay exactly as they are. */
export function BottleForm({ shelf, bottle: shown, onDone, onSaved }) {
  const action = useAction();
  const [typed, setTyped] = useState({});
  const [bottle, setBottle] = useState(shown); // as it was read, so that a change in another tab is noticed
  const form = useRef(null);
  useLayoutEffect(() => form.current.querySelector("input, textarea").focus(), []);
  useLayoutEffect(() => void (action.error?.status === 409 && setBottle(shown)), [action.error]);
  const commit = (cells) => action.run(async () => {
    if (!cells || Object.keys(cells).length) await saveBottle(shelf, bottle, cells);
    onSaved?.(cells);
    onDone();
  });
  const control = (key) => html`
    <${bottle?.cells[key].includes("\n") ? "textarea" : "input"} autocomplete="off" spellcheck=${false} list=${key === "name" ? "known" : null} required=${key === "name" && !bottle}
      placeholder=${bottle?.implied[key]} value=${typed[key] ?? bottle?.cells[key] ?? ""} onInput=${({ target }) => setTyped({ ...typed, [key]: target.value })} />`;
  return html`
    <div class="editor" ref=${form}>
      <${Form} action=${() => commit(typed)} onKeyDown=${({ key }) => key === "Escape" && onDone()}>
        ${Object.entries(FIELDS).map(([key, label]) => html`<${Field} label=${label}>${control(key)}<//>`)}
        <div class="actions">
          <button class="primary">${bottle ? "Save" : "Add the bottle"}</button><${Button} onClick=${onDone}>Cancel<//>
          ${bottle && html`<${Button} class="plain" onClick=${() => commit(null)}>Remove the bottle<//>`}
          <span class="hint">${Object.keys(bottle?.implied ?? {}).length ? "What is grey comes from the name, and follows it." : "A name is enough. Describe the smell of a base of your own."}</span>
        </div>
      <//>
      <${Problem} error=${action.error} />
    </div>`;
}

export function BottleRow({ shelf, bottle, onTouched }) {
  const [open, setOpen] = useState(false);
  const action = useAction();
  const { name, status, material, dilution, notes, problems, suggestions, cells, stock_grams } = bottle;
  const usable = isUsable(bottle);
  const facts = [
    material && material.toLowerCase() !== name.toLowerCase() && material,
    usable && dilution !== 100 && `at ${percent(dilution)}${cells.solvent && ` in ${cells.solvent}`}`,
    cells.price && `${cells.price} a gram`,
    stock_grams === 0 ? "empty" : stock_grams && `${amount(stock_grams)} g left`,
  ];
  const verb = usable ? "Edit" : "Fix";
  const take = (suggestion) => action.run(() => (onTouched(), saveBottle(shelf, bottle, { name: suggestion, dilution: cells.dilution || String(dilution) })));
  return html`
    <li data-status=${status}>
      <span class="status">${STATUSES[status]}</span>
      <div class="about">
        ${usable && status !== "solvent" ? html`<${MaterialLink} name=${name} />` : html`<b>${name || "(no name)"}</b>`}
        <span class="muted">${facts.filter(Boolean).join(" · ")}</span>${notes.length > 0 && html`<${Tags} notes=${notes.slice(0, 5)} />`}
        ${problems.map((text) => html`<small>${plain(text)}</small>`)}
        ${suggestions.length > 0 && html`<div class="actions"><span class="muted">Did you mean</span>
          ${suggestions.map((suggestion) => html`<${Button} class="small" onClick=${() => take(suggestion)}>${suggestion}<//>`)}</div>`}
        <${Problem} error=${action.error} />
      </div>
      <${Button} class=${usable ? "plain" : ""} aria-expanded=${open} aria-label=${`${verb} ${name}`} onClick=${() => setOpen(!open)}>${verb}<//>
      ${open && html`<${BottleForm} shelf=${shelf} bottle=${bottle} onSaved=${onTouched} onDone=${() => setOpen(false)} />`}
    </li>`;
}
