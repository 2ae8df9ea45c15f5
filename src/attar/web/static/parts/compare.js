// Two formulas side by side.

import { formulaAddress } from "../address.js";
import { dialog, h } from "../dom.js";
import { score } from "../format.js";
import { limitSummary } from "./limits.js";
import { lineList } from "./materials.js";
import { bar, notesToShow, roleIn } from "./notes.js";
import { overTime, scoreTerms } from "./result.js";

function facingProfiles(first, second, brief) {
  const stronger = Object.fromEntries(Object.keys(first).map((note) => [note, Math.max(first[note], second[note])]));
  return h("ul.facing", notesToShow(stronger, brief, 10).map((note) =>
    h("li", { "data-role": roleIn(brief, note) ?? "unasked" },
      h("span.value", first[note].toFixed(2)), bar(note, first[note]),
      h("span.note", note, h("span.role", roleIn(brief, note))),
      bar(note, second[note]), h("span.value", second[note].toFixed(2)))));
}

/** `pair` holds two of `{ result, rank }`. */
export function compare(pair, brief, search) {
  const both = (draw) => h("div.pair", pair.map((one) => h("div", draw(one))));
  const widest = Math.min(...pair.map(({ result }) => result.score));
  dialog(`Formulas ${pair[0].rank} and ${pair[1].rank}`,
    both(({ result, rank }) => [
      h("h3", h("span.rank", rank), h("span.score", "score ", h("b", score(result.score)))),
      scoreTerms(result, widest),
    ]),
    both(({ result }) => lineList(result.materials)),
    h("h4", "Predicted notes"),
    facingProfiles(pair[0].result.profile, pair[1].result.profile, brief),
    h("h4", "Predicted change on a blotter"),
    both(({ result }) => overTime(result)),
    h("h4", "Highest use in a product"),
    both(({ result }) => limitSummary(result.limits, search.use)),
    both(({ result, rank }) => h("a.button", { href: formulaAddress(search, result.materials) }, `Adjust and weigh ${rank}`)),
  ).classList.add("wide");
}
