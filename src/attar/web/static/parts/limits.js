// The product that a formula is meant for, and its limits. What was not checked is always said beside them.

import { html } from "../ui.js";
import { categories, categoryOf, usualStrength, vocabulary } from "../vocabulary.js";
import { Field, NumberField, Table } from "./controls.js";

const VERDICTS = { within: "Within known limits", over: "Over a limit", prohibited: "Banned material", unknown: "Not fully checked" };

export const Verdict = ({ verdict }) => verdict && html`<span class="verdict" data-verdict=${verdict}>${VERDICTS[verdict]}</span>`;

/** `extra` are [value, label] choices that are no product. `onPick({ use, strength })` hears of changes. */
export function ProductFields({ use, strength, extra, onPick, label = "Meant for" }) {
  function setStrength(typed) {
    if (!(typed > 0 && typed <= 100)) throw new Error("A product holds above 0% of the formula, and 100% at most.");
    onPick({ use, strength: typed });
  }
  return html`
    <${Field} label=${label}>
      <select class="product" value=${use ?? ""} onChange=${({ target }) => onPick({ use: target.value, strength: usualStrength(target.value) })}>
        ${extra.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        ${categories.map(([category, typical]) => html`
          <optgroup label=${`IFRA category ${category}`}>
            ${vocabulary.products.filter((product) => product.category === category).map(({ name }) => html`<option value=${name}>${name}</option>`)}
            ${use === category && html`<option value=${category}>${typical} (${category})</option>`}
          </optgroup>`)}
      </select>
    <//>
    ${usualStrength(use) && html`<${Field} label="% in the product"><${NumberField} value=${strength ?? usualStrength(use)} onCommit=${setStrength} /><//>`}`;
}

function level({ max_percent, standard }) {
  if (max_percent === null) return "not checked";
  return standard ? `up to ${max_percent}%` : "no limit";
}

export function LimitSummary({ limits, use }) {
  const category = categoryOf(use);
  const [ifra, eu] = [limits.categories[category], limits.eu.categories[category]];
  return html`
    <p class="limit">
      ${ifra.max_percent !== null && html`IFRA category ${category}, ${vocabulary.categories[category]}: <b>${level(ifra)}</b>${ifra.standard ? ` of the product, set by ${ifra.standard}. ` : ". "}`}
      ${eu?.standard && eu.max_percent < (ifra.max_percent ?? 100) && html`EU cosmetics: <b>${level(eu)}</b>, set by ${eu.standard}. `}
      ${limits.not_checked.length > 0 && html`<b>Not checked</b>, since its composition is unknown: ${limits.not_checked.join(", ")}.`}
    </p>`;
}

export function LimitTable({ limits }) {
  if (categories.every(([category]) => limits.categories[category].max_percent === null)) return html`<p class="muted">Not checked in any category.</p>`;
  return html`
    <${Table} class="levels" headings=${["IFRA category", "Of the product", "Set by"]}><tbody>
      ${categories.map(([category, products]) => html`
        <tr><th scope="row"><b>${category}</b> ${products}</th><td>${level(limits.categories[category])}</td><td class="muted">${limits.categories[category].standard}</td></tr>`)}
    </tbody><//>
    <p class="hint">${limits.amendment}. Use levels are not a safety assessment.</p>`;
}

/** The broken limits and bans that one line has a part in. */
export const Alerts = ({ alerts = [] }) => alerts.map((text) => html`<strong class="alert">${text}</strong>`);
