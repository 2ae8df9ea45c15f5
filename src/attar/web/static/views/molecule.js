// One material: its notes, the atoms behind them, its substitutes and its place on the map.

import { address } from "../address.js";
import { post } from "../client.js";
import { button, fill, form, h, problem } from "../dom.js";
import { capital } from "../format.js";
import { odourMap } from "../parts/map.js";
import { materialLink, materialOptions, structure, substituteList } from "../parts/materials.js";
import { bar, leading, tags } from "../parts/notes.js";
import { askShelf } from "../store.js";

const EXAMPLES = ["Hedione", "Iso E Super", "beta-Ionone", "Calone", "CCCCCC=O"];

/** An element that fills with `draw(answer)`, or with the reason that there is none. */
function later(answer, draw) {
  const element = h("div", h("p.waiting", "Predicting…"));
  answer.then((value) => fill(element, draw(value)), (error) => fill(element, h("p.notice", error.message)));
  return element;
}

function notesAndAtoms({ profile, uncertainty, smiles }) {
  const notes = leading(profile, 10);
  const [picture, heading] = [h("div.atoms"), h("h2")];
  function choose(note) {
    for (const [at, one] of choices.entries()) one.ariaPressed = notes[at] === note;
    heading.textContent = `The atoms behind “${note}”`;
    fill(picture, h("img", {
      src: `/api/atoms?${new URLSearchParams({ smiles, descriptor: note })}`, width: 480, height: 320,
      alt: `The structure, with the atoms that raise or lower ${note} coloured`,
    }));
  }
  const choices = notes.map((note) => button("", { onclick: () => choose(note) },
    h("span.note", note), bar(note, profile[note], { spread: uncertainty[note] }),
    h("span.value", profile[note].toFixed(2)), h("span.role", `± ${uncertainty[note].toFixed(2)}`)));
  choose(notes[0]);
  return h("div.bench",
    h("section.card", h("h2", "Predicted notes"),
      h("p.hint", "The chance of each note; the whisker is how far the model’s networks disagree. Choose a note to see its atoms."),
      h("div.choices", choices)),
    h("section.card", heading, h("p.hint", "Orange atoms raise the prediction and blue ones lower it: what the model uses, not how the nose works."), picture));
}

const OWN_SOURCES = { "your notes": "From your notes", "its name": "Guessed from its name" };

function described(prediction, owned) {
  const notes = owned?.notes ?? prediction.notes;
  return h("section.card.described", structure({}),
    h("div", h("h2", OWN_SOURCES[owned?.profile_source] ?? "From the materials table (model-labelled)"), tags(notes),
      h("p.hint", "It has no single structure, so nothing is predicted from its atoms.")));
}

function summary(text, prediction, owned) {
  const name = owned?.name ?? prediction.name ?? text;
  return [
    h("header.identity", name !== text && h("h2", name), prediction.smiles && h("code", prediction.smiles),
      h("p", owned ? "On the shelf." : "Not on the shelf.",
        prediction.profile && owned?.profile_source === "your notes" && ` In formulas, your own notes outrank this prediction: ${owned.notes.join(", ")}.`,
        owned?.profile_source === "predicted + table notes" && " Formulas also draw on the materials table’s notes for it.")),
    owned?.left_out && h("p.notice", `Not suggested: it is ${owned.left_out}.`),
    prediction.remarks.map((remark) => h("p.notice", remark)),
    prediction.doubt && h("p.notice", h("b", "Unfamiliar"), `: ${prediction.doubt}. Trust these notes less.`),
    prediction.profile ? notesAndAtoms(prediction) : described(prediction, owned),
  ];
}

export function moleculeView(root, params) {
  const text = params.get("m")?.trim() ?? "";
  const input = h("input", {
    id: "molecule", value: text, list: "materials", required: true, maxlength: 2000, autocomplete: "off", spellcheck: "false",
    autocapitalize: "off", placeholder: "a name, CAS number or SMILES",
  });
  const names = h("datalist", { id: "materials" });
  const body = h("div", h("p.waiting", "Reading the shelf…"));
  const mapCard = (materials, material, name) => h("section.card", h("h2", "Odour map of the shelf"),
    h("p.hint", "Materials with like profiles lie close together; the directions mean nothing."),
    later(askShelf("map", { material }), (map) => odourMap(map, materials, name)));

  async function content() {
    const materials = await askShelf("materials");
    fill(names, materialOptions(materials));
    if (!text) {
      return [h("p.hint.tries", "Try ", EXAMPLES.map((m) => h("a", { href: address("molecule", { m }) }, m))), mapCard(materials)];
    }
    const named = materials.find(({ name }) => name === text);
    const [prediction] = await post("predict", { molecules: [named?.smiles ?? text] });
    const owned = named ?? materials.find(({ name, smiles }) => (prediction.smiles ? smiles === prediction.smiles : name === prediction.name));
    if (!owned && !prediction.source) throw new Error(`“${text}”: ${capital(prediction.status)}`);
    const material = owned?.name ?? text;
    // A base of the user's own may share its name with a molecule.
    const shown = named && !named.smiles ? { remarks: [] } : prediction;
    return [
      summary(text, shown, owned),
      h("section.card.substitutes", h("h2", "Predicted substitutes on the shelf"),
        later(askShelf("similar", { material, top: 6 }), ({ substitutes }) => substituteList(substitutes, (one) => materialLink(one.name)))),
      mapCard(materials, material, owned?.name ?? prediction.name ?? text),
    ];
  }

  document.title = `${text || "Molecules"} · attar`;
  root.append(
    form(".ask", () => (location.hash = address("molecule", { m: input.value.trim() })),
      h("h1", h("label", { for: "molecule" }, "Look up a molecule")),
      h("div.big-input", input, h("button.primary", "Look up")), names),
    body);
  content().then((parts) => fill(body, parts), (error) => fill(body, problem(error)));
  if (!text) input.focus();
}
