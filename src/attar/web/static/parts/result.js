// One suggested formula.

import { doses, formulaAddress } from "../address.js";
import { fill, h, problem, remarks } from "../dom.js";
import { score } from "../format.js";
import { askShelf } from "../store.js";
import { limitSummary, limitTable } from "./limits.js";
import { lineList } from "./materials.js";
import { profileBars } from "./notes.js";
import { timelineChart } from "./timeline.js";

const TERMS = {
  lead: "lead falls short",
  ambient: "ambient falls short",
  absent: "absent shows",
  off_notes: "other notes",
};

/** The parts of a score, on a scale where `widest` fills the bar. */
export function scoreTerms({ terms }, widest) {
  const counted = Object.keys(TERMS).filter((name) => terms[name] <= -0.005);
  return h("div.terms",
    h("span.stack", { "aria-hidden": "true" }, counted.map((name) => h(`i.${name}`, { "--value": terms[name] / widest }))),
    h("ul", { "aria-label": "Why it ranks here" }, counted.map((name) =>
      h(`li.${name}`, `${TERMS[name]} `, h("b", score(terms[name]))))));
}

/** An element that fills with a result's change over time. */
export function overTime(result) {
  const element = h("div", h("p.muted", "Predicting…"));
  askShelf("blend", { lines: doses(result.materials) }).then(
    (blend) => fill(element, timelineChart(blend.timeline)),
    (error) => fill(element, problem(error)));
  return element;
}

export function resultCard({ result, rank, brief, search, widest, onCompare }) {
  const more = h("div.columns");
  const unfold = () => more.childElementCount || fill(more,
    h("div", h("h4", "Predicted change on a blotter"), overTime(result)),
    h("div", h("h4", "Highest use in a product"), limitTable(result.limits)));
  return h("article.card.result", { "aria-label": `Formula ${rank}` },
    h("header",
      h("h3", h("span.rank", rank), h("span.score", "score ", h("b", score(result.score)))),
      scoreTerms(result, widest),
      h("label.check", h("input", { type: "checkbox", "aria-label": `Compare formula ${rank}`, onchange: onCompare }), "Compare"),
      h("a.button", { href: formulaAddress(search, result.materials), "aria-label": `Adjust and weigh formula ${rank}` }, "Adjust and weigh")),
    h("div.columns", lineList(result.materials), profileBars(result.profile, brief)),
    remarks(result.remarks),
    limitSummary(result.limits, search.use),
    h("details", { ontoggle: unfold }, h("summary", "Over time, and all use limits"), more));
}
