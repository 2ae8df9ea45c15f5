// One formula on the bench: adjust it, watch its profile, and weigh it.

import { address, briefRequest, doses, formulaAddress, hasRoles, limitRequest, readLines, readPin, readSearch, record } from "../address.js";
import { newest, post } from "../client.js";
import { announce, button, dialog, field, fill, form, h, problem, remarks } from "../dom.js";
import { sum } from "../format.js";
import { doseEditor } from "../parts/doses.js";
import { limitSummary, limitTable } from "../parts/limits.js";
import { materialOptions, substituteList } from "../parts/materials.js";
import { profileBars } from "../parts/notes.js";
import { weighingSheet } from "../parts/sheet.js";
import { timelineChart } from "../parts/timeline.js";
import { askShelf } from "../store.js";

const SETTLING = 200; // ms; browsers refuse to rewrite the address as often as a slider moves

const active = (line) => (line.percent * line.dilution) / 100;
const pinOf = (line) => `${line.name}=${Number(active(line).toPrecision(6))}`;

export function formulaView(root, params) {
  const search = readSearch(params);
  const hasBrief = Boolean(search.q) || hasRoles(search);
  const title = search.q || search.lead.join(", ") || "Your formula";
  let lines = readLines(params);
  if (!lines.length || !lines.every(({ percent, dilution }) => percent > 0 && dilution > 0)) {
    throw new Error("This address holds no whole formula. Open one from a search.");
  }
  const total = sum(lines.map((line) => line.percent));
  const pins = search.pin.map((pin) => readPin(pin)[0]);
  lines = lines.map((line) => ({ ...line, percent: (line.percent * 100) / total, pinned: pins.includes(line.name) }));

  let scale = { batch: params.get("batch"), step: params.get("step") };
  let first, settling;
  const brief = hasBrief ? post("parse", briefRequest(search)).catch(() => null) : null;
  const pinned = () => ({ ...search, pin: lines.filter((line) => line.pinned).map(pinOf) });
  const [profile, timeline, summary, levels, trouble] = Array.from({ length: 5 }, () => h("div"));
  const names = h("datalist", { id: "materials" });
  // On a phone the profile is far below the sliders, so its first notes stay beside them.
  const glance = h("div.glance", { "aria-hidden": "true" });
  const back = h("a.back");
  const ask = newest(profile, { interim: true });
  const attempt = (action) => async () => {
    fill(trouble);
    await action().catch((error) => fill(trouble, problem(error)));
  };

  const sheet = weighingSheet(params, () => ({ lines, title, use: search.use }), (chosen) => {
    scale = chosen;
    remember(false);
    sheet.update();
  });
  const editor = doseEditor({
    dose: (line, percent) => edit("set", { line, percent }),
    pin: (line) => edit(line.pinned ? "unpin" : "pin", { line }),
    swap: offerSwaps,
    remove: (line) => edit("remove", { line }, `${line.name} removed`),
  });

  function remember(step) {
    clearTimeout(settling);
    const write = () => root.isConnected && record(formulaAddress({ ...pinned(), ...scale }, lines), { step });
    if (step) write();
    else settling = setTimeout(write, SETTLING);
    back.href = address("find", pinned());
    back.textContent = pinned().pin.length ? "← Search again around the pins" : "← All formulas";
  }

  function predict() {
    sheet.update();
    ask(
      () => Promise.all([askShelf("blend", { lines: doses(lines) }), brief, lines]),
      ([blend, read, asked]) => {
        if (asked !== lines) return; // its materials have changed since
        first ??= blend.profile;
        editor.describe(blend.materials);
        fill(profile,
          remarks(blend.remarks),
          profileBars(blend.profile, read, { count: 9, before: first }),
          h("p.hint", "Half an hour onto a blotter; a tick shows where a note began. ",
            `Predicted intensity ${blend.intensity.toFixed(1)} and pleasantness ${blend.pleasantness.toFixed(1)}, out of 10.`));
        fill(glance, profileBars(blend.profile, read, { before: first }));
        fill(timeline, timelineChart(blend.timeline));
        fill(summary, limitSummary(blend.limits, search.use));
        fill(levels, limitTable(blend.limits));
      },
      (error) => {
        fill(profile, problem(error));
        for (const stale of [glance, timeline, summary, levels]) fill(stale);
      });
  }

  // Edits go to the library one at a time, each on the lines that the last one gave.
  const waiting = [];

  /** With a `message`, the edit is one step of history, which Back undoes. */
  async function edit(name, fields, message) {
    const job = { name, fields, message };
    const last = waiting.length > 1 && waiting.at(-1);
    if (name === "set" && last.name === "set" && last.fields.line === fields.line) waiting.pop(); // a dragged slider
    if (waiting.push(job) > 1) return;
    while (waiting.length && root.isConnected) {
      await attempt(() => apply(waiting[0]))();
      waiting.shift();
    }
    editor.sync();
  }

  async function apply({ name, fields, message }) {
    const line = fields.line && lines.indexOf(fields.line);
    if (line < 0) return; // an earlier edit took it away
    const sent = doses(lines).map((dose, at) => ({ ...dose, pinned: lines[at].pinned }));
    const edited = (await askShelf("edit", { ...fields, edit: name, line, lines: sent })).map(
      ({ material, amount, dilution, pinned }) => ({ name: material, percent: amount, dilution, pinned }));
    if (message) {
      editor.show((lines = edited));
      announce(message);
    } else {
      lines.forEach((own, at) => Object.assign(own, edited[at]));
    }
    remember(Boolean(message));
    predict();
  }

  async function offerSwaps(line) {
    const list = h("div", h("p.waiting", "Looking for substitutes…"));
    const box = dialog(`Swap ${line.name}`, h("p.hint", "The closest predicted smells on the shelf. The dose changes with the material’s strength."), list);
    try {
      const { substitutes } = await askShelf("similar", { material: line.name });
      const swap = ({ name }) => () => {
        box.close();
        edit("swap", { line, material: name }, `${line.name} swapped for ${name}`);
      };
      const unused = substitutes.filter((one) => !lines.some(({ name }) => name === one.name));
      fill(list, substituteList(unused, (one) => button(".material", { onclick: swap(one), "aria-label": `Use ${one.name}` }, one.name)));
    } catch (error) {
      fill(list, problem(error));
    }
  }

  const wanted = h("input", {
    list: "materials", autocomplete: "off", required: true, placeholder: "a name on the shelf",
    onfocus: attempt(async () => names.childElementCount || fill(names, materialOptions(await askShelf("materials")))),
  });
  function add() {
    const material = wanted.value.trim();
    wanted.value = "";
    edit("add", { material }, `${material} added`);
  }
  const rebalance = () => edit("rebalance", { ...briefRequest(search), ...limitRequest(search) }, "Rebalanced");

  document.title = `Formula: ${title} · attar`;
  root.append(
    h("header.heading", back, h("h1", title)),
    h("div.bench",
      h("section.card", h("h2", "Doses"), h("p.hint", "Percent by weight. Move one, and those that are not pinned make room."),
        h("div", editor.element, glance),
        h("div.options",
          form(".inline", add, field("Add a material", wanted), h("button", "Add"), names),
          hasBrief && button("", { onclick: rebalance }, "Rebalance for the brief")),
        trouble,
        h("h3.label", "Highest use in a product"), summary, h("details", h("summary", "All categories"), levels)),
      h("section.card.watched", h("h2", "Predicted notes"), profile, h("h3.label", "Predicted change on a blotter"), timeline)),
    sheet.element);
  editor.show(lines);
  remember(false);
  predict();
}
