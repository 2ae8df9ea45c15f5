// The shelf: the bottles that formulas are made from.

import { useAction, useAnswer } from "../answers.js";
import { downloadFromNotebook, notebook } from "../client.js";
import { count } from "../format.js";
import { BottleForm, BottleRow, isUsable } from "../parts/bottles.js";
import { Answer, Button, Choice, Field, FileDrop, Fold, Form, Problem, Remarks, Select, UndoRedo } from "../parts/controls.js";
import { NameLists } from "../parts/materials.js";
import { Locked } from "../parts/notices.js";
import { trash } from "../parts/versions.js";
import { refreshShelves, session } from "../state/session.js";
import { changeShelf, receive, redoShelf, shelving, undoShelf } from "../state/shelf.js";
import { complain } from "../state/toast.js";
import { html, useState, useTitle } from "../ui.js";

const PAGE = 60;
const GROUPS = {
  unusable: ["To fix", (bottle) => !isUsable(bottle)],
  repaired: ["Repaired or guessed", (bottle) => isUsable(bottle) && bottle.problems.length > 0],
  all: ["All", () => true],
};
const INTRODUCTION = [
  ["A name is enough", "Trade names and CAS numbers are read, and so is “Ambroxan 10% in DPG”."],
  ["More columns help", "A dilution, a price and the stock go to the weighing sheet. Notes on the smell describe your own bases."],
  ["It stays here", "The shelf is kept in your notebook, on this machine. Your file is never changed."],
];

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Every word is somewhere in the bottle's cells, or in what it was read as. */
function matches(bottle, words) {
  const text = folded([bottle.material, ...bottle.cas, ...bottle.notes, ...Object.values(bottle.record)].join(" "));
  return words.every((word) => text.includes(word));
}

/** Bottles keep their keys when others come and go, so that an open form stays with its own. */
function keysOf(bottles) {
  const seen = new Map();
  return bottles.map(({ name }) => `${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)}|${name}`);
}

function Bottles({ name, bottles }) {
  const members = (group) => bottles.filter(GROUPS[group][1]);
  const [view, setView] = useState({ group: members("unusable").length && bottles.length > PAGE ? "unusable" : "all", text: "", limit: PAGE });
  const narrow = (fields) => setView({ ...view, limit: PAGE, touched: null, ...fields });
  const words = folded(view.text).split(/\s+/).filter(Boolean);
  const keys = keysOf(bottles);
  // A search covers every group, and the bottle that was just fixed stays in view.
  const shown = bottles.filter((bottle) => bottle.position === view.touched || (words.length ? matches(bottle, words) : GROUPS[view.group][1](bottle)));
  const groups = Object.entries(GROUPS).map(([group, [title]]) => [group, html`${title}<b>${members(group).length.toLocaleString("en")}</b>`]);
  return html`
    <div class="toolbar">
      <${Choice} label="Bottles to show" options=${groups} value=${words.length ? "all" : view.group} onPick=${(group) => narrow({ group, text: "" })} />
      <${Field} label="Find a bottle"><input type="search" placeholder="name, CAS number, note" value=${view.text} onInput=${({ target }) => narrow({ text: target.value })} /><//>
    </div>
    <ul class="rows">${shown.slice(0, view.limit).map((bottle) => html`
      <${BottleRow} key=${keys[bottle.position]} shelf=${name} bottle=${bottle} onTouched=${(cells) => setView({ ...view, touched: cells === null ? null : bottle.position })} />`)}</ul>
    ${!shown.length && html`<p class="waiting">No such bottles.</p>`}
    ${shown.length > view.limit && html`<${Button} onClick=${() => setView({ ...view, limit: view.limit + 4 * PAGE })}>Show more of the other ${shown.length - view.limit}<//>`}`;
}

function Upkeep({ name }) {
  const action = useAction();
  const save = (format) => action.run(() => downloadFromNotebook("shelf/file", { name, format }));
  const rename = ({ renamed }) => action.run(async () => {
    const kept = await notebook("rename", { shelf: name, name: renamed });
    for (const step of [...shelving.past, ...shelving.future]) if (step.name === name) step.name = kept;
    await refreshShelves(kept);
  });
  return html`
    <${Fold} summary="Download, rename or delete this shelf">
      <${Form} class="inline" action=${rename}>
        ${["CSV", "XLSX"].map((format) => html`<${Button} aria-label=${`Download the cleaned ${format}`} onClick=${() => save(format.toLowerCase())}>↓ ${format}<//>`)}
        <${Field} label="The shelf’s name" wide><input name="renamed" required autocomplete="off" defaultValue=${name} /><//><button>Rename</button>
        <${Button} class="plain" onClick=${() => trash({ shelf: name }, refreshShelves)}>Delete this shelf<//>
      <//>
      <${Problem} error=${action.error} />
    <//>`;
}

