// A file that was dropped on the shelf: what it holds, and what is to become of it.

import { useAction } from "../answers.js";
import { count } from "../format.js";
import { session } from "../state/session.js";
import { dropArrival, keepArrival, receive, shelving } from "../state/shelf.js";
import { html } from "../ui.js";
import { Button, Dialog, Field, Problem, Remarks, Select } from "./controls.js";

const NAMES_SHOWN = 6;

function Arrival({ file, read, error, tab, tabs }) {
  const action = useAction();
  const keep = (how, text, kind) => html`<${Button} class=${kind} onClick=${() => action.run(() => keepArrival(how))}>${text}<//>`;
  const names = read?.rows?.slice(0, NAMES_SHOWN).map(({ name }) => name).join(", ");
  return html`
    <${Dialog} title=${file.name} onClose=${dropArrival}>
      ${tabs.length > 1 && html`<${Field} label="The workbook’s tab"><${Select} options=${tabs.map((name) => [name, name])} value=${tab} onPick=${(name) => receive(file, name)} /><//>`}
      <${Problem} error=${error ?? action.error} retry=${error && (() => receive(file, tab))} />
      ${error ? html`<p class="hint">Your shelf is as it was.</p>` : read && html`
        <p class="found"><b>${count(read.rows.length, "bottle")}</b>, of which attar can use ${read.usable.toLocaleString("en")}: ${names}${read.rows.length > NAMES_SHOWN ? "…" : "."}</p>
        <${Remarks} list=${read.remarks} apart=${["sheets_unread"]} />
        <fieldset class="actions" aria-label="What to do with it" disabled=${action.busy}>
          ${session.shelf && keep("merge", `Add to “${session.shelf}”`, "primary")}
          ${keep("new", "Keep as a new shelf", session.shelf ? "" : "primary")}
          ${session.shelf && keep("replace", `Replace “${session.shelf}”`, "plain")}
        </fieldset>
        ${session.shelf && html`<p class="hint">Adding keeps your fixes, and takes the file’s prices and stock for the bottles that you already have.</p>`}`}
    <//>`;
}

/** Drawn beside every view, so that leaving the shelf does not drop the file. */
export function ArrivalDialog() {
  const { arrival } = shelving;
  if (arrival && (arrival.read || arrival.error || arrival.tab)) return html`<${Arrival} ...${arrival} />`;
  return arrival && html`<div class="toasts"><p class="toast" role="status"><span>Reading ${arrival.file.name}…</span></p></div>`;
}
