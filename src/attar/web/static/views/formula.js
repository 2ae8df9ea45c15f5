// One formula on the bench: edit it, weigh it, make a product of it, and keep its versions.

import { address, briefRequest, hasBrief, productRequest } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { ask, post } from "../client.js";
import { count, figure, percent } from "../format.js";
import { Adjuster } from "../parts/adjust.js";
import { Answer, Button, Fold, Problem, Remarks, UndoRedo } from "../parts/controls.js";
import { DoseEditor } from "../parts/doses.js";
import { LimitSummary, LimitTable, ProductFields, Verdict } from "../parts/limits.js";
import { ProfileBars } from "../parts/notes.js";
import { ProductTab } from "../parts/product.js";
import { Pyramid } from "../parts/pyramid.js";
import { SaveDialog } from "../parts/saving.js";
import { WeighingTab } from "../parts/sheet.js";
import { Timeline } from "../parts/timeline.js";
import { VersionsTab } from "../parts/versions.js";
import { draftAddress, draftFromAddress, draftWith, edit, isChanged, lineKeys, nameOf, pinsOf, redo, showDraft, undo, update } from "../state/drafts.js";
import { html, useEffect, useLayoutEffect, useRef, useState, useTitle, useWindowEvent } from "../ui.js";

const SETTLING = 250; // ms; browsers refuse to rewrite the address as often as a slider moves

function Predictions({ analysis, stage_notes, stage_percents, brief, before, use }) {
  const { profile, stages, timeline, limits, intensity, pleasantness } = analysis;
  return html`
    <${Pyramid} stages=${stages} stage_notes=${stage_notes} percents=${stage_percents} />
    <h3 class="label">Half an hour onto a blotter</h3>
    <${ProfileBars} profile=${profile} brief=${brief} count=${7} before=${before} />
    <p class="hint">A tick shows where a note began. Intensity ${intensity.toFixed(1)} and pleasantness ${pleasantness.toFixed(1)}, out of 10.</p>
    <h3 class="label">Over time</h3><${Timeline} ...${timeline} />
    <h3 class="label">Highest use in a product</h3><${LimitSummary} limits=${limits} use=${use} />
    <${Fold} summary="All categories"><${LimitTable} limits=${limits} /><//>`;
}

