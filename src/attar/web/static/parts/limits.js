// IFRA's use levels, and the EU's where they are lower. What was not checked is always said beside them.

import { h, table } from "../dom.js";
import { categories, vocabulary } from "../vocabulary.js";

const FINE_FRAGRANCE = "4";

function level({ max_percent, standard }) {
  if (max_percent === null) return "not checked";
  return standard ? `up to ${max_percent}%` : "no limit";
}

export function limitSummary(limits, use) {
  const category = Object.hasOwn(limits.categories, use) ? use : FINE_FRAGRANCE;
  const found = limits.categories[category];
  const eu = limits.eu.categories[category];
  const unknown = `the composition of ${limits.not_checked.join(", ")} is unknown (${limits.unknown_percent}% of the weight).`;
  const text = found.max_percent === null
    ? [h("b", "Not checked"), ": ", unknown]
    : [
      `IFRA category ${category}, ${vocabulary.categories[category]}: `, h("b", level(found)),
      found.standard ? ` of the product, set by ${found.standard}.` : ".",
      eu?.standard && eu.max_percent < found.max_percent && [" EU cosmetics: ", h("b", level(eu)), `, set by ${eu.standard}.`],
      limits.not_checked.length > 0 && [" ", h("b", "Not checked"), ": ", unknown],
    ];
  return h("div.limit", h("p", text));
}

export function limitTable(limits) {
  if (limits.categories[FINE_FRAGRANCE].max_percent === null) return h("p.muted", "Not checked in any category.");
  const rows = categories.map(([category, products]) => h("tr",
      h("th", { scope: "row" }, h("b", category), ` ${products}`),
      h("td", level(limits.categories[category])),
      h("td.muted", limits.categories[category].standard)));
  return [
    table(".levels", ["Category", "Concentrate", "Set by"], rows),
    h("p.hint", `${limits.amendment}. Use levels are not a safety assessment.`),
  ];
}
