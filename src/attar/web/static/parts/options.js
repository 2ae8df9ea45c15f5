// What a search is asked for beside the smell.

import { readPin } from "../address.js";
import { useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { percent } from "../format.js";
import { html, useState } from "../ui.js";
import { vocabulary } from "../vocabulary.js";
import { Button, Field, NumberField, Problem, Select, WordField } from "./controls.js";
import { ProductFields } from "./limits.js";
import { NameLists } from "./materials.js";

const upTo = (counts) => counts.map((most) => [most, `up to ${most}`]);
const COUNTS = {
  find: upTo(Array.from({ length: vocabulary.max_materials }, (_, at) => at + 1)),
  compose: [["", "as needed"], ...upTo([5, 8, 12, 16, 20, 25, 30, 40, 60])],
};
const NO_PRODUCT = { find: [["", "no limits"]], compose: [["", "a perfume at 15%"], ["none", "no limits"]] };
const KINDS = [["", "any kind"], ["naturals", "naturals"], ["chemicals", "chemicals"]];

/** An exclusion names the bottles that it really keeps out. */
function useExclusions(names) {
  const { value = {} } = useAnswer(async () => {
    const found = await Promise.allSettled(names.map((material) => ask("lookup", { material })));
    return Object.fromEntries(names.map((name, at) => [name, found[at].value?.covers ?? []]));
  }, [names]);
  return (name) => (value[name]?.length === 0 ? `${name}: not on this shelf` : `without ${value[name]?.join(", ") ?? name}`);
}

/** `change(fields)` takes new fields, or a function from the search to them. */
export function SearchOptions({ search, mode, change }) {
  const [refusal, setRefusal] = useState(null);
  const exclusion = useExclusions(search.without);

  async function name(kind, material) {
    const { owned, covers } = await ask("lookup", { material });
    if (kind === "without" && !covers.length) throw new Error(`${material} is not on this shelf, so there is nothing to leave out.`);
    if (kind === "with" && !owned) throw new Error(`${material} is not on this shelf, so it cannot be used. Add it to the shelf first.`);
    const [chosen, opposite] = kind === "with" ? [owned.name, "without"] : [material, "with"];
    setRefusal(null);
    change((now) => ({ [kind]: [...new Set([...now[kind], chosen])], [opposite]: now[opposite].filter((other) => ![chosen, material, ...covers].includes(other)) }));
  }
  const held = (kind, label) => search[kind].map((each) => html`
    <li class="chip" key=${kind + each}><span>${label(each)}</span>
      <${Button} class="remove" data-then=${kind} aria-label=${`Remove: ${label(each)}`} onClick=${() => change({ [kind]: search[kind].filter((other) => other !== each) })}>×<//></li>`);
  const named = (kind, label) => html`
    <${Field} label=${label}><${WordField} list="owned" placeholder="a material" data-key=${kind} onCommit=${(material) => name(kind, material)} onRefuse=${setRefusal} /><//>`;

  return html`
    <div class="options search-options">
      <${Field} label="Materials"><${Select} options=${COUNTS[mode]} value=${search.most ?? (mode === "find" ? 5 : "")} onPick=${(most) => change({ most })} /><//>
      <${ProductFields} label="Within the limits for" use=${mode === "find" && search.use === "none" ? "" : search.use} strength=${search.strength} extra=${NO_PRODUCT[mode]} onPick=${change} />
      ${named("with", "Insist on")}${named("without", "Leave out")}
      ${mode === "compose" && html`
        <${Field} label="Use only"><${Select} options=${KINDS} value=${search.only} onPick=${(only) => change({ only })} /><//>
        <${Field} label="Most per gram"><${NumberField} optional placeholder="any cost" value=${search.cost} onCommit=${(cost) => change({ cost })} /><//>`}
      <${NameLists} />
    </div>
    <${Problem} error=${refusal} />
    <ul class="held">
      ${held("pin", (pin) => `${readPin(pin)[0]} pinned at ${percent(readPin(pin)[1])}, counted neat`)}
      ${held("with", (material) => `with ${material}`)}${held("without", exclusion)}
    </ul>`;
}
