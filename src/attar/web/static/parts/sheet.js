// The weighing sheet: to print, to download, or to follow at the scale.

import { productRequest } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { ask, download } from "../client.js";
import { percent } from "../format.js";
import { update } from "../state/drafts.js";
import { html } from "../ui.js";
import { Answer, Button, Field, NumberField, Problem, Remarks, Select, Table } from "./controls.js";
import { Alerts, LimitSummary } from "./limits.js";
import { AtTheScale } from "./scale.js";

const STEPS = [[0.0001, "0.1 mg"], [0.001, "1 mg"], [0.01, "10 mg"], [0.1, "0.1 g"], [1, "1 g"]];
// A line's other cells are the user's own columns, such as where the bottle stands.
const OURS = new Set([
  "material", "bottle", "dilution", "solvent", "grams", "active percent", "solvent grams", "trial from grams",
  "trial to grams", "cost", "prepare", "cas", "smiles", "descriptors", "warnings", "shortage",
]);

export const ownCells = (line) => Object.entries(line).filter(([name, cell]) => !OURS.has(name) && cell).map((pair) => pair.join(": ")).join(" · ");
export const bottleOf = ({ dilution, solvent }) => (dilution === 100 ? "neat" : `${dilution}%${solvent ? ` in ${solvent}` : ""}`);

function SheetTable({ sheet, decimals, alerts }) {
  const grams = (value) => value.toFixed(decimals);
  const priced = sheet.lines.some((line) => line.cost !== null);
  return html`
    <${Table} class="sheet" headings=${["Bottle", "Weigh", "Dilution", "Counted neat", "Solvent", "Trial range", ...(priced ? ["Cost"] : []), "Weighed"]}>
      <tbody>${sheet.lines.map((line, at) => html`
        <tr data-alarm=${alerts[at].length > 0 || null}>
          <th scope="row">${line.bottle}<small>${ownCells(line)}</small><small class="prepare">${line.prepare}</small><${Alerts} alerts=${alerts[at]} /></th>
          <td class="grams">${grams(line.grams)} g</td><td class="dilution">${bottleOf(line)}</td><td>${percent(line["active percent"])}</td>
          <td>${grams(line["solvent grams"])} g</td><td>${grams(line["trial from grams"])}–${grams(line["trial to grams"])} g</td>
          ${priced && html`<td>${line.cost?.toFixed(2) ?? "unknown"}</td>`}<td class="weighed" />
        </tr>`)}</tbody>
      <tfoot><tr><th scope="row">In all</th><td class="grams">${grams(sheet.batch_grams)} g</td><td colspan="4" />
        ${priced && html`<td>${sheet.cost?.toFixed(2)}</td>`}<td class="weighed" /></tr></tfoot>
    <//>`;
}

export const StepField = ({ draft }) => html`
  <${Field} label="The scale reads"><${Select} options=${STEPS} value=${draft.step} onPick=${(step) => update(draft, { step: Number(step) })} /><//>`;

function Sheet({ draft }) {
  const { recipe } = draft.present;
  const request = { recipe, batch: draft.batch, resolution: draft.step, ...productRequest(draft) };
  const answer = useAnswer(() => ask("sheet", request), [request]);
  const saving = useAction();
  const save = (format) => saving.run(() => download("sheet/file", { ...request, format, title: draft.title.slice(0, 200) }));
  const begin = () => update(draft, { weighing: { ...answer.value, recipe, resolution: draft.step, poured: {}, done: {} } });
  function setBatch(batch) {
    if (!(batch > 0 && batch <= 1e6)) throw new Error("A batch weighs above 0 g, and a tonne at most.");
    update(draft, { batch });
  }
  return html`
    <section class="card weighing">
      <div class="toolbar">
        <h2>Weighing sheet</h2>
        <div class="options">
          <${Field} label="Batch (g)"><${NumberField} value=${draft.batch} onCommit=${setBatch} /><//><${StepField} draft=${draft} />
          <fieldset class="actions" aria-label="Use the sheet" disabled=${!answer.value || answer.busy}>
            <${Button} class="primary" onClick=${begin}>Start weighing<//><${Button} onClick=${() => print()}>Print<//>
            ${["CSV", "XLSX", "HTML"].map((format) => html`<${Button} aria-label=${`Download ${format}`} onClick=${() => save(format.toLowerCase())}>↓ ${format}<//>`)}
          </fieldset>
        </div>
      </div>
      <${Problem} error=${saving.error} />
      <${Answer} of=${answer}>${(weighing) => html`
        <${Remarks} list=${[...weighing.sheet.remarks, ...draft.remarks.filter(({ severity }) => severity !== "info")]} apart=${["composition_unknown"]} />
        <${SheetTable} ...${weighing} />
        <h3 class="label">Highest use, as weighed</h3><${LimitSummary} limits=${weighing.limits} use=${draft.use} />`}<//>
    </section>`;
}

export const WeighingTab = ({ draft }) => html`<${draft.weighing ? AtTheScale : Sheet} draft=${draft} />`;
