// The weighing sheet: the only part of a formula's view that is printed.

import { doses } from "../address.js";
import { download, newest } from "../client.js";
import { button, field, fill, h, problem, remarks, select, table } from "../dom.js";
import { percent } from "../format.js";
import { askShelf, records, savedShelf } from "../store.js";
import { limitSummary } from "./limits.js";

const STEPS = [[0.0001, "0.1 mg"], [0.001, "1 mg"], [0.01, "10 mg"], [0.1, "0.1 g"], [1, "1 g"]];
// A line's other cells are the user's own columns, such as where the bottle stands.
const OURS = new Set([
  "material", "bottle", "dilution", "solvent", "grams", "active percent", "solvent grams", "trial from grams",
  "trial to grams", "cost", "prepare", "cas", "smiles", "descriptors", "warnings",
]);

function sheetTable({ sheet, decimals }) {
  const grams = (value) => value.toFixed(decimals);
  const priced = sheet.lines.some((line) => line.cost !== null);
  const cell = (label, ...content) => h("td", { "data-label": label }, ...content);
  const rows = sheet.lines.map((line) => {
    const own = Object.entries(line).filter(([name]) => !OURS.has(name)).map((pair) => pair.join(": "));
    return h("tr",
      h("th", { scope: "row" }, line.bottle, own.length > 0 && h("small", own.join(" · ")), line.prepare && h("small.prepare", line.prepare)),
      h("td.grams", `${grams(line.grams)} g`),
      cell("Dilution", line.dilution === 100 ? "neat" : `${line.dilution}%${line.solvent ? ` in ${line.solvent}` : ""}`),
      cell("Active", percent(line["active percent"])),
      cell("Solvent", `${grams(line["solvent grams"])} g`),
      cell("Trial range", `${grams(line["trial from grams"])}–${grams(line["trial to grams"])} g`),
      priced && cell("Cost", line.cost?.toFixed(2) ?? "unknown"),
      h("td.weighed"));
  });
  const headings = ["Bottle", "Weigh", "Dilution", "Active", "Solvent", "Trial range", ...(priced ? ["Cost"] : []), "Weighed"];
  const element = table(".sheet", headings, rows);
  element.append(h("tfoot", h("tr", h("th", { scope: "row" }, "In all"), h("td.grams", `${grams(sheet.batch_grams)} g`),
    h("td", { colspan: 4 }), priced && (sheet.cost === null ? h("td") : cell("Cost", sheet.cost.toFixed(2))), h("td.weighed"))));
  return element;
}

/** `state()` gives the formula's `{ lines, title, use }`; `changed({ batch, step })` hears of edits. */
export function weighingSheet(params, state, changed) {
  const body = h("div");
  const trouble = h("div");
  const ask = newest(body);
  const edit = () => changed({ batch: batch.value, step: step.value });
  const batch = h("input", { type: "number", min: 0, step: "any", value: params.get("batch") ?? 10, oninput: edit });
  const step = select({ onchange: edit }, STEPS, params.get("step") ?? 0.001);
  const request = () => ({ lines: doses(state().lines), batch: Number(batch.value), resolution: Number(step.value) });
  const save = (format) => () =>
    download("sheet/file", { ...request(), format, title: state().title, shelf: records(savedShelf()) })
      .catch((error) => fill(trouble, problem(error)));
  const actions = h("fieldset.actions", { "aria-label": "Print or download the sheet" },
    button(".primary", { onclick: () => print() }, "Print"),
    ["csv", "xlsx", "html"].map((format) =>
      button("", { onclick: save(format), "aria-label": `Download ${format.toUpperCase()}` }, `↓ ${format.toUpperCase()}`)));

  function update() {
    fill(trouble);
    const settle = (usable, ...content) => {
      actions.disabled = !usable;
      fill(body, content);
    };
    ask(
      async () => {
        if (!(Number(batch.value) > 0)) throw new Error("Give the batch’s weight in grams.");
        return askShelf("sheet", request());
      },
      (weighing) => settle(true, remarks(weighing.sheet.remarks), sheetTable(weighing), h("h3.label", "Highest use, as weighed"), limitSummary(weighing.limits, state().use)),
      (error) => settle(false, problem(error)));
  }

  const element = h("section.card.weighing",
    h("div.toolbar", h("h2", "Weighing sheet"), h("div.options", field("Batch (g)", batch), field("The scale reads", step), actions)),
    trouble, body);
  return { element, update };
}
