// Shows the view that the address names.

import { current } from "./address.js";
import { fill, h, problem } from "./dom.js";
import { apiView } from "./views/api.js";
import { findView } from "./views/find.js";
import { formulaView } from "./views/formula.js";
import { moleculeView } from "./views/molecule.js";
import { shelfView } from "./views/shelf.js";
import { vocabulary } from "./vocabulary.js";

const VIEWS = new Map([
  ["find", findView],
  ["formula", formulaView],
  ["shelf", shelfView],
  ["molecule", moleculeView],
  ["api", apiView],
]);
const main = document.querySelector("main");

function show() {
  const { view, params } = current();
  const name = VIEWS.has(view) ? view : "find";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(name) ? "page" : null;
  }
  // Each view gets a new root: answers that come after it has gone find it detached.
  const root = h(`div.${name}-view`);
  main.replaceChildren(root);
  try {
    VIEWS.get(name)(root, params);
  } catch (error) {
    fill(root, problem(error));
  }
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  show();
  scrollTo(0, 0);
});
// A file dropped beside its target would replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
document.querySelector(".skip").addEventListener("click", () => main.focus());
document.getElementById("caution").textContent = vocabulary.caution;
show();
