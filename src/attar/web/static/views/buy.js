// What to buy: the few bottles that add most, for some briefs or for the shelf's range.

import { address, current, go } from "../address.js";
import { useAction, useAnswer } from "../answers.js";
import { ask, askWithFile } from "../client.js";
import { amount, count, share } from "../format.js";
import { saveBottle } from "../parts/bottles.js";
import { Answer, Button, Field, FileDrop, Form, NumberField, Problem, Remarks } from "../parts/controls.js";
import { MaterialLink } from "../parts/materials.js";
import { Bar } from "../parts/notes.js";
import { session, shelfName } from "../state/session.js";
import { complain } from "../state/toast.js";
import { html, redraw, useTitle } from "../ui.js";

const GOALS_SHOWN = 12;

let supplier = null; // `{ name, rows, version }`, kept while other views are visited

function Advice({ bottles, goals, coverage_before, coverage_after, total_price, remarks }) {
  const own = ({ name, grams, price }) =>
    saveBottle(session.shelf, null, { name, ...(grams && { stock: String(grams) }), ...(grams && price && { price: amount(price / grams) }) }).catch(complain);
  const helped = goals.toSorted((a, b) => b.after - b.before - (a.after - a.before)).slice(0, GOALS_SHOWN);
  return html`
    <${Remarks} list=${remarks} apart=${["unused_rows", "left_out", "no_shelf"]} />
    <div class="bench">
      <section class="card" hidden=${!bottles.length}><h2>Best first</h2>
        <p class="hint">${total_price ? `${total_price.toFixed(2)} in all.` : ""}</p>
        <ul class="entries">${bottles.map((bottle) => html`
          <li key=${bottle.name}>
            <div><${MaterialLink} name=${bottle.name} /> <span class="muted">${[bottle.grams && `${amount(bottle.grams)} g`, bottle.price?.toFixed(2)].filter(Boolean).join(" · ")}</span>
              <small>${bottle.reason}</small></div>
            ${session.secret && html`<${Button} class="small" aria-label=${`I bought ${bottle.name}`} onClick=${() => own(bottle)}>I bought it<//>`}
          </li>`)}</ul>
      </section>
      <section class="card"><h2>${bottles.length > 0 && `From ${share(coverage_before)} to `}${share(coverage_after)} covered</h2>
        <p class="hint">How well your shelf could make each smell, as predicted. A tick shows where it is now.</p>
        <ul class="goals">${helped.map(({ name, before, after }) => html`
          <li><span class="note">${name}</span><${Bar} note=${name} value=${after} was=${before} /><span class="value">${share(after)}</span></li>`)}</ul>
      </section>
    </div>`;
}

export function BuyView({ params }) {
  useTitle("What to buy");
  const [briefs, budget] = [params.getAll("q"), Number(params.get("budget")) || null];
  const change = (fields) => go(address("buy", { q: current().params.getAll("q"), budget: current().params.get("budget"), ...fields }));
  const answer = useAnswer(() => ask("buy", { briefs, budget: supplier && budget, supplier: supplier?.rows }), [briefs, budget, supplier?.version]);
  const reading = useAction();
  const read = (file) => file && reading.run(async () => {
    supplier = { name: file.name, rows: (await askWithFile("inventory/upload", file)).shelf, version: crypto.randomUUID() };
  });
  return html`
    <header class="heading"><a class="back" href="#/shelf">← Shelf</a><h1>What to buy</h1>
      <p class="lede">${shelfName() ? `The few bottles that would add most to “${shelfName()}”.` : "The best bottles to begin a shelf with."}</p></header>
    <section class="card columns">
      <${Form} class="stacked" action=${({ wanted }) => change({ q: wanted.split("\n").map((line) => line.trim()) })}>
        <${Field} label="What you want to make, one a line. Leave it empty for the widest range.">
          <textarea name="wanted" rows="3" key=${briefs.join()} placeholder=${"a fig perfume\na leathery chypre"} defaultValue=${briefs.join("\n")} />
        <//>
        <button class="primary">Find bottles</button>
      <//>
      <div class="stacked">
        <${FileDrop} onFile=${read}><b>${supplier?.name ?? "Choose from a supplier’s list"}</b>
          <span class="muted">${supplier ? count(supplier.rows.length, "bottle") : "With prices, you can set a budget."}</span><//>
        <${Problem} error=${reading.error} />
        ${supplier && html`<div class="inline">
          <${Field} label="Budget"><${NumberField} optional placeholder="any" value=${budget} onCommit=${(typed) => change({ budget: typed })} /><//>
          <${Button} class="plain" onClick=${() => ((supplier = null), redraw())}>Choose from every material<//></div>`}
      </div>
    </section>
    <${Answer} of=${answer} waiting="Weighing up the bottles…">${(advice) => html`<${Advice} ...${advice} />`}<//>`;
}
