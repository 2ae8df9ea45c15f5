// The notebook: every saved formula, the ones not yet saved, and a way in for one's own.

import { address } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { downloadFromNotebook, notebook, notebookWithFile } from "../client.js";
import { count, when } from "../format.js";
import { Answer, Button, Field, FileDrop, Fold, Problem } from "../parts/controls.js";
import { Locked } from "../parts/notices.js";
import { OwnFormula } from "../parts/opening.js";
import { Stars, trash } from "../parts/versions.js";
import { discard, showDraft, unsavedDrafts } from "../state/drafts.js";
import { refreshShelves, session } from "../state/session.js";
import { tell } from "../state/toast.js";
import { html, useState, useTitle } from "../ui.js";

const PAGE = 50;

function Unsaved() {
  const drafts = unsavedDrafts();
  const titleOf = (draft) => draft.title || "Your formula";
  return drafts.length > 0 && html`
    <section class="card"><h2>Not yet saved</h2><p class="hint">These are kept until you close this tab.</p>
      <ul class="entries">${drafts.map((draft) => html`
        <li key=${draft.id}>
          <div><${Button} class="material" onClick=${() => showDraft(draft, draft.weighing ? "weigh" : null)}>${titleOf(draft)}<//>
            <small>${count(draft.present.recipe.lines.length, "line")}${draft.saved && ` · from version ${draft.saved.number}`}${draft.weighing && " · being weighed"}</small></div>
          <${Button} class="plain small" aria-label=${`Discard ${titleOf(draft)}`} onClick=${() => confirm(`Discard your changes to “${titleOf(draft)}”?`) && discard(draft)}>Discard<//>
        </li>`)}</ul>
    </section>`;
}

function Saved({ changes, reload }) {
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const answer = useAnswer(() => notebook(text.trim() ? "search" : "formulas", { limit: limit + 1, ...(text.trim() && { text }) }), [text, limit, changes]);
  const entry = ({ name, versions, number, saved, stars, comment }) => html`
    <li key=${`${name}@${number}`}>
      <div><a class="material" href=${address("formula", { saved: number ? `${name}@${number}` : name })}>${name}</a> <${Stars} stars=${stars} />
        <small>${[number ? `version ${number}` : count(versions, "version"), when(saved), comment].filter(Boolean).join(" · ")}</small></div>
      ${!number && html`<${Button} class="plain small" aria-label=${`Delete ${name}`} onClick=${() => trash({ formula: name }, reload)}>Delete<//>`}
    </li>`;
  return html`
    <section class="card">
      <div class="toolbar"><h2>Saved formulas</h2>
        <${Field} label="Search names, materials and notes"><input type="search" value=${text} onInput=${({ target }) => setText(target.value)} /><//></div>
      <${Answer} of=${answer} waiting="Opening the notebook…">${(found) => html`
        <ul class="entries">${found.slice(0, limit).map(entry)}</ul>
        ${!found.length && html`<p class="waiting">${text.trim() ? "Nothing has those words." : html`Nothing yet. <a href="#/">Compose a formula</a> or open your own, and save it.`}</p>`}
        ${found.length > limit && html`<${Button} onClick=${() => setLimit(limit * 4)}>Show more<//>`}`}<//>
    </section>`;
}

function Trash({ changes, reload }) {
  const answer = useAnswer(() => notebook("trash"), [changes]);
  const action = useAction();
  const restore = (deletion) => action.run(async () => (tell(`Brought back ${(await notebook("undo", { deletion })).what}.`), reload()));
  const empty = () => confirm("Remove everything in the trash for good?") && action.run(async () => (await notebook("trash/empty"), reload()));
  return html`<${Answer} of=${answer} waiting="Opening the trash…">${(deletions) => html`
    <ul class="entries">${deletions.map(({ id, what, saved }) => html`
      <li key=${id}><div>${what}<small>${when(saved)}</small></div><${Button} class="small" aria-label=${`Bring back ${what}`} onClick=${() => restore(id)}>Bring back<//></li>`)}</ul>
    ${deletions.length ? html`<${Button} class="plain" onClick=${empty}>Empty the trash<//>` : html`<p class="hint">Nothing has been deleted.</p>`}
    <${Problem} error=${action.error} />`}<//>`;
}

function Upkeep({ changes, reload }) {
  const action = useAction();
  const take = (file) => file && action.run(async () => {
    const added = await notebookWithFile("import", file);
    tell(`Added ${count(added.versions, "version")} and ${count(added.notes, "note")}. What was here already is as it was.`);
    await reload();
  });
  return html`
    <section class="card upkeep"><h2>The whole notebook</h2>
      <p class="hint">Formulas, notes, batches, shelves and <a href="#/nose">what attar has learned of your nose</a>, in one file on this machine.</p>
      <div class="actions"><${Button} onClick=${() => action.run(() => downloadFromNotebook("export"))}>↓ Export everything<//><${FileDrop} class="button" onFile=${take}>Import an export<//></div>
      <${Problem} error=${action.error} />
      <${Fold} summary="Trash"><${Trash} changes=${changes} reload=${reload} /><//>
    </section>`;
}

export function NotebookView() {
  useTitle("Notebook");
  const [changes, setChanges] = useState(0);
  const reload = () => (setChanges((before) => before + 1), refreshShelves());
  return html`
    <header class="heading"><h1>Your notebook</h1><p class="lede">Every trial as a version, with how it smelled to you.</p></header>
    <div class="bench">
      <div><${Unsaved} />${session.secret ? html`<${Saved} changes=${changes} reload=${reload} />` : html`<${Locked} />`}</div>
      <div><${OwnFormula} />${session.secret && html`<${Upkeep} changes=${changes} reload=${reload} />`}</div>
    </div>`;
}
