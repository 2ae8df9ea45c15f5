// Notes as tags and as bars.

import { ROLES } from "../address.js";
import { h } from "../dom.js";
import { tint } from "../vocabulary.js";

export const tags = (notes) => h("span.tags", notes.map((note) => h("span.tag", tint(note), note)));

export const leading = (profile, count) =>
  Object.keys(profile).sort((a, b) => profile[b] - profile[a]).slice(0, count);

export const roleIn = (brief, note) => ROLES.find((role) => brief?.[role].includes(note));

/** The brief's notes in its order, then the strongest others: two at least, up to `count` in all. */
export function notesToShow(profile, brief, count) {
  const asked = ROLES.flatMap((role) => brief?.[role] ?? []);
  const others = leading(profile).filter((note) => !asked.includes(note));
  return [...asked, ...others.slice(0, Math.max(2, count - asked.length))];
}

/** A bar from 0 to 1, with an optional `spread` either side or a mark where it `was`. */
export function bar(note, value, { spread, was } = {}) {
  return h("span.bar", { ...tint(note), "--value": value, "aria-hidden": "true" },
    h("i"),
    spread != null && h("b.spread", { "--from": Math.max(0, value - spread), "--to": Math.min(1, value + spread) }),
    was != null && Math.abs(was - value) > 0.005 && h("b.was", { "--from": was }));
}

/** A profile against a brief. `before` is an earlier profile, shown as marks. */
export function profileBars(profile, brief, { count = 7, before } = {}) {
  return h("ul.profile", { "aria-label": "Predicted notes" }, notesToShow(profile, brief, count).map((note) => {
    const role = roleIn(brief, note);
    return h("li", { "data-role": role ?? (brief && "unasked"), "data-note": note },
      h("span.note", note),
      bar(note, profile[note], { was: before?.[note] }),
      h("span.value", profile[note].toFixed(2)),
      brief && h("span.role", role));
  }));
}
