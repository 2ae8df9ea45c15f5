// At the scale: tick each line off, or say what was really poured, and record the batch.

import { productRequest } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { ask, notebook } from "../client.js";
import { markSaved, update } from "../state/drafts.js";
import { refreshShelves, session } from "../state/session.js";
import { tell } from "../state/toast.js";
import { html, useLayoutEffect, useRef } from "../ui.js";
import { Button, Field, Form, NumberField, Problem, Remarks } from "./controls.js";
import { Alerts, Verdict } from "./limits.js";
import { suggestedName } from "./saving.js";
import { bottleOf, ownCells } from "./sheet.js";

const SLIPS = ["overpoured", "underpoured"];

/**
 * `draft.weighing` is the sheet as it was when weighing began. `poured` has the grams in the flask so
 * far, by line, and `done` the lines that are ticked.
 */
export function AtTheScale({ draft }) {
  const { sheet, plan, decimals, recipe, resolution, poured, done } = draft.weighing;
  const grams = (value) => value.toFixed(decimals);
  const change = (fields) => update(draft, { weighing: { ...draft.weighing, ...fields } });
  const request = { plan, resolution, poured: plan.lines.map((_, at) => (done[at] ? poured[at] : null)), ...productRequest(draft) };
  const answer = useAnswer(() => ask("recipe/pour", request), [request]);
  const { pouring, rescaled, alerts = draft.weighing.alerts } = answer.value ?? {};
  const recording = useAction();
  const next = plan.lines.findIndex((_, at) => !done[at]);
  const ticked = plan.lines.filter((_, at) => done[at]).length;
  const list = useRef(null);
  useLayoutEffect(() => void (ticked && list.current.children[next]?.scrollIntoView({ block: "nearest" })), [next]);

  /** A line that was topped up goes back to what it held before, when it is unticked. */
  function pour(at, amount) {
    const { poured: before, done: ticks, earlier = {} } = draft.weighing;
    const { [at]: _, ...others } = before;
    const now = amount ?? earlier[at];
    change({ poured: now === undefined ? others : { ...others, [at]: now }, done: { ...ticks, [at]: amount !== null } });
  }
  function rescale() {
    const stillDone = Object.fromEntries(pouring.lines.map(({ to_add }, at) => [at, done[at] && !to_add]));
    change({ plan: rescaled, done: stillDone, earlier: poured, before: draft.weighing });
  }
  const record = ({ name }) => recording.run(async () => {
    const isSaved = name === draft.saved?.name && JSON.stringify(recipe.lines) === draft.unchanged;
    const batch = await notebook("batch", { ...request, name, recipe, version: isSaved ? draft.saved.number : null, saved_shelf: session.shelf });
    markSaved(draft, batch, recipe);
    update(draft, { weighing: null });
    tell([`Recorded ${grams(batch.pouring.grams)} g of ${batch.name}, version ${batch.number}.`, ...batch.stock.map(({ message }) => message)].join(" "));
    await refreshShelves();
  });
  const stop = () => (!Object.keys(poured).length || confirm("Forget what you have ticked off?")) && update(draft, { weighing: null });

  function Line(line, at) {
    const [row, planned] = [sheet.lines[at], line.amount];
    const isOff = done[at] && pouring?.remarks.some(({ code, fields }) => SLIPS.includes(code) && fields.name === row.bottle) && poured[at] !== planned;
    const topUp = !done[at] && poured[at] > 0;
    return html`
      <li key=${at} data-done=${done[at] || null} aria-current=${at === next ? "step" : null} data-alarm=${alerts[at].length > 0 || null}>
        <label class="tick">
          <input type="checkbox" aria-label=${`Poured ${row.bottle}`} checked=${Boolean(done[at])} onChange=${({ target }) => pour(at, target.checked ? planned : null)} />
          <span><b>${row.bottle}</b><small>${bottleOf(row)}</small></span>
        </label>
        <label class="grams" data-off=${isOff || null}>
          <${NumberField} aria-label=${`Grams of ${row.bottle}`} value=${grams(done[at] ? poured[at] : planned)} onCommit=${(amount) => pour(at, amount)} />g
        </label>
        <div class="about">
          ${topUp && html`<strong class="prepare">Add ${grams(planned - poured[at])} g to the ${grams(poured[at])} g that is in.</strong>`}
          ${isOff && html`<strong class="prepare">${grams(Math.abs(poured[at] - planned))} g too ${poured[at] > planned ? "much" : "little"}: the plan was ${grams(planned)}${"\u00a0"}g.</strong>`}
          ${at === next && html`<small>${ownCells(row)}</small>`}
          ${row.prepare && !done[at] && html`<small class="prepare">${row.prepare}</small>`}<${Alerts} alerts=${alerts[at]} />
        </div>
      </li>`;
  }

  return html`
    <section class="card at-scale">
      <div class="toolbar">
        <div><h2>At the scale</h2><p class="hint">Tick each line as you pour it. If the scale shows something else, type that.</p></div>
        <${Button} class="plain" onClick=${stop}>Stop weighing<//>
      </div>
      ${JSON.stringify(recipe.lines) !== JSON.stringify(draft.present.recipe.lines) && html`<p class="notice">This is the formula as it was when you began to weigh.</p>`}
      <${Remarks} list=${sheet.remarks} apart=${["composition_unknown", "over_limit"]} />
      <ul class="pours" ref=${list}>${plan.lines.map(Line)}</ul>
      <${Remarks} list=${pouring?.remarks ?? []} />
      <div class="progress">
        <${Problem} error=${answer.error} retry=${answer.retry} />
        <div class="actions">
          <span><b>${ticked} of ${plan.lines.length}</b> poured · <b>${grams(Object.values(poured).reduce((sum, each) => sum + each, 0))} g</b> in the flask</span>
          ${pouring?.remarks.some(({ code }) => code === "over_limit") && html`<${Verdict} verdict="over" />`}
          ${pouring?.factor > 1 && html`<${Button} class="primary" disabled=${answer.busy} onClick=${rescale}>Scale the rest up by ${Math.round(1000 * (pouring.factor - 1)) / 10}%<//>`}
          ${draft.weighing.before && html`<${Button} class="plain" onClick=${() => update(draft, { weighing: draft.weighing.before })}>Undo the scaling<//>`}
        </div>
      </div>
      <${Form} class="inline" action=${record}>
        <${Field} label="Record it as a batch of" wide><input name="name" required autocomplete="off" defaultValue=${suggestedName(draft)} /><//>
        <button class=${next < 0 ? "primary" : ""} disabled=${next >= 0 || !session.secret}>Record the batch</button>
      <//>
      <p class="hint">Once every line is ticked. The formula is saved if it is new, and what you poured comes off your shelf’s stock.</p>
      <${Problem} error=${recording.error} />
    </section>`;
}
