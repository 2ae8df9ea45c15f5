// A saved formula's versions, with their smelling notes and the batches made of them.

import { address } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { notebook } from "../client.js";
import { amount, when } from "../format.js";
import { isChanged, nameOf, update } from "../state/drafts.js";
import { refreshShelves, session } from "../state/session.js";
import { complain, tell } from "../state/toast.js";
import { html, useState } from "../ui.js";
import { Comparison } from "./compare.js";
import { Answer, Button, Field, Form, Problem, Select } from "./controls.js";
import { Locked } from "./notices.js";

export const VERDICTS = [["too loud", "is too loud"], ["too faint", "is too faint"], ["cannot smell", "I cannot smell"]];

export const Stars = ({ stars }) => stars && html`<span class="stars" role="img" aria-label=${`${stars} of 5 stars`}>${"★".repeat(stars)}<i>${"★".repeat(5 - stars)}</i></span>`;

/** Move something to the trash, and offer to undo that. `then` runs after either. */
export async function trash(what, then) {
  try {
    const deletion = await notebook("delete", what);
    await then();
    tell(`Deleted ${deletion.what}.`, { undo: async () => (await notebook("undo", { deletion: deletion.id }), then()) });
  } catch (error) {
    complain(error);
  }
}

function NoteForm({ draft, reference, onAdded }) {
  const action = useAction();
  const [stars, setStars] = useState(null);
  const [said, setSaid] = useState({ material: "", verdict: VERDICTS[0][0] });
  const names = [...new Set(draft.present.recipe.lines.filter((line) => line.bottle && line.material.kind !== "solvent").map(nameOf))];
  const add = () => action.run(async () => {
    await notebook("note", { reference, text: draft.noteText ?? "", stars, materials: said.material ? { [said.material]: said.verdict } : {} });
    update(draft, { noteText: "" });
    setStars(null);
    setSaid({ ...said, material: "" });
    onAdded();
  });
  return html`
    <${Form} class="stacked" action=${add}>
      <${Field} label=${`How version ${draft.saved.number} smells to you`}>
        <textarea rows="4" placeholder="Sharp at first; after an hour the rose comes through." value=${draft.noteText ?? ""} onInput=${({ target }) => update(draft, { noteText: target.value })} />
      <//>
      <div class="rating" role="group" aria-label="Rating">
        ${[1, 2, 3, 4, 5].map((n) => html`<${Button} aria-label=${`${n} of 5 stars`} aria-pressed=${n === stars} data-lit=${n <= stars || null} onClick=${() => setStars(n === stars ? null : n)}>★<//>`)}
      </div>
      <div class="inline">
        <${Field} label="One material" wide><${Select} options=${[["", "none stands out"], ...names.map((name) => [name, name])]} value=${said.material} onPick=${(material) => setSaid({ ...said, material })} /><//>
        ${said.material && html`<${Select} aria-label="Its strength" options=${VERDICTS} value=${said.verdict} onPick=${(verdict) => setSaid({ ...said, verdict })} />`}
      </div>
      <p class="hint">Ratings, and what you say of a material, teach attar <a href="#/nose">your nose</a>.</p>
      <${Problem} error=${action.error} />
      <button class="primary">Add the note</button>
    <//>`;
}

function History({ draft, history: { versions, notes, batches }, reload, onCompare }) {
  const { name } = draft.saved;
  const erase = (label, what) => html`<${Button} class="plain small" aria-label=${label} onClick=${() => trash(what, async () => (await refreshShelves(), reload()))}>Delete<//>`;
  return html`<ul class="versions">${versions.map(({ number, saved, comment, stars }) => {
    const [reference, isOpen] = [`${name}@${number}`, number === draft.saved.number];
    return html`
      <li key=${number} aria-current=${isOpen || null}>
        <header>
          <h3>Version ${number}</h3><${Stars} stars=${stars} /><small>${when(saved)}${isOpen && " · open"}</small>
          <div class="actions">
            ${!isOpen && html`<a class="button small" aria-label=${`Open version ${number}`} href=${address("formula", { saved: reference, use: draft.use || "none", strength: draft.strength })}>Open</a>`}
            ${(!isOpen || isChanged(draft)) && html`<${Button} class="small" aria-label=${`Compare with version ${number}`} onClick=${() => onCompare(number)}>Compare<//>`}
            ${!isOpen && erase(`Delete version ${number}`, { formula: reference })}
          </div>
        </header>
        <p>${comment}</p>
        <ul>
          ${notes.filter((note) => note.number === number).map((note) => html`
            <li key=${note.id}><div><p class="written">${note.text}</p><small><${Stars} stars=${note.stars} /> ${when(note.saved)}</small></div>${erase("Delete the note", { note: note.id })}</li>`)}
          ${batches.filter((batch) => batch.number === number).map((batch) => html`
            <li key=${`batch ${batch.id}`}><div>Made ${amount(batch.grams)} g<small>${when(batch.saved)}</small></div>${erase("Delete the batch", { batch: batch.id })}</li>`)}
        </ul>
      </li>`;
  })}</ul>`;
}

function Versions({ draft }) {
  const { name, number } = draft.saved;
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges((count) => count + 1);
  const answer = useAnswer(() => notebook("history", { reference: name }), [name, number, changes]);
  const [compared, setCompared] = useState(null);
  const renaming = useAction();
  const rename = ({ renamed }) => renaming.run(async () => {
    const title = await notebook("rename", { formula: name, name: renamed });
    update(draft, { saved: { name: title, number }, title });
  });
  const recipes = async () => [(await notebook("version", { reference: `${name}@${compared}` })).recipe, draft.present.recipe];
  const own = isChanged(draft) ? "Now" : `Version ${number}`;
  return html`
    <div class="bench">
      <section class="card"><h2>Versions</h2>
        <${Answer} of=${answer} waiting="Opening the notebook…">${(history) => html`<${History} draft=${draft} history=${history} reload=${reload} onCompare=${setCompared} />`}<//>
        <${Form} class="inline" action=${rename}>
          <${Field} label="The formula’s name" wide><input name="renamed" required autocomplete="off" defaultValue=${name} /><//><button>Rename</button>
        <//>
        <${Problem} error=${renaming.error} />
      </section>
      <section class="card"><h2>Smelling notes</h2>
        ${isChanged(draft) && html`<p class="notice">You have changed the doses since version ${number}. If you smelled the new ones, save them first.</p>`}
        <${NoteForm} draft=${draft} reference=${`${name}@${number}`} onAdded=${reload} />
      </section>
    </div>
    ${compared && html`<${Comparison} title=${name} titles=${[`Version ${compared}`, own]} recipes=${recipes} use=${draft.use} onClose=${() => setCompared(null)} />`}`;
}

export function VersionsTab({ draft, onSave }) {
  if (!session.secret) return html`<${Locked} />`;
  if (draft.saved) return html`<${Versions} draft=${draft} />`;
  return html`
    <section class="card"><h2>Not in your notebook yet</h2>
      <p class="hint">Save it, and you can write down how it smells, keep each trial as a version, and compare them.</p>
      <${Button} class="primary" onClick=${onSave}>Save it<//></section>`;
}
