// One formula on the bench: adjust it, watch its profile, and weigh it.

import { address, briefRequest, doses, findRequest, formulaAddress, hasRoles, readLines, readPin, readSearch, record } from "../address.js";
import { newest, post } from "../client.js";
import { announce, button, dialog, field, fill, form, h, problem } from "../dom.js";
import { sum } from "../format.js";
import { doseEditor, fillUp } from "../parts/doses.js";
import { limitSummary, limitTable } from "../parts/limits.js";
import { materialOptions, substituteList } from "../parts/materials.js";
import { profileBars } from "../parts/notes.js";
import { weighingSheet } from "../parts/sheet.js";
import { timelineChart } from "../parts/timeline.js";
import { askShelf } from "../store.js";

const SETTLING = 200; // ms; browsers refuse to rewrite the address as often as a slider moves
const LARGEST_ADDITION = 50; // percent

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
  const markPins = (names) => lines.forEach((line) => (line.pinned = names.includes(line.name)));
  for (const line of lines) line.percent *= 100 / total;
  markPins(search.pin.map((pin) => readPin(pin)[0]));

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
  let listing;
  const materials = async () => (listing ??= await askShelf("materials"));

  const sheet = weighingSheet(params, () => ({ lines, title, use: search.use }), (chosen) => {
    scale = chosen;
    remember(false);
    sheet.update();
  });
  const editor = doseEditor({
    dose: () => (remember(false), predict()),
    pin: () => remember(false),
    swap: offerSwaps,
    remove: (line) => restructure(lines.filter((other) => other !== line), `${line.name} removed`),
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
          blend.status === "unfamiliar" && h("p.notice", "A material here is unlike those that the model learned from, so trust this less."),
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

  /** A change of the materials: one step of history, which Back undoes. */
  function restructure(next, message, kept) {
    lines = next;
    fillUp(lines, kept);
    editor.show(lines);
    remember(true);
    predict();
    announce(message);
  }

  /** A new line with this active percent, from the material's strongest bottle. */
  const lineOf = ({ name, dilution }, activePercent) => ({ name, dilution, percent: (activePercent * 100) / dilution });

  async function offerSwaps(line) {
    const list = h("div", h("p.waiting", "Looking for substitutes…"));
    const box = dialog(`Swap ${line.name}`, h("p.hint", "The closest predicted smells on the shelf. The dose changes with the material’s strength."), list);
    try {
      const [{ substitutes }, shelf] = await Promise.all([askShelf("similar", { material: line.name }), materials()]);
      const swap = (one) => () => {
        const added = lineOf(shelf.find(({ name }) => name === one.name), active(line) * one.dose_ratio);
        box.close();
        // The other lines keep their weights beside it, so their proportions hold.
        restructure(lines.map((other) => (other === line ? added : other)), `${line.name} swapped for ${one.name}`);
      };
      const unused = substitutes.filter((one) => !lines.some(({ name }) => name === one.name));
      fill(list, substituteList(unused, (one) => button(".material", { onclick: swap(one), "aria-label": `Use ${one.name}` }, one.name)));
    } catch (error) {
      fill(list, problem(error));
    }
  }

  const wanted = h("input", {
    list: "materials", autocomplete: "off", required: true, placeholder: "a name on the shelf",
    onfocus: attempt(async () => names.childElementCount || fill(names, materialOptions(await materials()))),
  });
  const add = attempt(async () => {
    const text = wanted.value.trim();
    const material = (await materials()).find(({ name }) => name.toLowerCase() === text.toLowerCase());
    if (!material) throw new Error(`“${text}” is not on the shelf. Pick a name from the list.`);
    if (lines.some(({ name }) => name === material.name)) throw new Error(`${material.name} is in the formula already.`);
    const added = lineOf(material, material.usual_percent);
    added.percent = Math.min(added.percent, LARGEST_ADDITION);
    wanted.value = "";
    restructure([...lines, added], `${material.name} added`, added);
  });
  const rebalance = attempt(async () => {
    const asked = JSON.stringify(lines);
    const { results } = await askShelf("find", {
      ...findRequest(pinned()), exclude: [], include: lines.map(({ name }) => name), max_materials: lines.length, top: 1,
    });
    if (asked !== JSON.stringify(lines)) return; // the user has moved on
    const kept = lines.filter((line) => line.pinned).map(({ name }) => name);
    lines = results[0].materials.map(({ name, percent, dilution }) => ({ name, percent, dilution }));
    markPins(kept);
    restructure(lines, "Rebalanced");
  });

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
