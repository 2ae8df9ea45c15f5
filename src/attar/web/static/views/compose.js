// Composing: a brief in, formulas out. `#/compose` makes accords and perfumes, and `#/find` the smallest blends.

import { address, current, go, hasBrief, hasRoles, linesOf, readSearch, searchRequest, titleOf } from "../address.js";
import { useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { count } from "../format.js";
import { ChipBoard } from "../parts/chips.js";
import { Comparison } from "../parts/compare.js";
import { Answer, Button, Choice, Form, Remarks } from "../parts/controls.js";
import { SearchOptions } from "../parts/options.js";
import { OpenLink, ResultCard } from "../parts/result.js";
import { shelfName } from "../state/session.js";
import { announce, html, useLayoutEffect, useRef, useState, useTitle } from "../ui.js";
import { tint, vocabulary } from "../vocabulary.js";

const EXAMPLES = [
  ["bergamot on top, a rose heart, patchouli and oakmoss in the base", "rose"],
  ["a pine forest after rain, nothing sweet", "pine"],
  ["vanilla and smoke", "vanilla"],
  ["a fig perfume with cedar and musk", "green"],
  ["a fresh marine cologne", "marine"],
  ["an old library with leather chairs", "woody"],
];
const KINDS = [["", "As the brief implies"], ["perfume", "A perfume"], ["accord", "An accord"], ["find", "The smallest blend"]];
const UNCORRECTED = { lead: [], ambient: [], absent: [], fix: [] };
const TYPING_PAUSE = 600; // ms

const searchNow = () => readSearch(current().params);

function Caveats({ remarks, unused_rows, left_out, brief }) {
  const apart = ["unused_rows", "left_out", "suits_compose", ...brief.remarks.map(({ code }) => code)];
  return html`
    <${Remarks} list=${remarks.filter(({ severity }) => severity !== "info")} apart=${apart} />
    <div class="asides">
      <${Remarks} list=${remarks.filter(({ severity }) => severity === "info")} apart=${apart} />
      ${remarks.some(({ code }) => code === "suits_compose") && html`
        <p class="notice quiet">This brief asks for more than a small blend can hold. <a href=${address("compose", { ...searchNow(), most: null })}>Compose it in full</a></p>`}
      ${unused_rows > 0 && html`<p class="notice">${count(unused_rows, "bottle")} on your shelf could not be used. <a href="#/shelf">See why</a></p>`}
      ${left_out.length > 0 && html`
        <details class="notice quiet"><summary>${count(left_out.length, "material")} on the shelf ${left_out.length === 1 ? "is" : "are"} not suggested</summary>
          <ul>${left_out.map(({ name, reason }) => html`<li><b>${name}</b>: ${reason}</li>`)}</ul></details>`}
    </div>`;
}

function Results({ findings, search, mode }) {
  const { results, brief } = findings;
  const [ticked, setTicked] = useState([]);
  const [comparing, setComparing] = useState(false);
  const pair = ticked.toSorted((a, b) => a - b);
  const { product } = brief.target;
  const opened = search.use || !product ? search : { ...search, use: product.name ?? product.category, strength: product.strength_percent };
  function tick(at) {
    const next = ticked.includes(at) ? ticked.filter((other) => other !== at) : [...ticked, at].slice(-2);
    setTicked(next);
    setComparing(next.length === 2);
  }
  const recipes = () => Promise.all(pair.map(async (at) => (await ask("recipe/read", { lines: linesOf(results[at]) }))[0].recipe));
  return html`
    <${Caveats} ...${findings} />
    ${results.map((result, at) => html`<${ResultCard} result=${result} rank=${at + 1} brief=${brief} search=${opened} mode=${mode}
      widest=${results.at(-1).score} compared=${ticked.includes(at)} onCompare=${() => tick(at)} />`)}
    ${ticked.length > 0 && html`<div class="tray">
      ${ticked.length === 2 ? html`<${Button} class="primary" onClick=${() => setComparing(true)}>Compare side by side<//>` : html`<span>Tick one more to compare</span>`}</div>`}
    ${comparing && html`
      <${Comparison} title=${`Formulas ${pair[0] + 1} and ${pair[1] + 1}`} titles=${pair.map((at) => `Formula ${at + 1}`)} recipes=${recipes} brief=${brief} use=${opened.use} onClose=${() => setComparing(false)}>
        <div class="pair">${pair.map((at) => html`<div><${OpenLink} result=${results[at]} search=${opened} mode=${mode}>Adjust and weigh ${at + 1}<//></div>`)}</div>
      <//>`}`;
}

function Work({ search, mode, change, isTyping }) {
  const request = searchRequest(search, mode);
  const answer = useAnswer(async () => {
    const findings = await ask(mode, request);
    announce(count(findings.results.length, "formula"));
    return { findings, search, mode, key: JSON.stringify([request, mode]) };
  }, [request, mode]);
  const pickKind = (kind) => change({ size: kind === "find" ? null : kind, most: null }, { mode: kind === "find" ? "find" : "compose" });
  const isCorrected = search.q && (search.fix.length > 0 || hasRoles(search));
  return html`
    <${ChipBoard} search=${search} staged=${mode === "compose"} onFix=${(correct) => change(({ fix }) => ({ fix: correct(fix) }))} onReset=${isCorrected ? () => change(UNCORRECTED) : null} />
    <div class="toolbar">
      <div><h2>Predicted formulas</h2>
        <p class="hint">From <a href="#/shelf">${shelfName() ?? "the starter shelf"}</a>. Percents are by weight${mode === "find" && "; a score of 0 is a perfect match"}.</p></div>
      <${Choice} label="What to make" options=${KINDS} value=${mode === "find" ? "find" : search.size ?? ""} onPick=${pickKind} />
    </div>
    <${SearchOptions} search=${search} mode=${mode} change=${change} />
    <${Answer} class="results" of=${answer} calm=${isTyping} waiting=${mode === "find" ? "Searching the shelf…" : "Composing…"}>${(found) => html`<${Results} ...${found} />`}<//>`;
}

const Examples = ({ mode }) => html`
  <section class="examples"><h2>Try one</h2>
    <ul>${EXAMPLES.map(([q, note]) => html`<li><a href=${address(mode, { q })} style=${tint(note)}>${q}</a></li>`)}</ul>
    <p class="hint">
      ${shelfName() ? html`Formulas come from <a href="#/shelf">${shelfName()}</a>.` : html`Formulas come from a starter shelf of common materials until you <a href="#/shelf">add your own</a>.`}
      ${" "}Or begin with <a href="#/notebook">a formula of your own</a>.
    </p>
  </section>`;

export function ComposeView({ name: mode, params }) {
  const search = readSearch(params);
  const [typed, setTyped] = useState(null);
  const input = useRef(null);
  const pause = useRef(null);
  const isTyping = Boolean(history.state?.typing);
  useTitle(titleOf(search) || "Compose");
  useLayoutEffect(() => {
    if (!hasBrief(search)) input.current.focus();
    return () => clearTimeout(pause.current);
  }, []);

  // A run of typing is one step of history, and every other change is a step of its own.
  function change(fields, { typing = false, replace = false, mode: view = current().view === "find" ? "find" : "compose" } = {}) {
    if (!input.current?.isConnected) return;
    const now = searchNow();
    go(address(view, { ...now, ...(typeof fields === "function" ? fields(now) : fields) }), { replace, state: { typing } });
  }

  /** Corrected chips stay for as long as the text is only added to. */
  function read(typing) {
    clearTimeout(pause.current);
    const [q, now] = [input.current.value.trim(), searchNow()];
    const kept = q === now.q || (q.startsWith(now.q) && !hasRoles(now));
    if (q !== now.q || history.state?.typing) change({ q, ...(!kept && UNCORRECTED) }, { typing, replace: Boolean(history.state?.typing) });
  }
  function onInput({ target }) {
    setTyped(target.value);
    clearTimeout(pause.current);
    pause.current = setTimeout(read, TYPING_PAUSE, true);
  }
  function finish() {
    if (!input.current?.isConnected || typed === null) return;
    read(false);
    setTyped(null);
  }
  // Back and Forward bring their own text.
  useLayoutEffect(() => void (typed?.trim() !== search.q && setTyped(null)), [search.q]);

  const length = (typed ?? search.q).length;
  return html`
    <div class=${hasBrief(search) ? "compose-view" : "compose-view empty"}>
      <${Form} class="ask" action=${finish}>
        <h1><label for="brief">Describe a smell</label></h1>
        <p class="lede">attar predicts which of your bottles would make it, and how much of each to weigh.</p>
        <div class="big-input">
          <textarea id="brief" ref=${input} rows="1" class=${length > 120 ? "long" : null} enterkeyhint="search" placeholder="fig leaves and cedar, not too sweet" value=${typed ?? search.q}
            onInput=${onInput} onBlur=${finish} onKeyDown=${(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && (event.preventDefault(), finish())} />
          <button class="primary"><span>Find<span class="roomy"> formulas</span></span></button>
        </div>
      <//>
      ${length > vocabulary.max_brief_characters ? html`
        <p class="notice bad" role="alert">This brief has ${count(length, "character")}, and attar reads ${vocabulary.max_brief_characters.toLocaleString("en")} at most. Shorten it.</p>`
        : hasBrief(search) ? html`<${Work} search=${search} mode=${mode} change=${change} isTyping=${isTyping} />` : html`<${Examples} mode=${mode} />`}
    </div>`;
}
