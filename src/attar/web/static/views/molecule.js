// One material: its notes, the atoms behind them, its substitutes and its place on the map.

import { address, go } from "../address.js";
import { useAnswer } from "../answers.js";
import { ask, post } from "../client.js";
import { Answer, Button, Form } from "../parts/controls.js";
import { OdourMap } from "../parts/map.js";
import { MaterialLink, NameLists, Structure, SubstituteList } from "../parts/materials.js";
import { Bar, Tags, leading } from "../parts/notes.js";
import { html, useLayoutEffect, useRef, useState, useTitle } from "../ui.js";
import { plain } from "../wording.js";

const EXAMPLES = ["Hedione", "Iso E Super", "beta-Ionone", "Calone", "Patchouli oil"];
const SOURCES = { user: "From your notes", name: "Guessed from its name", table: "From the materials table (model-labelled)" };

function NotesAndAtoms({ profile, uncertainty, smiles }) {
  const notes = leading(profile, 10);
  const [chosen, choose] = useState(notes[0]);
  return html`
    <div class="bench">
      <section class="card"><h2>Predicted notes</h2>
        <p class="hint">The chance of each note; the whisker is how far the model’s networks disagree. Choose a note to see its atoms.</p>
        <div class="choices">${notes.map((note) => html`
          <${Button} aria-pressed=${note === chosen} onClick=${() => choose(note)}>
            <span class="note">${note}</span><${Bar} note=${note} value=${profile[note]} spread=${uncertainty[note]} />
            <span class="value">${profile[note].toFixed(2)}</span><span class="role">± ${uncertainty[note].toFixed(2)}</span>
          <//>`)}</div>
      </section>
      <section class="card"><h2>The atoms behind “${chosen}”</h2>
        <p class="hint">Orange atoms raise the prediction and blue ones lower it: what the model uses, not how the nose works.</p>
        <div class="atoms"><img src=${`/api/atoms?${new URLSearchParams({ smiles, descriptor: chosen })}`} width="480" height="320"
          alt=${`The structure, with the atoms that raise or lower ${chosen} coloured`} /></div>
      </section>
    </div>`;
}

const Described = ({ notes, notes_source }) => html`
  <section class="card described"><${Structure} />
    <div><h2>${SOURCES[notes_source] ?? "It has no smell that attar knows"}</h2><${Tags} notes=${notes} />
      <p class="hint">It has no single structure, so nothing is predicted from its atoms.</p></div>
  </section>`;

function MapCard({ material, name }) {
  const answer = useAnswer(() => Promise.all([ask("map", { material }), ask("materials")]), [material]);
  return html`
    <section class="card"><h2>Odour map of the shelf</h2><p class="hint">Materials with like profiles lie close together; the directions mean nothing.</p>
      <${Answer} of=${answer} calm>${([map, materials]) => html`<${OdourMap} map=${map} materials=${materials} name=${name} />`}<//></section>`;
}

function Substitutes({ material }) {
  const answer = useAnswer(() => ask("similar", { material, top: 6 }), [material]);
  return html`
    <section class="card substitutes"><h2>Predicted substitutes on the shelf</h2>
      <${Answer} of=${answer} calm>${({ substitutes }) => html`<${SubstituteList} substitutes=${substitutes} title=${({ name }) => html`<${MaterialLink} name=${name} />`} />`}<//></section>`;
}

function Material({ text }) {
  const answer = useAnswer(async () => {
    const found = await ask("lookup", { material: text });
    return { ...found, prediction: found.smiles && (await post("predict", { molecules: [found.smiles] }))[0] };
  }, []);
  return html`<${Answer} of=${answer}>${({ name, smiles, notes, notes_source, bottles, covers, owned, remarks, prediction }) => html`
    <header class="identity">
      ${name !== text && html`<h2>${name}</h2>`}${smiles && html`<code>${smiles}</code>`}
      <p>
        ${bottles.length ? `On the shelf${bottles.join() === name ? "" : `, as ${bottles.join("; ")}`}.` : covers.length ? `On the shelf in another form: ${covers.join("; ")}.` : "Not on the shelf."}
        ${prediction?.in_training && " The model was trained on this molecule."}
        ${prediction && notes_source === "user" && ` In formulas, your own notes outrank this prediction: ${notes.join(", ")}.`}
        ${owned?.profile_source === "predicted + table notes" && " Formulas also draw on the materials table’s notes for it."}
      </p>
    </header>
    ${owned?.left_out && html`<p class="notice">Not suggested: it is ${plain(owned.left_out)}.</p>`}
    ${[...remarks, ...(prediction?.remarks ?? [])].map((remark) => html`<p class="notice">${plain(remark.message ?? remark)}</p>`)}
    ${prediction?.doubt && html`<p class="notice"><b>Unfamiliar</b>: ${prediction.doubt}. Trust these notes less.</p>`}
    ${prediction?.profile ? html`<${NotesAndAtoms} ...${prediction} />` : html`<${Described} notes=${notes} notes_source=${notes_source} />`}
    <${Substitutes} material=${text} /><${MapCard} material=${text} name=${name} />`}<//>`;
}

export function MoleculeView({ params }) {
  const text = params.get("m")?.trim() ?? "";
  const input = useRef(null);
  useTitle(text || "Molecules");
  useLayoutEffect(() => {
    input.current.value = text;
    if (!text) input.current.focus();
  }, [text]);
  return html`
    <${Form} class="ask" action=${({ m }) => go(address("molecule", { m: m.trim() }))}>
      <h1><label for="molecule">Look up a material</label></h1>
      <div class="big-input">
        <input id="molecule" name="m" ref=${input} list="known" required autocomplete="off" spellcheck=${false} autocapitalize="off" placeholder="a name, CAS number or structure" />
        <button class="primary">Look up</button>
      </div>
      <${NameLists} />
    <//>
    ${text ? html`<${Material} key=${text} text=${text} />` : html`
      <p class="hint tries">Try ${EXAMPLES.map((m) => html`<a href=${address("molecule", { m })}>${m}</a>`)}</p><${MapCard} />`}`;
}
