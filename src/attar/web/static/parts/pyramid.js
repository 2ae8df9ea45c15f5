// A formula's top, heart and base.

import { capital, dilutionOf, percent } from "../format.js";
import { html } from "../ui.js";
import { tint } from "../vocabulary.js";
import { MaterialLink } from "./materials.js";
import { Tags } from "./notes.js";

export const STAGES = { top: "the first minutes", heart: "after two hours", base: "after eight hours" };

const Tier = ({ profile, notes }) => html`
  <span class="tier" aria-hidden="true">${notes.map((note) => html`<i style=${{ ...tint(note), "--value": 100 * profile[note] }} />`)}</span>`;

/** Three tiers, each coloured by its predicted notes. `percents` are the stages' parts of the weight. */
export const Pyramid = ({ stages, stage_notes, percents }) => html`
  <ul class="pyramid" aria-label="Predicted pyramid">
    ${Object.entries(STAGES).map(([stage, time]) => {
      const notes = stage_notes[stage].slice(0, 3);
      return html`
        <li data-stage=${stage}>
          <${Tier} profile=${stages[stage]} notes=${notes} />
          <div><b title=${`Predicted for ${time}`}>${capital(stage)}</b>${percents && html` <span class="muted">${percent(percents[stage])} of the weight</span>`}
            <${Tags} notes=${notes} /></div>
        </li>`;
    })}
  </ul>`;

const Line = ({ line }) => html`
  <li><div><${MaterialLink} name=${line.name} /> <span class="muted">${dilutionOf(line)}</span><small>${line.reason}</small></div>
    <span class="dose">${percent(line.percent)}</span></li>`;

/** A composed formula: each stage's predicted notes above its lines, and then its solvents. */
export function StagedLines({ result: { materials, stages, stage_notes } }) {
  const isSolvent = (line) => line.profile_source === "solvent" || !line.stage;
  return html`
    <div class="stages">
      ${Object.entries(STAGES).map(([stage, time]) => html`
        <section aria-label=${capital(stage)}>
          <h4>${stage}<small>${time}</small></h4>
          <${Tier} profile=${stages[stage]} notes=${stage_notes[stage]} />
          <${Tags} notes=${stage_notes[stage]} />
          <ul>${materials.filter((line) => line.stage === stage && !isSolvent(line)).map((line) => html`<${Line} line=${line} />`)}</ul>
        </section>`)}
      ${materials.some(isSolvent) && html`<ul class="solvents">${materials.filter(isSolvent).map((line) => html`<${Line} line=${line} />`)}</ul>`}
    </div>`;
}
