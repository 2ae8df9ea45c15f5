// The formula as a finished product: its verdicts, what to weigh, and its label.

import { productRequest } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { ask, download } from "../client.js";
import { amount, capital, figure, percent } from "../format.js";
import { advance, settled, update } from "../state/drafts.js";
import { tell } from "../state/toast.js";
import { html } from "../ui.js";
import { Answer, Button, Field, Fold, Problem, Remarks, Table } from "./controls.js";
import { Verdict } from "./limits.js";

const LIMITS_SHOWN = 6;

function Ruling({ title, ruling: { verdict, rules, limits } }) {
  const row = ({ name, used, percent: held, limit_percent, lines }) => html`
    <li data-alarm=${used > 1 || null}>
      <span>${name}<small>${limit_percent === null ? "" : `${percent(held)} of the product, against ${percent(limit_percent)} · `}from ${lines.slice(0, 3).map((line) => line.name).join(", ")}</small></span>
      <span class="bar" style=${{ "--value": Math.min(1, used) }} aria-hidden="true"><i /></span><b class="value">${used < 0.01 ? "<1" : Math.round(100 * used)}%</b>
    </li>`;
  if (verdict === "not applicable") return null;
  return html`
    <div class="ruling"><h3>${title} <${Verdict} verdict=${verdict} /></h3><p class="hint">${rules}. ${limits.length ? "How much of each limit is used:" : "No limit applies to what is known of it."}</p>
      <ul>${limits.slice(0, LIMITS_SHOWN).map(row)}</ul>
      ${limits.length > LIMITS_SHOWN && html`<${Fold} summary=${`${limits.length - LIMITS_SHOWN} more`}><ul>${limits.slice(LIMITS_SHOWN).map(row)}</ul><//>`}
    </div>`;
}

function Remedy({ draft, remedy: { cuts, strength_percent }, request }) {
  const action = useAction();
  const cut = () => action.run(async () => {
    await settled(draft);
    advance(draft, { ...draft.present, recipe: await ask("recipe/remedy", { ...request, recipe: draft.present.recipe }) });
    tell("The doses were cut. Undo puts them back.");
  });
  return html`
    <div class="remedy screen-only"><h3 class="label">To bring it within the limits</h3>
      <p>${cuts.map(({ name, from_percent, to_percent }) => (to_percent ? `Cut ${name} from ${percent(from_percent)} to ${percent(to_percent)}` : `Take out ${name}`)).join(". ")}. Solvent makes up the weight.</p>
      <div class="actions"><${Button} onClick=${cut}>Make these cuts<//>
        ${strength_percent && html`<${Button} onClick=${() => update(draft, { strength: strength_percent })}>Or use it at ${strength_percent}%<//>`}</div>
      <${Problem} error=${action.error} />
    </div>`;
}

function Label({ title, made: { product, label, allergens, ml, grams, verdict }, size }) {
  const copy = () => navigator.clipboard.writeText(label).then(() => tell("Copied."));
  return html`
    <section class="card"><h2>Label</h2>
      <div class="bottle-label">
        <b>${title}</b><span>${[product && capital(product), /g\s*$/i.test(size) ? `${figure(grams)} g` : `${figure(ml)} ml`].filter(Boolean).join(" · ")}</span>
        ${label && html`<p>${label}</p>`}${(verdict === "over" || verdict === "prohibited") && html`<${Verdict} verdict=${verdict} />`}
      </div>
      ${label && html`<p class="hint">The fragrance’s part of the ingredients. List your alcohol or base too, in order of weight.
        ${" "}<${Button} class="link" onClick=${copy}>Copy it<//></p>`}
      ${allergens.length > 0 && html`<${Fold} summary=${`Where the ${allergens.length > 1 ? `${allergens.length} allergens come` : "allergen comes"} from`}>
        <${Table} class="allergens" headings=${["Allergen to name", "Of the product"]}><tbody>${allergens.map(({ inci, percent: held, typical, lines }) => html`
        <tr><th scope="row">${inci}<small>from ${lines.join(", ")}</small></th><td>${typical && "about "}${percent(held)}</td></tr>`)}</tbody><//><//>`}
    </section>`;
}

const Batch = ({ made: { lines, concentrate_grams, carrier_grams, aromatics_percent, cost } }) => html`
  <section class="card"><h2>To make it</h2>
    <dl class="figures">
      <div><dt>The formula</dt><dd>${concentrate_grams.toFixed(2)} g</dd></div>
      ${carrier_grams > 0 && html`<div><dt>${lines.at(-1).name}</dt><dd>${carrier_grams.toFixed(2)} g</dd></div>`}
      ${cost !== null && html`<div><dt>Cost</dt><dd>${cost.toFixed(2)}</dd></div>`}
    </dl>
    <p class="hint">That is ${percent(aromatics_percent)} aromatic material.</p>
    <${Fold} summary="Or weigh each bottle straight in">
      <${Table} class="allergens" headings=${["Bottle", "Weigh"]}><tbody>${lines.map(({ name, grams, dilution }) => html`
        <tr><th scope="row">${name}${dilution < 100 && html`<small>at ${percent(dilution)}</small>`}</th><td>${amount(Number(grams.toFixed(4)))} g</td></tr>`)}</tbody><//>
    <//>
  </section>`;

function Product({ draft }) {
  const { size = "30 ml", title } = draft;
  const product = { recipe: draft.present.recipe, ...productRequest(draft) };
  const request = { ...product, size, title: title.slice(0, 200) };
  const answer = useAnswer(() => ask("product", request), [request]);
  const saving = useAction();
  return html`
    <div class="toolbar product-tools screen-only">
      <${Field} label="Size"><input class="size" defaultValue=${size} autocomplete="off" onChange=${({ target }) => update(draft, { size: target.value.trim() || undefined })} /><//>
      <fieldset class="actions" aria-label="Use the report" disabled=${!answer.value}>
        <${Button} class="primary" onClick=${() => print()}>Print<//>
        ${["HTML", "XLSX", "CSV"].map((format) => html`
          <${Button} aria-label=${`Download ${format}`} onClick=${() => saving.run(() => download("product/file", { ...request, format: format.toLowerCase() }))}>↓ ${format}<//>`)}
      </fieldset>
    </div>
    <${Problem} error=${saving.error} />
    <${Answer} of=${answer} waiting="Checking…">${(made) => html`
      <${Remarks} list=${made.remarks} apart=${["too_little_to_weigh"]} />
      <div class="bench product">
        <div><${Label} title=${title || "Your formula"} made=${made} size=${size} /><${Batch} made=${made} /></div>
        <section class="card"><h2>Limits</h2>
          ${made.remedy && html`<${Remedy} draft=${draft} remedy=${made.remedy} request=${product} />`}
          <${Ruling} title="IFRA" ruling=${made.ifra} /><${Ruling} title="EU cosmetics" ruling=${made.eu} /><p class="hint">${made.disclaimer}</p>
        </section>
      </div>`}<//>`;
}

export const ProductTab = ({ draft }) => (draft.use ? html`<${Product} draft=${draft} />` : html`<p class="waiting">Choose what it is meant for, above.</p>`);
