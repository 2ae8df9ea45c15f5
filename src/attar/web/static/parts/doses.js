// A formula's lines, and the controls that edit them.

import { address } from "../address.js";
import { useAction } from "../answers.js";
import { amount, figure, percent, readNumber } from "../format.js";
import { edit, lineKeys, nameOf, totalOf, tryEdit } from "../state/drafts.js";
import { html, useRef, useState } from "../ui.js";
import { tint } from "../vocabulary.js";
import { BottleDialog } from "./bottle.js";
import { Button, Choice, Field, Form, NumberField, Problem } from "./controls.js";
import { Alerts } from "./limits.js";
import { MaterialLink, NameLists, shareOf, sourceOf } from "./materials.js";

// Sliders are logarithmic, so that a trace can be set too. Percents are in log odds, to come near 100.
const SLIDERS = {
  percent: { min: -4, max: 1.3, at: (dose) => Math.log10(dose / (100 - dose)), dose: (at) => 100 / (1 + 10 ** -at) },
  amount: { min: -2.5, max: 3, at: Math.log10, dose: (at) => 10 ** at },
};

function Slider({ draft, lineKey, line }) {
  const { min, max, at, dose } = SLIDERS[draft.present.inPercent ? "percent" : "amount"];
  const [held, setHeld] = useState(null);
  const drag = useRef({}).current;
  function slide({ target }) {
    drag.gesture ??= crypto.randomUUID();
    setHeld(target.value);
    drag.last = tryEdit(draft, "set", { key: lineKey, amount: Number(dose(target.valueAsNumber).toPrecision(3)), gesture: drag.gesture, as_far_as_it_fits: true });
  }
  async function release() {
    const { last } = drag;
    drag.gesture = null;
    await last;
    if (drag.last === last) setHeld(null);
  }
  return html`<input type="range" min=${min} max=${max} step="0.02" value=${held ?? Math.max(min, Math.min(max, at(line.amount) || 0))} disabled=${line.pinned}
    aria-label=${`Slide ${nameOf(line)}`} aria-valuetext=${amount(line.amount)} onInput=${slide} onChange=${release} />`;
}

/** Enter and the arrow keys go down and up the column of doses, as in a spreadsheet. */
function stepThroughDoses(event) {
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const doses = [...event.currentTarget.querySelectorAll(".number:enabled")];
  if (!step || !doses.includes(event.target)) return;
  event.preventDefault();
  doses[doses.indexOf(event.target) + step]?.focus();
}

