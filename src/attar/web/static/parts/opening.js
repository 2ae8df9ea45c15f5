// Starting on a formula of one's own: empty, pasted, or from a file.

import { useAction } from "../answers.js";
import { ask, askWithFile } from "../client.js";
import { count } from "../format.js";
import { newDraft, showDraft } from "../state/drafts.js";
import { tell } from "../state/toast.js";
import { html, useState } from "../ui.js";
import { Button, FileDrop, Form, Problem } from "./controls.js";

const EXAMPLE = "Iso E Super  30 g\nHedione  20 g\nAmbroxan 10% in DPG  5 g";

let pasted = ""; // kept while other views are visited

export function OwnFormula() {
  const action = useAction();
  const [neat, setNeat] = useState(false);

  /** A file's first formula is shown, and any others wait among the unsaved ones. */
  function open(formulas, isNamed) {
    const drafts = formulas.filter(({ recipe }) => recipe).toReversed()
      .map(({ name, recipe, remarks }) => newDraft(recipe, { title: isNamed || formulas.length > 1 ? name : "", remarks, isWork: true }));
    const problems = formulas.map(({ problem }) => problem).filter(Boolean);
    if (formulas.length > 1) tell([`${count(drafts.length, "formula")} opened; the others are in Notebook, not yet saved.`, ...problems].join(" "), { bad: problems.length > 0 });
    showDraft(drafts.at(-1));
  }
  const openText = () => action.run(async () => {
    open(await ask("recipe/read", { text: pasted, neat }), false);
    pasted = "";
  });
  return html`
    <section class="card own"><h2>Your own formula</h2>
      <p class="hint">In grams, parts or percent, a material a line. Paste it from a spreadsheet, a forum or your notes.</p>
      <${Form} class="stacked" action=${openText}>
        <textarea rows="5" required aria-label="Paste a formula" placeholder=${EXAMPLE} spellcheck=${false} defaultValue=${pasted} onInput=${({ target }) => (pasted = target.value)} />
        <label class="check"><input type="checkbox" checked=${neat} onChange=${() => setNeat(!neat)} />Amounts are of neat material, whatever my bottles hold</label>
        <div class="actions"><button class="primary">Open it</button><${Button} onClick=${() => showDraft(newDraft({ lines: [], name: "" }))}>Start an empty one<//></div>
      <//>
      <${Problem} error=${action.error} />
      <${FileDrop} onFile=${(file) => file && action.run(async () => open(await askWithFile("recipe/upload", file, { neat }), true))}>
        <b>Open a formula file</b><span class="muted">CSV, Excel, ODS, JSON or text</span>
      <//>
    </section>`;
}
