// One suggested formula.

import { linesOf, resultAddress } from "../address.js";
import { useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { count, figure, percent, score } from "../format.js";
import { handedOver } from "../state/drafts.js";
import { html } from "../ui.js";
import { Answer, Fold, Remarks } from "./controls.js";
import { LimitSummary, LimitTable, Verdict } from "./limits.js";
import { LineList } from "./materials.js";
import { ProfileBars } from "./notes.js";
import { StagedLines } from "./pyramid.js";
import { Timeline } from "./timeline.js";

const TERMS = { lead: "lead falls short", ambient: "ambient falls short", absent: "absent shows", off_notes: "other notes", goals: "other wishes" };

/** The parts of a score, on a scale where `widest` fills the bar. */
function ScoreTerms({ terms, widest }) {
  const counted = Object.keys(TERMS).filter((name) => terms[name] <= -0.005);
  return html`
    <div class="terms">
      <span class="stack" aria-hidden="true">${counted.map((name) => html`<i class=${name} style=${{ "--value": terms[name] / widest }} />`)}</span>
      <ul aria-label="Why it ranks here">${counted.map((name) => html`<li class=${name}>${TERMS[name]} <b>${score(terms[name])}</b></li>`)}</ul>
    </div>`;
}

function OverTime({ result }) {
  const lines = linesOf(result);
  return html`<${Answer} of=${useAnswer(() => ask("blend", { lines }), [lines])}>${(blend) => html`<${Timeline} ...${blend.timeline} />`}<//>`;
}

export function OpenLink({ result, search, mode, children, ...attributes }) {
  const href = resultAddress(result, search, mode);
  return html`<a class="button" href=${href} ...${attributes} onClick=${() => handedOver.set(href, linesOf(result))}>${children}</a>`;
}

function Idea({ result: { idea, materials, aromatics_percent, cost_per_gram, verdict } }) {
  const facts = [count(materials.length, "line"), aromatics_percent < 99.5 && `${percent(aromatics_percent)} aromatic material`, cost_per_gram && `${figure(cost_per_gram)} a gram`];
  return html`<div class="idea"><p>${idea}</p><small>${facts.filter(Boolean).join(" · ")} <${Verdict} verdict=${verdict} /></small></div>`;
}

export function ResultCard({ result, rank, brief, search, mode, widest, compared, onCompare }) {
  const isComposed = mode === "compose";
  return html`
    <article class="card result" aria-label=${`Formula ${rank}`}>
      <header>
        <h3><span class="rank">${rank}</span>${!isComposed && html`<span class="score">score <b>${score(result.score)}</b></span>`}</h3>
        ${isComposed ? html`<${Idea} result=${result} />` : html`<${ScoreTerms} terms=${result.terms} widest=${widest} />`}
        <label class="check"><input type="checkbox" aria-label=${`Compare formula ${rank}`} checked=${compared} onChange=${onCompare} />Compare</label>
        <${OpenLink} result=${result} search=${search} mode=${mode} aria-label=${`Adjust and weigh formula ${rank}`}>Adjust and weigh<//>
      </header>
      ${isComposed ? html`<${StagedLines} result=${result} />` : html`
        <div class="columns"><${LineList} lines=${result.materials} /><${ProfileBars} profile=${result.profile} brief=${brief} /></div>`}
      <${Remarks} list=${result.remarks} apart=${["composition_unknown"]} />
      <${LimitSummary} limits=${result.limits} use=${search.use} />
      <${Fold} summary="Over time, and all use limits">
        <div class="columns">
          <div>
            ${isComposed && html`<h4>Predicted notes</h4><${ProfileBars} profile=${result.profile} brief=${brief} />`}
            <h4>Predicted change on a blotter</h4><${OverTime} result=${result} />
          </div>
          <div><h4>Highest use in a product</h4><${LimitTable} limits=${result.limits} /></div>
        </div>
      <//>
    </article>`;
}
