// The brief as chips, which can be moved between roles, added and removed.

import { ROLES } from "../address.js";
import { post } from "../client.js";
import { announce, button, fill, focusKey, form, h, problem } from "../dom.js";
import { capital } from "../format.js";
import { familyOf, tint, vocabulary } from "../vocabulary.js";

const MEANING = { lead: "the main smell", ambient: "in the background", absent: "kept out" };

/** `changed(roles)` hears of every edit; `show(brief)` draws a brief. */
export function chipBoard(changed) {
  const element = h("section.board", { "aria-label": "How the brief was read" });
  const trouble = h("div");
  const descriptors = h("datalist", { id: "descriptors" }, [...familyOf.keys()].sort().map((value) => h("option", { value })));
  const columns = Object.fromEntries(ROLES.map((role) => [role, h("ul", { "aria-label": `${capital(role)} notes` })]));
  let roles = { lead: [], ambient: [], absent: [] };

  function place(note, role) {
    const next = Object.fromEntries(ROLES.map((one) => [one, roles[one].filter((other) => other !== note)]));
    if (role === "lead" && next.lead.length === vocabulary.max_leads) next.ambient.unshift(next.lead.pop());
    if (role) next[role].push(note);
    announce(role ? `${note} is ${role}` : `${note} removed`);
    show(next);
    changed(next);
  }

  function chip(note, role) {
    const toggle = (open) => {
      menu.hidden = !open;
      opener.ariaExpanded = open;
    };
    const move = (other) => () => (place(note, other), focusKey(element, `chip ${note}`));
    const menu = h("div.menu", { hidden: true },
      ROLES.filter((other) => other !== role).map((other) => button("", { onclick: move(other) }, `Move to ${other}`)));
    const opener = button("", {
      "data-key": `chip ${note}`, "aria-expanded": "false", "aria-label": `Move ${note}`, onclick: () => toggle(menu.hidden),
    }, note);
    const item = h("li.chip", {
      ...tint(note),
      draggable: "true",
      ondragstart: (event) => event.dataTransfer.setData("text/plain", note),
      onkeydown: (event) => event.key === "Escape" && (toggle(false), opener.focus()),
      onfocusout: (event) => event.relatedTarget && !item.contains(event.relatedTarget) && !event.relatedTarget.contains(item) && toggle(false),
    }, opener, menu, button(".remove", { "aria-label": `Remove ${note}`, onclick: () => place(note, null) }, "×"));
    return item;
  }

  function adder(role) {
    async function add() {
      const text = input.value.trim().toLowerCase();
      if (!text) return;
      try {
        const note = familyOf.has(text) ? text : (await post("parse", { text })).lead[0];
        input.value = "";
        if (element.isConnected) place(note, role);
      } catch (error) {
        fill(trouble, problem(error));
      }
    }
    const input = h("input", {
      list: "descriptors", placeholder: "+ add", "aria-label": `Add a note to ${role}`, autocomplete: "off", enterkeyhint: "done",
      // Picking from the list needs no Enter; typing does, since "pine" begins "pineapple".
      oninput: (event) => (event.inputType ?? "insertReplacementText") === "insertReplacementText" && add(),
    });
    return form(".adder", add, input);
  }

  function show(brief) {
    roles = brief;
    fill(trouble);
    for (const role of ROLES) fill(columns[role], roles[role].map((note) => chip(note, role)));
  }

  const dropOn = (role) => (event) => {
    event.preventDefault();
    const note = event.dataTransfer.getData("text/plain");
    if (familyOf.has(note)) place(note, role);
  };
  element.append(
    h("div.roles", ROLES.map((role) =>
      h("div", { "data-role": role, ondragover: (event) => event.preventDefault(), ondrop: dropOn(role) },
        h("h2", role, h("small", MEANING[role])), columns[role], adder(role)))),
    descriptors, trouble);
  // A click anywhere else closes an open menu.
  document.onclick = (event) => {
    const open = element.querySelector("[aria-expanded=true]");
    if (open && !open.parentElement.contains(event.target)) open.click();
  };
  return { element, show };
}
