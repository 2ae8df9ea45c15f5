// Composing: a brief in, ranked formulas out.

import { ROLES, address, briefRequest, findRequest, hasRoles, readSearch, record } from "../address.js";
import { newest, post } from "../client.js";
import { announce, button, fill, form, h, problem, remarks } from "../dom.js";
import { count } from "../format.js";
import { chipBoard } from "../parts/chips.js";
import { compare } from "../parts/compare.js";
import { searchOptions } from "../parts/options.js";
import { resultCard } from "../parts/result.js";
import { askShelf, savedShelf } from "../store.js";
import { tint } from "../vocabulary.js";

const EXAMPLES = [
  ["rose, lemon and musk, a hint of mint", "rose"],
  ["a pine forest after rain, nothing sweet", "pine"],
  ["vanilla and smoke", "vanilla"],
  ["peach and jasmine tea", "peach"],
  ["sea air over driftwood", "marine"],
  ["an old library with leather chairs", "woody"],
];
const NO_ROLES = { lead: [], ambient: [], absent: [] };
const TYPING_PAUSE = 350; // ms

function caveats({ remarks: said, unused_rows, left_out }) {
  return [
    remarks(said, "unused_rows", "left_out"),
    unused_rows > 0 && h("p.notice", `${count(unused_rows, "row")} of your shelf could not be used. `, h("a", { href: "#/shelf" }, "See why")),
    left_out.length > 0 && h("details.notice",
      h("summary", `${count(left_out.length, "material")} on the shelf ${left_out.length === 1 ? "is" : "are"} not suggested`),
      h("ul", left_out.map(({ name, reason }) => h("li", h("b", name), `: ${reason}`)))),
  ];
}

function resultList(findings, search) {
  const { results, brief } = findings;
  const tray = h("div.tray", { hidden: true });
  let chosen = [];
  const onCompare = (result, rank) => ({ target }) => {
    chosen = chosen.filter((one) => one.rank !== rank);
    if (target.checked) chosen.push({ result, rank, box: target });
    if (chosen.length > 2) chosen.shift().box.checked = false;
    const open = () => compare(chosen.toSorted((a, b) => a.rank - b.rank), brief, search);
    tray.hidden = !chosen.length;
    fill(tray, chosen.length === 2 ? button(".primary", { onclick: open }, "Compare side by side") : h("span", "Tick one more to compare"));
    if (chosen.length === 2) open();
  };
  const widest = results.at(-1).score;
  return [
    caveats(findings),
    results.map((result, at) => resultCard({ result, rank: at + 1, brief, search, widest, onCompare: onCompare(result, at + 1) })),
    tray,
  ];
}

function readingNotes(brief, search, reread) {
  if (hasRoles(search)) return search.q && ["You changed the chips. ", button(".link", { onclick: reread }, "Read the text again")];
  const guessed = brief.readings.filter(({ source }) => !source.includes("lexicon"));
  return [
    brief.ignored.length > 0 && h("span", "Not understood: ", h("b", brief.ignored.join(", ")), ". "),
    guessed.length > 0 && h("span", "Guessed: ", guessed.map(({ phrase, descriptors }) => `“${phrase}” as ${descriptors.join(", ")}`).join("; "), "."),
  ];
}

export function findView(root, params) {
  let search = readSearch(params);
  let pause;
  let typing = false;
  const saved = savedShelf();
  const input = h("input", {
    id: "brief", value: search.q, maxlength: 5000, autocomplete: "off", enterkeyhint: "search", placeholder: "fig leaves and cedar, not too sweet",
    oninput: () => {
      clearTimeout(pause);
      pause = setTimeout(() => root.isConnected && readText({ unfinished: true }), TYPING_PAUSE);
    },
  });
  const board = chipBoard((roles) => {
    // With its last chip gone the brief is empty, and the text must not bring the chips back.
    if (!hasRoles(roles)) input.value = "";
    change({ ...roles, q: input.value.trim() });
  });
  const options = searchOptions((fields) => root.isConnected && change(fields));
  const reading = h("p.reading");
  const results = h("div.results");
  const work = h("div", board.element, reading,
    h("div.toolbar",
      h("div", h("h2", "Predicted formulas"),
        h("p.hint", "From ", h("a", { href: "#/shelf" }, saved ? saved.file : "the starter shelf"), ". Percents are by weight; a score of 0 is a perfect match.")),
      options.element),
    results);
  const examples = h("section.examples", h("h2", "Try one"), h("ul", EXAMPLES.map(([text, note]) =>
    h("li", h("a", { href: address("find", { q: text }), ...tint(note) }, text)))),
    h("p.hint", saved ? ["Formulas come from ", h("a", { href: "#/shelf" }, saved.file), "."]
      : ["Formulas come from a starter shelf of common materials until you ", h("a", { href: "#/shelf" }, "load your own"), "."]));
  const ask = newest(results);

  function change(fields, { unfinished = false } = {}) {
    clearTimeout(pause);
    search = { ...search, ...fields };
    // A run of typing is one step of history.
    record(address("find", search), { step: !typing });
    typing = unfinished;
    run();
  }

  function readText(how) {
    change({ q: input.value.trim(), ...NO_ROLES }, how);
  }

  function run() {
    const asked = search;
    const empty = !asked.q && !hasRoles(asked);
    document.title = `${asked.q || asked.lead.join(", ") || "Compose"} · attar`;
    root.classList.toggle("empty", empty);
    examples.hidden = !empty;
    work.hidden = empty;
    options.show(asked);
    const showBrief = (brief) => {
      board.show(Object.fromEntries(ROLES.map((role) => [role, brief[role]])));
      fill(reading, readingNotes(brief, asked, () => readText()));
    };
    const unread = { ...asked, ignored: [], readings: [] };
    if (hasRoles(asked)) showBrief(unread);
    if (!results.childElementCount) fill(results, h("p.waiting", "Searching the shelf…"));
    ask(
      // The brief is read apart from the search, so that its chips outlive a search that fails.
      async () => empty ? [] : Promise.allSettled([post("parse", briefRequest(asked)), askShelf("find", findRequest(asked))]),
      ([brief, found]) => {
        if (empty) return fill(results);
        if (!hasRoles(asked)) showBrief(brief.value ?? unread);
        if (found.reason) return fill(results, typing ? h("p.notice", found.reason.message) : problem(found.reason));
        fill(results, resultList(found.value, asked));
        announce(count(found.value.results.length, "formula"));
      });
  }

  root.append(
    form(".ask", readText,
      h("h1", h("label", { for: "brief" }, "Describe a smell")),
      h("p.lede", "attar predicts which of your bottles would make it, and how much of each to weigh."),
      h("div.big-input", input, h("button.primary", h("span", "Find", h("span.roomy", " formulas"))))),
    examples, work);
  run();
  if (!search.q && !hasRoles(search)) input.focus();
}
