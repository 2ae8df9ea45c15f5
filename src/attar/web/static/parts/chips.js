// The brief as chips: every note that was read, in its place. Each can be moved, removed or added.

import { briefRequest, readFix } from "../address.js";
import { useAnswer } from "../answers.js";
import { post } from "../client.js";
import { capital } from "../format.js";
import { announce, html, useState, useWindowEvent } from "../ui.js";
import { familyOf, tint } from "../vocabulary.js";
import { Button, Problem, Remarks, WordField } from "./controls.js";

const ROLES = { lead: "the main smell", ambient: "in the background", absent: "kept out" };
const STAGES = { top: "at first", heart: "after an hour or two", base: "what lasts" };
const DESCRIPTORS = html`<datalist id="descriptors">${[...familyOf.keys()].sort().map((note) => html`<option value=${note} />`)}</datalist>`;

function Chip({ chip: { name, place, descriptor, faint }, places, onPlace }) {
  const [open, setOpen] = useState(false);
  const key = `chip ${name}`;
  useWindowEvent("click", ({ target }) => open && target.dataset?.key !== key && setOpen(false));
  function onKeyDown(event) {
    if (event.key !== "Escape") return;
    setOpen(false);
    event.currentTarget.firstElementChild.focus();
  }
  return html`
    <li class=${faint ? "chip faint" : "chip"} style=${tint(descriptor)} draggable="true" onKeyDown=${onKeyDown}
      onDragStart=${(event) => event.dataTransfer.setData("application/x-note", name)}>
      <${Button} data-key=${key} aria-expanded=${open} aria-label=${`Move ${name}`} onClick=${() => setOpen(!open)}>${name}<//>
      ${open && html`<div class="menu">${places.filter((other) => other !== place).map((other) => html`
        <${Button} onClick=${({ target }) => (target.closest("li").firstElementChild.focus(), onPlace(name, other))}>Move to ${other}<//>`)}</div>`}
      <${Button} class="remove" data-then=${`add to ${place}`} aria-label=${`Remove ${name}`} onClick=${() => onPlace(name, "none")}>×<//>
    </li>`;
}

function Reading({ read: { ignored, guessed, remarks }, corrected, onReset }) {
  return html`
    <p class="reading">
      ${ignored.length > 0 && html`Not understood: <b>${ignored.join(", ")}</b>. `}
      ${guessed.length > 0 && `Guessed: ${guessed.map(({ phrase, descriptors }) => `“${phrase}” as ${descriptors.join(", ")}`).join("; ")}. `}
      ${corrected && html`You changed the chips. <${Button} class="link" onClick=${onReset}>Read the text again<//>`}
    </p>
    <${Remarks} list=${remarks} />`;
}

/** `onFix(change)` gets a function from the old corrections to the new. `staged` shows empty stages too. */
export function ChipBoard({ search, staged, onFix, onReset }) {
  const request = briefRequest(search);
  const answer = useAnswer(() => post("chips", request), [request]);
  const [refusal, setRefusal] = useState(null);
  const chips = answer.value?.chips ?? [];
  const columns = { ...ROLES, ...((staged || chips.some(({ place }) => place in STAGES)) && STAGES) };
  const goals = chips.filter(({ place }) => place === "goal");

  function place(note, where) {
    setRefusal(null);
    onFix((fixes) => [...fixes.filter((fix) => readFix(fix).note !== note), `${where}:${note}`]);
    announce(where === "none" ? `${note} removed` : `${note} is in ${where}`);
  }
  async function add(note, where) {
    await post("chips", { corrections: [{ note, place: where }] }); // refuses what it cannot read
    place(note, where);
  }
  function drop(event, where) {
    const note = event.dataTransfer.getData("application/x-note");
    if (note) place(note, where);
  }

  return html`
    <section class="board" aria-label="How the brief was read">
      <div class="roles">
        ${Object.entries(columns).map(([column, meaning]) => html`
          <div key=${column} data-role=${column} onDragOver=${(event) => event.preventDefault()} onDrop=${(event) => drop(event, column)}>
            <h2 title=${meaning}>${column}<small>${meaning}</small></h2>
            <ul aria-label=${`${capital(column)} notes`}>
              ${chips.filter((chip) => chip.place === column).map((chip) => html`<${Chip} key=${chip.name} chip=${chip} places=${Object.keys(columns)} onPlace=${place} />`)}
            </ul>
            <${WordField} class="adder" list="descriptors" placeholder="+ add" data-key=${`add to ${column}`} aria-label=${`Add a note to ${column}`}
              onCommit=${(note) => add(note, column)} onRefuse=${setRefusal} />
          </div>`)}
        ${goals.length > 0 && html`
          <div data-role="goal"><h2>Also asked for</h2><ul aria-label="Also asked for">${goals.map(({ name }) => html`
            <li class="chip" key=${name}><span>${name}</span><${Button} class="remove" aria-label=${`Remove ${name}`} onClick=${() => place(name, "none")}>×<//></li>`)}</ul></div>`}
      </div>
      ${DESCRIPTORS}
      <${Problem} error=${refusal} />
      ${answer.value && html`<${Reading} read=${answer.value} corrected=${Boolean(onReset)} onReset=${onReset} />`}
    </section>`;
}