function EditTab({ draft, worksheet }) {
  const { search, present: { recipe } } = draft;
  const { value: brief } = useAnswer(() => (hasBrief(search) ? post("parse", briefRequest(search)) : null), []);
  const { analysis, lines = [], keys = [] } = worksheet.value ?? {};
  const first = useRef(null);
  first.current ??= analysis?.profile;
  const rebalancing = useAction();
  const rebalance = () => rebalancing.run(() => edit(draft, "rebalance", { ...briefRequest(search), ...productRequest(draft), message: "Rebalanced" }));
  // What was guessed in reading a line matters only while that line is there.
  const stillMeant = draft.remarks.filter(({ fields }) => !fields.name || recipe.lines.some((line) => nameOf(line) === fields.name));
  return html`
    <${Remarks} list=${[...(analysis?.remarks ?? []), ...stillMeant]} apart=${["composition_unknown"]} />
    <div class="bench editing">
      <div>
        ${analysis && html`<${Adjuster} draft=${draft} />`}
        <section class="card">
          <${DoseEditor} draft=${draft} facts=${new Map(keys.map((key, at) => [key, lines[at]]))}>
            ${analysis && html`<div class="glance" aria-hidden="true"><${ProfileBars} profile=${analysis.profile} brief=${brief} before=${first.current} /></div>`}
          <//>
          ${brief && draft.from === "find" && html`<${Button} class="rebalance" disabled=${rebalancing.busy} onClick=${rebalance}>Rebalance for the brief<//>`}
          <${Problem} error=${rebalancing.error} />
        </section>
      </div>
      <section class="card watched" tabindex="0" aria-label="Predicted smell"><h2>Predicted smell</h2>
        <${Answer} of=${worksheet}>${(sheet) => (sheet.analysis
          ? html`<${Predictions} ...${sheet} brief=${brief} before=${first.current} use=${draft.use} />`
          : html`<p class="waiting">Add a material that has a smell, and its predicted pyramid appears here.</p>`)}<//>
      </section>
    </div>`;
}

const TABS = new Map([["edit", ["Formula", EditTab]], ["weigh", ["Weigh", WeighingTab]], ["product", ["Product", ProductTab]], ["notes", ["Notes", VersionsTab]]]);

function standing(draft, { analysis, aromatics_percent } = {}) {
  const changed = isChanged(draft);
  return [
    draft.saved ? `Version ${draft.saved.number}${changed ? ", with unsaved changes" : ""}` : "Not saved",
    count(draft.present.recipe.lines.length, "line"),
    analysis && aromatics_percent < 99.5 && `${percent(aromatics_percent)} aromatic material`,
    analysis?.cost_per_gram && `${figure(analysis.cost_per_gram)} a gram`,
  ].filter(Boolean).join(" · ");
}

function Bench({ draft, tab }) {
  const [saving, setSaving] = useState(false);
  const { recipe } = draft.present;
  const request = { recipe, ...productRequest(draft) };
  const worksheet = useAnswer(async () => ({ ...(await ask("recipe/worksheet", request)), keys: lineKeys(recipe) }), [request]);
  const title = draft.title || "Your formula";
  const hash = draftAddress(draft, tab);
  useTitle(title);
  useLayoutEffect(() => void scrollTo(0, 0), [tab]);
  useEffect(() => {
    const timer = setTimeout(() => history.state?.draft === draft.id && history.replaceState(history.state, "", hash), SETTLING);
    return () => clearTimeout(timer);
  }, [hash]);
  useWindowEvent("keydown", (event) => (event.ctrlKey || event.metaKey) && event.key === "s" && (event.preventDefault(), setSaving(true)));
  const pins = pinsOf(draft);
  const Tab = TABS.get(tab ?? "edit")[1];
  const verdict = worksheet.value?.analysis?.verdict;
  return html`
    <div class="formula-view">
      <header class="heading">
        ${draft.from ? html`<a class="back" href=${address(draft.from, { ...draft.search, pin: pins })}>${pins.length ? "← Search again around the pins" : "← All formulas"}</a>`
          : html`<a class="back" href="#/notebook">← Notebook</a>`}
        <div class="toolbar">
          <div><h1 title=${title}>${title}</h1><p class="hint">${standing(draft, worksheet.value)}</p></div>
          <div class="options"><${ProductFields} use=${draft.use} strength=${draft.strength} extra=${[["", "no product"]]} onPick=${(product) => update(draft, product)} /></div>
          ${draft.use && html`<p class="paper-only">For ${draft.use}${draft.strength && ` at ${draft.strength}%`}</p>`}
        </div>
      </header>
      <div class="bench-bar" data-verdict=${verdict}>
        <nav aria-label="This formula">${[...TABS].map(([name, [label]]) => html`
          <a href=${draftAddress(draft, name)} aria-current=${name === (tab ?? "edit") ? "page" : null} onClick=${(event) => event.ctrlKey || event.metaKey || (event.preventDefault(), showDraft(draft, name))}>${label}</a>`)}</nav>
        <${Verdict} verdict=${verdict} />
        <div class="actions">
          <${UndoRedo} past=${draft.past} future=${draft.future} undo=${() => undo(draft)} redo=${() => redo(draft)} />
          <${Button} class=${isChanged(draft) || !draft.saved ? "primary" : ""} disabled=${!recipe.lines.length} onClick=${() => setSaving(true)}>Save<//>
        </div>
      </div>
      ${recipe.lines.length || Tab === EditTab ? html`<${Tab} draft=${draft} worksheet=${worksheet} onSave=${() => setSaving(true)} />` : html`<p class="waiting">The formula has no lines yet.</p>`}
      ${saving && html`<${SaveDialog} draft=${draft} onClose=${() => setSaving(false)} />`}
    </div>`;
}

function Opening({ hash, params }) {
  const answer = useAnswer(async () => {
    const draft = await draftFromAddress(hash, params);
    if (location.hash === hash) showDraft(draft, params.get("tab"), true);
  }, []);
  return html`<${Answer} of=${answer} waiting="Opening the formula…" />`;
}

/** A step of history names its draft, so Back returns to the formula as it was left. */
export function FormulaView({ params }) {
  const draft = draftWith(history.state?.draft);
  if (!draft) return html`<${Opening} key=${location.hash} hash=${location.hash} params=${params} />`;
  return html`<${Bench} key=${draft.id} draft=${draft} tab=${TABS.has(params.get("tab")) ? params.get("tab") : null} />`;
}
