// Saving a formula in the notebook.

import { useAction, useAnswer } from "../answers.js";
import { notebook } from "../client.js";
import { markSaved, settled } from "../state/drafts.js";
import { session } from "../state/session.js";
import { tell } from "../state/toast.js";
import { html, useState } from "../ui.js";
import { Dialog, Field, Form, Problem } from "./controls.js";
import { Locked } from "./notices.js";

export const suggestedName = ({ saved, title }) => saved?.name ?? (title.length <= 60 ? title : "");

function SaveForm({ draft, onClose }) {
  const action = useAction();
  const [name, setName] = useState(suggestedName(draft));
  const { value: formulas = [] } = useAnswer(() => notebook("formulas"), []);
  const namesake = formulas.find((formula) => formula.name.toLowerCase() === name.trim().toLowerCase());
  const save = ({ comment }) => action.run(async () => {
    await settled(draft);
    const { recipe } = draft.present;
    const version = await notebook("save", { name, recipe, comment, typed: draft.typed });
    markSaved(draft, version, recipe);
    tell(`Saved as ${version.name}, version ${version.number}.`);
    onClose();
  });
  return html`
    <${Form} class="stacked" action=${save}>
      <${Field} label="Name"><input required autofocus=${!draft.saved} autocomplete="off" value=${name} onInput=${({ target }) => setName(target.value)} /><//>
      <p class="hint">${namesake ? `This adds a version to “${namesake.name}”. Its earlier ones stay as they are.` : "This starts a new formula."}</p>
      <${Field} label=${draft.saved ? "What changed" : "Comment"}><input name="comment" autofocus=${Boolean(draft.saved)} autocomplete="off" defaultValue=${draft.present.wish ?? ""} /><//>
      <${Problem} error=${action.error} />
      <button class="primary">Save in the notebook</button>
    <//>`;
}

export const SaveDialog = ({ draft, onClose }) => html`
  <${Dialog} class="narrow" title="Save" onClose=${onClose}>${session.secret ? html`<${SaveForm} draft=${draft} onClose=${onClose} />` : html`<${Locked} />`}<//>`;