const Gaps = ({ starters }) => html`
  <section class="part"><h2>${Object.keys(starters).length ? "Families that the shelf lacks" : "Every main odour family is on the shelf"}</h2>
    <dl class="gaps">${Object.entries(starters).map(([family, fillers]) => html`<div><dt>${family}</dt><dd>${fillers.join(", ")}</dd></div>`)}</dl>
    <a class="button" href="#/buy">What to buy next</a>
  </section>`;

function SavedShelf({ name }) {
  const answer = useAnswer(() => notebook("shelf", { name }), []);
  const [adding, setAdding] = useState(false);
  // With the server stopped, the bottles stay on show, and so does any open form.
  const [last] = useState({});
  last.shelf = answer.value ?? last.shelf;
  return html`
    ${last.shelf && html`<${Problem} error=${answer.error} retry=${answer.retry} />`}
    <${Answer} of=${last.shelf ? { ...answer, value: last.shelf, error: null } : answer} waiting=${`Reading ${name}…`}>${({ bottles, remarks, starters }) => html`
      <section class="card">
        <div class="toolbar">
          <div><h2>${name}</h2><p class="hint">Formulas can use ${bottles.filter(isUsable).length.toLocaleString("en")} of ${count(bottles.length, "bottle")}.</p></div>
          <div class="actions"><${UndoRedo} ...${shelving} undo=${undoShelf} redo=${redoShelf} />
            <${Button} class="primary" data-key="add" aria-expanded=${adding} onClick=${() => setAdding(!adding)}>Add a bottle<//></div>
        </div>
        ${adding && html`<${BottleForm} shelf=${name} onDone=${() => setAdding(false)} />`}
        <${Remarks} list=${remarks} /><${Bottles} name=${name} bottles=${bottles} /><${Upkeep} name=${name} />
      </section>
      <${Gaps} starters=${starters} />`}<//>`;
}

function NoShelf() {
  const [adding, setAdding] = useState(false);
  const action = useAction();
  return html`
    <div class="actions">
      <${Button} aria-expanded=${adding} onClick=${() => setAdding(!adding)}>Add a bottle<//>
      <${Button} disabled=${action.busy} onClick=${() => action.run(() => changeShelf("starter"))}>Begin with a copy of the starter shelf<//>
      <a class="button" href="#/buy">What to buy</a>
    </div>
    <${Problem} error=${action.error} />
    ${adding && html`<section class="card first"><${BottleForm} onDone=${() => setAdding(false)} /></section>`}
    <dl class="points">${INTRODUCTION.map(([title, text]) => html`<div><dt>${title}</dt><dd>${text}</dd></div>`)}</dl>
    <p class="hint">Until then, formulas come from <a href="#/molecule">a starter shelf of common materials</a>.</p>`;
}

export function ShelfView() {
  useTitle("Shelf");
  const { secret, shelf, shelves } = session;
  const choices = [...shelves.map(({ name }) => [name, name]), ["", "The starter shelf"]];
  return html`
    <div class=${shelf ? "shelf-view" : "shelf-view empty"} onDrop=${(event) => secret && receive(event.dataTransfer.files[0])}>
      <header class="heading toolbar">
        <div><h1>Your shelf</h1><p class="lede">Formulas are composed only from the bottles listed here.</p></div>
        ${shelves.length > 0 && html`<${Field} label="Shelf in use"><${Select} options=${choices} value=${shelf} onPick=${(name) => refreshShelves(name).catch(complain)} /><//>`}
      </header>
      ${secret ? html`
        <${FileDrop} onFile=${receive}><b>Drop your inventory here, or choose a file</b><span class="muted">CSV, Excel, ODS, JSON or a plain list</span><//>
        ${shelf ? html`<${SavedShelf} key=${shelf} name=${shelf} />` : html`<${NoShelf} />`}<${NameLists} />` : html`
        ${session.browserShelf && html`<p class="notice quiet">This browser holds “${session.browserShelf.file}”. It moves into your notebook once that is unlocked.</p>`}<${Locked} />`}
    </div>`;
}
