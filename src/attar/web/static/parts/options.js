// What a search is asked for beside the smell.

import { readPin } from "../address.js";
import { button, field, fill, form, h, select } from "../dom.js";
import { percent } from "../format.js";
import { askShelf } from "../store.js";
import { categories, vocabulary } from "../vocabulary.js";
import { materialOptions } from "./materials.js";

const USUAL = { most: 5, strength: 20 };

/** `changed(fields)` hears of every edit; `show(search)` draws a search's options. */
export function searchOptions(changed) {
  const element = h("div.options");
  const names = h("datalist", { id: "materials" });
  // The list only helps with typing: a search will say what is wrong with the shelf.
  const listNames = () => names.childElementCount ||
    askShelf("materials").then((materials) => fill(names, materialOptions(materials)), () => {});

  function show(search) {
    const sizes = Array.from({ length: vocabulary.max_materials }, (_, at) => [at + 1, `up to ${at + 1}`]);
    const uses = categories.map(([category, products]) => [category, `${category}: ${products}`]);
    const excluded = h("input", { list: "materials", placeholder: "a material", autocomplete: "off", "data-key": "without", onfocus: listNames });
    const exclude = () => excluded.value.trim() && changed({ without: [...new Set([...search.without, excluded.value.trim()])] });
    const held = (kind, label) => search[kind].map((one) =>
      h("li.chip", h("span", label(one)), button(".remove", {
        "aria-label": `Remove: ${label(one)}`, onclick: () => changed({ [kind]: search[kind].filter((other) => other !== one) }),
      }, "×")));
    const strength = search.strength ?? USUAL.strength;
    fill(element,
      field("Materials", select({ "data-key": "most", onchange: ({ target }) => changed({ most: target.value }) }, sizes, search.most ?? USUAL.most)),
      field("Keep within IFRA’s limits", select(
        { "data-key": "use", onchange: ({ target }) => changed({ use: target.value, strength: target.value ? strength : null }) },
        [["", "no category"], ...uses], search.use)),
      search.use && field("% in the product", h("input", {
        type: "number", min: 0.001, max: 100, step: "any", required: true, value: strength, "data-key": "strength",
        onchange: ({ target }) => target.reportValidity() && setTimeout(changed, 0, { strength: target.value }),
      })),
      form("", exclude, field("Leave out", excluded), names),
      h("ul.held",
        held("pin", (pin) => `${readPin(pin)[0]} pinned at ${percent(readPin(pin)[1])} active`),
        held("without", (name) => `without ${name}`)));
  }

  return { element, show };
}
