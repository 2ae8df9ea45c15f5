// Two formulas side by side, with the same rows on both sides and what differs marked.

import { useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { percent } from "../format.js";
import { html, useState } from "../ui.js";
import { Answer, Dialog, Table } from "./controls.js";
import { LimitSummary } from "./limits.js";
import { Bar, notesToShow, roleIn } from "./notes.js";
import { Timeline, sharedPeak } from "./timeline.js";

const CHANGES = { added: "+ added", removed: "− removed", raised: "↑ more", lowered: "↓ less", same: "same" };
const NOTICED = 0.03; // the least difference in a note that is marked

const LineChanges = ({ lines, titles }) => html`
  <${Table} class="changes" headings=${["Material, counted neat", ...titles, "Change"]}><tbody>
    ${lines.map(({ name, change, before, after }) => html`
      <tr data-change=${change}><th scope="row">${name}</th>
        <td>${before ? percent(before) : "–"}</td><td>${after ? percent(after) : "–"}</td><td>${CHANGES[change]}</td></tr>`)}
  </tbody><//>`;

function FacingProfiles({ first, second, brief }) {
  const stronger = Object.fromEntries(Object.keys(first).map((note) => [note, Math.max(first[note], second[note])]));
  const value = (own, other) => html`<span class=${own - other > NOTICED ? "value higher" : "value"}>${own.toFixed(2)}</span>`;
  return html`<ul class="facing">${notesToShow(stronger, brief, 10).map((note) => html`
    <li data-role=${roleIn(brief, note)}>
      ${value(first[note], second[note])}<${Bar} note=${note} value=${first[note]} />
      <span class="note">${note}<span class="role">${roleIn(brief, note)}</span></span>
      <${Bar} note=${note} value=${second[note]} was=${first[note]} />${value(second[note], first[note])}
    </li>`)}</ul>`;
}

/** `recipes()` fetches the two recipes, and `titles` name them. */
export function Comparison({ title, titles, recipes, brief, use, onClose, children }) {
  const [onlyChanged, setOnlyChanged] = useState(false);
  const answer = useAnswer(async () => {
    const [first, second] = await recipes();
    return ask("recipe/differences", { first, second });
  }, []);
  return html`
    <${Dialog} class="wide" title=${title} onClose=${onClose}>
      <${Answer} of=${answer}>${({ differences: { lines }, likeness, sides }) => {
        const changed = lines.filter(({ change }) => change !== "same");
        const both = (draw) => html`<div class="pair">${sides.map((side, at) => html`<div><h5>${titles[at]}</h5>${draw(side)}</div>`)}</div>`;
        return html`
          <div class="toolbar"><p class="hint">${changed.length} of ${lines.length} materials differ. Their smells are predicted to be <b>${likeness}</b>.</p>
            <label class="check"><input type="checkbox" checked=${onlyChanged} onChange=${() => setOnlyChanged(!onlyChanged)} />Only what differs</label></div>
          <${LineChanges} lines=${onlyChanged ? changed : lines} titles=${titles} />
          <h4>Predicted notes</h4>
          <div class="pair ends">${titles.map((text) => html`<h5>${text}</h5>`)}</div>
          <${FacingProfiles} first=${sides[0].profile} second=${sides[1].profile} brief=${brief} />
          <h4>Predicted change on a blotter</h4>
          ${both(({ timeline }) => html`<${Timeline} ...${timeline} peak=${sharedPeak(sides.map((side) => side.timeline))} />`)}
          <h4>Highest use in a product</h4>
          ${both(({ limits }) => html`<${LimitSummary} limits=${limits} use=${use} />`)}`;
      }}<//>
      ${children}
    <//>`;
}
