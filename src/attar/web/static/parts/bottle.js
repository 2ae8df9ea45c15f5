// Changing a line's bottle: for another dilution, or for another material.

import { useAction, useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { capital, readNumber } from "../format.js";
import { edit, nameOf } from "../state/drafts.js";
import { html } from "../ui.js";
import { Answer, Button, Dialog, Field, Form, Problem } from "./controls.js";
import { SubstituteList } from "./materials.js";

const SOLVENTS = ["DPG", "Ethanol", "TEC", "IPM", "Benzyl benzoate"];

function Substitutes({ draft, line, onPick }) {
  const answer = useAnswer(() => ask("similar", { material: nameOf(line) }), []);
  const isUnused = ({ name }) => !draft.present.recipe.lines.some((other) => nameOf(other) === name);
  const title = ({ name }) => html`<${Button} class="material" aria-label=${`Use ${name}`} onClick=${() => onPick(name)}>${name}<//>`;
  return html`
    <h4>The closest predicted smells on the shelf</h4>
    <${Answer} of=${answer} calm waiting="Looking for substitutes…">${({ substitutes }) => html`<${SubstituteList} substitutes=${substitutes.filter(isUnused)} title=${title} />`}<//>`;
}

export function BottleDialog({ draft, lineKey: key, line, onClose }) {
  const action = useAction();
  const name = nameOf(line);
  const swap = (material) => action.run(async () => (await edit(draft, "swap", { key, material, message: `${name} swapped for ${material}` }), onClose()));
  const dilute = ({ dilution, solvent, keep }) => action.run(async () => {
    const percent = readNumber(dilution);
    if (!(percent > 0 && percent <= 100)) throw new Error("A dilution is above 0%, and 100% at most.");
    await edit(draft, "dilute", { key, dilution: percent, solvent: solvent.trim() || null, keep_dose: Boolean(keep) });
    onClose();
  });
  return html`
    <${Dialog} title=${name} onClose=${onClose}>
      ${line.reason && html`<p class="hint">${capital(line.role ?? "why")}: ${line.reason}.</p>`}
      ${line.bottle && html`
        <${Form} class="inline" action=${dilute}>
          <${Field} label="Dilution (%)"><input name="dilution" class="number" inputmode="decimal" required autocomplete="off" defaultValue=${line.bottle.dilution} /><//>
          <${Field} label="Solvent" wide><input name="solvent" list="solvents" autocomplete="off" defaultValue=${line.bottle.solvent ?? ""} /><//>
          <button>Change the dilution</button>
          <label class="check"><input type="checkbox" name="keep" defaultChecked />Weigh more or less, so that it stays as strong</label>
          <datalist id="solvents">${SOLVENTS.map((solvent) => html`<option value=${solvent} />`)}</datalist>
        <//>`}
      <${Form} class="inline" action=${({ material }) => swap(material.trim())}>
        <${Field} label="Swap for any material" wide><input name="material" list="known" required autocomplete="off" /><//><button>Swap</button>
      <//>
      <p class="hint">The dose follows the new material’s strength.</p>
      <${Problem} error=${action.error} />
      ${line.bottle && line.material.kind !== "solvent" && html`<${Substitutes} draft=${draft} line=${line} onPick=${swap} />`}
    <//>`;
}
