// What attar has learned of the user's nose, and telling it more.

import { useAction, useAnswer } from "../answers.js";
import { notebook } from "../client.js";
import { Answer, Button, Field, Form, Problem, Select } from "../parts/controls.js";
import { MaterialLink, NameLists } from "../parts/materials.js";
import { Locked } from "../parts/notices.js";
import { VERDICTS, trash } from "../parts/versions.js";
import { session } from "../state/session.js";
import { html, useState, useTitle } from "../ui.js";

function effectOf({ dose_factor, notes, dislike }) {
  return [
    dose_factor !== 1 && `dosed at ${dose_factor}× the usual`,
    ...Object.entries(notes).map(([note, change]) => `${change > 0 ? "more" : "less"} ${note}`),
    dislike > 0 && "suggested less often",
  ].filter(Boolean).join(" · ") || "no change";
}

function Nose() {
  const [changes, setChanges] = useState(0);
  const [verdict, setVerdict] = useState(VERDICTS[0][0]);
  const reload = () => setChanges((before) => before + 1);
  const answer = useAnswer(() => notebook("nose", { shelf: session.shelf }), [changes]);
  const action = useAction();
  const say = ({ material }, form) => action.run(async () => {
    await notebook("nose/tell", { material, verdict, shelf: session.shelf });
    form.elements.material.value = "";
    reload();
  });
  return html`
    <section class="card">
      <${Form} class="inline" action=${say}>
        <${Field} label="To me, this material" wide><input name="material" list="known" required autocomplete="off" /><//>
        <${Select} aria-label="Its strength" options=${VERDICTS} value=${verdict} onPick=${setVerdict} /><button class="primary">Tell attar</button><${NameLists} />
      <//>
      <${Problem} error=${action.error} />
    </section>
    <${Answer} of=${answer} waiting="Opening the notebook…">${({ impressions, shifts, habits }) => (impressions.length || habits.length ? html`
      <div class="bench">
        <section class="card"><h2>What follows from it</h2><p class="hint">Predicted for you, in every search and adjustment.</p>
          <ul class="entries">${shifts.map((shift) => html`
            <li><div><${MaterialLink} name=${shift.name} /><small>${effectOf(shift)}${!shift.smelled && ", by its likeness to others"}</small></div></li>`)}</ul>
          ${habits.length > 0 && html`<h3 class="label">What your own formulas often use</h3><p>${habits.slice(0, 20).map(({ name }) => name).join(", ")}</p>`}
        </section>
        <section class="card"><h2>What you said</h2>
          <ul class="entries">${impressions.map(({ subject, said }) => html`<li><div><b>${subject}</b><small>${said}</small></div></li>`)}</ul>
          <${Button} class="plain" onClick=${() => trash({ nose: true }, reload)}>Forget all of it<//>
        </section>
      </div>` : html`<p class="waiting">Nothing yet. Rate a trial under a formula’s Notes, or name a material above.</p>`)}<//>`;
}

export function NoseView() {
  useTitle("Your nose");
  return html`
    <header class="heading"><a class="back" href="#/notebook">← Notebook</a><h1>Your nose</h1>
      <p class="lede">No two people smell alike. attar shifts its predictions towards what you tell it.</p></header>
    <${session.secret ? Nose : Locked} />`;
}
