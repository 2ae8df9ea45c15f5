// The next trial, asked for in words.

import { productRequest } from "../address.js";
import { useAction } from "../answers.js";
import { ask } from "../client.js";
import { amount, percent } from "../format.js";
import { advance, settled, update } from "../state/drafts.js";
import { tell } from "../state/toast.js";
import { html, useState } from "../ui.js";
import { Button, Field, Form, Problem, Remarks, Table } from "./controls.js";
import { Verdict } from "./limits.js";

const EXAMPLES = ["less sweet", "more lift", "lasts longer", "add a touch of smoke"];
const ACTIONS = { added: "+ added", removed: "− removed", raised: "↑ more", lowered: "↓ less" };

function Trial({ trial: { idea, changes, wishes, verdict, remarks }, rank, inPercent, onUse }) {
  const dose = (change, when) => (!change[when] ? "–" : inPercent ? percent(change[`percent_${when}`]) : amount(change[when]));
  return html`
    <section class="trial" aria-label=${`Trial ${rank}`}>
      <div class="toolbar">
        <div class="idea"><p>${idea}</p>${wishes.map(({ wish, met, effect }) => html`<small class=${met ? null : "prepare"}><b>${wish}</b>${!met && ", not met"}: ${effect}</small>`)}</div>
        <div class="actions">${verdict !== "within" && html`<${Verdict} verdict=${verdict} />`}<${Button} aria-label=${`Use trial ${rank}`} onClick=${onUse}>Use this<//></div>
      </div>
      <${Table} class="changes" headings=${["Material", "Now", "Next", "Change"]}><tbody>${changes.map((change) => html`
        <tr data-change=${change.action}><th scope="row">${change.name}<small>${[change.reason, change.effect].filter(Boolean).join(" · ")}</small></th>
          <td>${dose(change, "before")}</td><td>${dose(change, "after")}</td><td>${ACTIONS[change.action]}</td></tr>`)}</tbody><//>
      <${Remarks} list=${remarks} apart=${["composition_unknown"]} />
    </section>`;
}

export function Adjuster({ draft }) {
  const action = useAction();
  const [offer, setOffer] = useState(null);
  const suggest = (wish) => action.run(async () => {
    update(draft, { wish });
    setOffer(null);
    await settled(draft);
    const { present } = draft;
    setOffer({ ...(await ask("recipe/adjust", { recipe: present.recipe, text: wish, keep_total: present.inPercent, ...productRequest(draft) })), present, wish });
  });
  function use({ recipe }) {
    const { product, wish } = offer;
    advance(draft, { ...draft.present, recipe, wish });
    update(draft, { wish: "", ...(product && { use: product.name ?? product.category, strength: product.strength_percent }) });
    tell("That is now your formula. Save it as the next version, or undo it.");
  }
  // Trials are of the doses that they were asked for, so an edit puts them away.
  const shown = offer?.present === draft.present && offer;
  return html`
    <section class="card adjuster" aria-busy=${Boolean(action.busy)}>
      <${Form} class="inline" action=${() => suggest(draft.wish)}>
        <${Field} label="Adjust it in words" wide>
          <input required autocomplete="off" placeholder="less sweet, and the patchouli is too loud" value=${draft.wish ?? ""} onInput=${({ target }) => update(draft, { wish: target.value })} />
        <//><button>Suggest</button>
      <//>
      <${Problem} error=${action.error} />
      ${shown ? html`
        <${Remarks} list=${shown.remarks} apart=${["left_out", "unused_rows"]} />
        ${shown.trials.map((trial, at) => html`<${Trial} trial=${trial} rank=${at + 1} inPercent=${draft.present.inPercent} onUse=${() => use(trial)} />`)}
        <p class="hint tries">${shown.trials.length ? "The effects are predicted." : "No change is suggested."} <${Button} class="link" onClick=${() => setOffer(null)}>Keep it as it is<//></p>`
      : html`<p class="hint tries">Try ${EXAMPLES.map((wish) => html`<${Button} class="link" onClick=${() => suggest(wish)}>${wish}<//>`)}</p>`}
    </section>`;
}
