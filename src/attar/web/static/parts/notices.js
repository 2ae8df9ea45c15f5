// What the page says of the notebook as a whole: that it is locked or out of reach, and what just happened.

import { useAction } from "../answers.js";
import { current } from "../address.js";
import { saveFile } from "../client.js";
import { BROWSER_SHELF, connect, session } from "../state/session.js";
import { complain, dismiss, toast } from "../state/toast.js";
import { html } from "../ui.js";
import { plain } from "../wording.js";
import { Button, Field, Form, Problem } from "./controls.js";

const NEED_NO_NOTICE = ["notebook", "shelf", "nose", "api"];

/** In place of whatever needs the notebook. */
export function Locked() {
  const action = useAction();
  const unlock = ({ link }) => action.run(async () => {
    await connect(link.trim().replace(/.*token=/, ""));
    if (!session.secret) throw session.problem ?? new Error("That is not the link of the attar that is running now. Each start gives a new one.");
  });
  return html`
    <section class="card locked">
      <h2>Your notebook is locked</h2>
      <p class="hint">It opens only for the link that attar gave when it started, so that nobody else on this machine can read your formulas.
        ${" "}Open that link, or paste it here. Nothing that you have saved is affected.</p>
      <${Form} class="inline" action=${unlock}>
        <${Field} label="attar’s link" wide><input name="link" type="password" required autocomplete="off" /><//><button class="primary">Unlock</button>
      <//>
      <${Problem} error=${action.error} />
    </section>`;
}

export function SessionNotices() {
  const rescue = () => saveFile("shelf-from-browser.json", new Blob([localStorage.getItem(BROWSER_SHELF)]));
  const forget = () => confirm("Remove that shelf from this browser for good?") && (localStorage.removeItem(BROWSER_SHELF), connect());
  const source = session.browserShelf ? `“${session.browserShelf.file}”, which this browser holds` : "the starter shelf";
  return html`
    <${Problem} error=${session.problem} />
    ${session.browserShelfProblem && html`
      <p class="notice bad" role="alert">The shelf that this browser holds could not be moved into your notebook. ${plain(session.browserShelfProblem)}${" "}
        <${Button} class="link" onClick=${rescue}>Download it<//> or <${Button} class="link" onClick=${forget}>remove it<//>.</p>`}
    ${!session.secret && !NEED_NO_NOTICE.includes(current().view) && html`
      <p class="notice screen-only">Your notebook is locked, so nothing can be saved, and formulas come from ${source}. <a href="#/notebook">Unlock it</a></p>`}`;
}

export function Toast() {
  const shown = toast.current;
  return html`
    <div class="toasts" aria-live="polite">
      ${shown && html`
        <p class=${shown.bad ? "toast bad" : "toast"} role=${shown.bad ? "alert" : null}>
          <span>${plain(shown.message)}</span>
          ${shown.undo && html`<${Button} class="link" aria-label="Undo that" onClick=${() => (dismiss(), shown.undo().catch(complain))}>Undo<//>`}
          <${Button} class="remove" aria-label="Dismiss" onClick=${dismiss}>×<//>
        </p>`}
    </div>`;
}