function DoseLine({ draft, lineKey: key, line, facts, heading, onChange }) {
  const { inPercent, recipe } = draft.present;
  const name = nameOf(line);
  const { dilution, solvent } = line.bottle ?? {};
  const about = [!line.stage && facts?.stage, !inPercent && facts && percent(facts.percent), facts && shareOf(facts), facts && sourceOf(facts)].filter(Boolean);
  return html`
    <li data-alarm=${facts?.alerts.length > 0 || null} data-heading=${heading}>
      <div class="name" title=${line.reason} style=${tint(facts?.note)}>
        ${line.bottle ? html`<${MaterialLink} name=${name} />` : html`<a class="material" href=${address("formula", { saved: name })}>${name}</a>`}
        <small>
          ${line.bottle && html`<${Button} class="link" aria-label=${`Dilution of ${name}`} onClick=${onChange}>${dilution === 100 ? "neat" : `${percent(dilution)}${solvent ? ` in ${solvent}` : ""}`}<//>`}
          ${!line.bottle && "a formula"}${about.map((text) => ` · ${text}`)}
        </small>
      </div>
      <${Slider} draft=${draft} lineKey=${key} line=${line} />
      <label class="amount">
        <${NumberField} aria-label=${`Dose of ${name}`} value=${(inPercent ? figure : amount)(line.amount)} disabled=${line.pinned}
          onCommit=${(typed) => edit(draft, "set", { key, amount: typed })} />${inPercent && "%"}
      </label>
      <div class="actions">
        <${Button} class="plain pin" aria-label=${`Pin ${name}`} aria-pressed=${line.pinned} onClick=${() => tryEdit(draft, line.pinned ? "unpin" : "pin", { key })}>${line.pinned ? "Pinned" : "Pin"}<//>
        <${Button} class="plain" aria-label=${`Swap ${name}`} onClick=${onChange}>Swap<//>
        <${Button} class="plain remove" aria-label=${`Remove ${name}`} disabled=${inPercent && recipe.lines.length === 1}
          onClick=${() => tryEdit(draft, "remove", { key, message: `${name} removed` })}>×<//>
      </div>
      ${facts?.alerts.length > 0 && html`<div class="alerts"><${Alerts} alerts=${facts.alerts} /></div>`}
    </li>`;
}

function AddLine({ draft }) {
  const action = useAction();
  const { inPercent, recipe } = draft.present;
  const add = ({ material, dose }, form) => action.run(async () => {
    await edit(draft, "add", { material: material.trim(), amount: dose.trim() ? readNumber(dose) : null, message: `${material} added` });
    form.reset();
    form.elements.material.focus();
  });
  return html`
    <${Form} class="inline add-line" action=${add}>
      <${Field} label="Add a material" wide><input name="material" list="known" required autocomplete="off" placeholder="Hedione, or Calone 10% in DPG" /><//>
      <${Field} label=${inPercent ? "Percent" : "Amount"}>
        <input name="dose" class="number" inputmode="decimal" autocomplete="off" required=${!recipe.lines.length} placeholder=${recipe.lines.length ? "usual" : ""} /><//>
      <button>Add</button><${NameLists} />
    <//>
    <${Problem} error=${action.error} />`;
}

/** `facts` maps a line's key to what the library says of it. */
export function DoseEditor({ draft, facts, children }) {
  const { recipe, inPercent } = draft.present;
  const keys = lineKeys(recipe);
  const groups = recipe.lines.map((line) => (line.material?.kind === "solvent" ? "solvent" : line.stage ?? "other"));
  const headingAt = (at) => (recipe.lines.some(({ stage }) => stage) && groups[at] !== groups[at - 1] ? groups[at] : null);
  const [changing, setChanging] = useState(null);
  const setUnit = (unit) => unit !== inPercent && tryEdit(draft, "scale", { total: unit ? 100 : totalOf(recipe), inPercent: unit });
  return html`
    <div class="toolbar">
      <div><h2>Doses</h2>
        <p class="hint screen-only">${inPercent ? "By weight. Change one, and those that are not pinned make room." : "By weight. Change one, and the others stay as they are."}</p></div>
      ${totalOf(recipe) > 0 && html`<${Choice} label="Unit" options=${[[true, "Percent"], [false, "Grams or parts"]]} value=${inPercent} onPick=${setUnit} />`}
    </div>
    <div>
      <ul class="doses" onKeyDown=${stepThroughDoses}>
        ${recipe.lines.map((line, at) => html`<${DoseLine} key=${keys[at]} draft=${draft} lineKey=${keys[at]} line=${line} facts=${facts.get(keys[at])}
          heading=${headingAt(at)} onChange=${() => setChanging(keys[at])} />`)}
      </ul>
      ${children}
    </div>
    ${!inPercent && recipe.lines.length > 0 && html`
      <label class="total">In all<small>Type another total to scale every line.</small>
        <${NumberField} aria-label="Total" value=${amount(totalOf(recipe))} onCommit=${(total) => edit(draft, "scale", { total })} /></label>`}
    <${AddLine} draft=${draft} />
    ${keys.includes(changing) && html`<${BottleDialog} draft=${draft} lineKey=${changing} line=${recipe.lines[keys.indexOf(changing)]} onClose=${() => setChanging(null)} />`}`;
}
