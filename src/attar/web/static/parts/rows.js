// A row of an inventory, and the form that fixes it in place.

import { button, field, fill, form, h, problem } from "../dom.js";
import { percent } from "../format.js";
import { tags } from "./notes.js";

const FIELDS = {
  name: "Name",
  cas: "CAS number",
  smiles: "SMILES",
  "dilution %": "Dilution (%)",
  "odour description": "Smells like",
};

export const isUsable = ({ status }) => status !== "unresolved" && status !== "conflict";

function reading(row) {
  const known = row.material ?? row.smiles;
  const other = known && known.toLowerCase() !== row.name.toLowerCase();
  const text = [other && known, isUsable(row) && row.dilution !== 100 && `at ${percent(row.dilution)}`].filter(Boolean).join(" ");
  return [text && h("span.muted", text), row.notes.length > 0 && tags(row.notes)];
}

/** `save(cells)` changes some of the row's cells, and `save(null)` removes it; both may throw. */
export function shelfRow(row, { number, record }, save) {
  const editor = h("div.editor");
  const trouble = h("div.editor");
  const commit = (cells) => save(cells).catch((error) => fill(trouble, problem(error)));

  function toggle() {
    const open = !editor.childElementCount;
    opener.ariaExpanded = open;
    if (!open) return (opener.focus(), fill(editor));
    const inputs = Object.keys(FIELDS).map((key) => [key, h("input", { value: record[key] ?? "", autocomplete: "off", spellcheck: "false" })]);
    fill(editor, form("", () => commit(Object.fromEntries(inputs.map(([key, input]) => [key, input.value]))),
      inputs.map(([key, input]) => field(FIELDS[key], input)),
      h("div.actions", h("button.primary", "Save"), button("", { onclick: toggle }, "Cancel"),
        button(".plain", { onclick: () => commit(null) }, "Remove the row"))));
    inputs[0][1].focus();
  }

  const verb = isUsable(row) ? "Edit" : "Fix";
  const opener = button(isUsable(row) ? ".plain" : "", {
    onclick: toggle, "aria-expanded": "false", "aria-label": `${verb} row ${number}`, "data-key": `row ${number}`,
  }, verb);
  return h("li", { "data-status": row.status },
    h("span.number", number),
    h("span.status", row.status),
    h("div.about", h("b", row.name || "(no name)"), reading(row),
      row.problems.map((text) => h("small", text)),
      row.suggestions.length > 0 && h("div.actions", h("span.muted", "Did you mean"),
        row.suggestions.map((name) => button(".small", { onclick: () => commit({ name, "dilution %": record["dilution %"] ?? row.dilution }) }, name)))),
    opener, editor, trouble);
}
