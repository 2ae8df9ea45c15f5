// Notes as tags and as bars.

import { ROLES } from "../address.js";
import { html } from "../ui.js";
import { tint } from "../vocabulary.js";

export const Tags = ({ notes }) => html`<span class="tags">${notes.map((note) => html`<span class="tag" style=${tint(note)}>${note}</span>`)}</span>`;

export const leading = (profile, count) => Object.keys(profile).sort((a, b) => profile[b] - profile[a]).slice(0, count);

export const roleIn = (brief, note) => ROLES.find((role) => brief?.[role].includes(note));

/** The brief's notes in its order, then the strongest others: two at least, up to `count` in all. */
export function notesToShow(profile, brief, count) {
  const asked = ROLES.flatMap((role) => brief?.[role] ?? []);
  const others = leading(profile).filter((note) => !asked.includes(note));
  return [...asked, ...others.slice(0, Math.max(2, count - asked.length))];
}

/** A bar from 0 to 1, with an optional `spread` either side or a mark where it `was`. */
export const Bar = ({ note, value, spread, was }) => html`
  <span class="bar" style=${{ ...tint(note), "--value": value }} aria-hidden="true">
    <i />
    ${spread != null && html`<b class="spread" style=${{ "--from": Math.max(0, value - spread), "--to": Math.min(1, value + spread) }} />`}
    ${was != null && Math.abs(was - value) > 0.005 && html`<b class="was" style=${{ "--from": was }} />`}
  </span>`;

/** A profile against a brief. `before` is an earlier profile, shown as marks. */
export const ProfileBars = ({ profile, brief, count = 7, before }) => html`
  <ul class=${brief ? "profile" : "profile briefless"} aria-label="Predicted notes">
    ${notesToShow(profile, brief, count).map((note) => html`
      <li key=${note} data-role=${roleIn(brief, note) ?? (brief ? "unasked" : null)} data-note=${note}>
        <span class="note">${note}</span><${Bar} note=${note} value=${profile[note]} was=${before?.[note]} />
        <span class="value">${profile[note].toFixed(2)}</span>${brief && html`<span class="role">${roleIn(brief, note)}</span>`}
      </li>`)}
  </ul>`;
