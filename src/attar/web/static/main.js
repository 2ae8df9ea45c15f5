// The page's frame, and the view that the address names.

import { current } from "./address.js";
import { keepFocus } from "./focus.js";
import { ArrivalDialog } from "./parts/arrival.js";
import { SessionNotices, Toast } from "./parts/notices.js";
import { connect } from "./state/session.js";
import { html, redraw, render, useLayoutEffect, useRef, useRoot } from "./ui.js";
import { ApiView } from "./views/api.js";
import { BuyView } from "./views/buy.js";
import { ComposeView } from "./views/compose.js";
import { FormulaView } from "./views/formula.js";
import { MoleculeView } from "./views/molecule.js";
import { NoseView } from "./views/nose.js";
import { NotebookView } from "./views/notebook.js";
import { ShelfView } from "./views/shelf.js";
import { vocabulary } from "./vocabulary.js";

const SECTIONS = { Compose: "#/", Notebook: "#/notebook", Shelf: "#/shelf", Molecules: "#/molecule", API: "#/api" };
const VIEWS = new Map([
  ["compose", [ComposeView, "Compose"]],
  ["find", [ComposeView, "Compose"]],
  ["formula", [FormulaView, "Notebook"]],
  ["notebook", [NotebookView, "Notebook"]],
  ["nose", [NoseView, "Notebook"]],
  ["shelf", [ShelfView, "Shelf"]],
  ["buy", [BuyView, "Shelf"]],
  ["molecule", [MoleculeView, "Molecules"]],
  ["api", [ApiView, "API"]],
]);

function Page() {
  useRoot();
  const { view, params } = current();
  const name = VIEWS.has(view) ? view : "compose";
  const [View, section] = VIEWS.get(name);
  const main = useRef(null);
  useLayoutEffect(() => {
    if (!main.current.contains(document.activeElement)) main.current.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [View, params.get("m")]);
  return html`
    <button class="skip" type="button" onClick=${() => main.current.focus()}>Skip to the content</button>
    <header class="masthead">
      <a class="wordmark" href="#/"><img src="/static/icon.svg" alt="" width="22" height="22" />attar</a>
      <nav aria-label="Main">
        ${Object.entries(SECTIONS).map(([title, href]) => html`<a href=${href} aria-current=${title === section ? "page" : null}>${title}</a>`)}
      </nav>
    </header>
    <main tabindex="-1" ref=${main}><${SessionNotices} /><${View} name=${name} params=${params} /></main>
    <footer><p>${vocabulary.caution}</p><p>Your briefs, formulas and shelf stay on this machine.</p></footer>
    <${ArrivalDialog} />
    <${Toast} />`;
}

/** The secret that `attar serve` put in the address, which is taken out of it at once. */
function takeSecret() {
  const secret = location.hash.match(/^#token=(.*)/)?.[1];
  if (secret) history.replaceState(null, "", "/#/");
  return secret;
}

function arrive() {
  const secret = takeSecret();
  if (secret) connect(secret);
  redraw();
}

addEventListener("popstate", arrive);
// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
// The second click of a double click would land on whatever has moved under the pointer.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return;
  event.stopPropagation();
  event.preventDefault();
}, { capture: true });

await connect(takeSecret());
const root = document.getElementById("page");
keepFocus(root);
render(html`<${Page} />`, root);
