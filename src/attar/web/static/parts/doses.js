// A formula's lines with their sliders. The lines always sum to 100.

import { button, fill, h } from "../dom.js";
import { figure, percent, sum } from "../format.js";
import { aboutLine, materialLink, structure } from "./materials.js";

// Sliders are in log odds, so that both a trace and a dose near 100% can be set.
const REACH = 5;
const toSlider = (dose) => Math.max(-REACH, Math.min(REACH, Math.log10(dose / (100 - dose))));
const fromSlider = (position) => 100 / (1 + 10 ** -position);
const SLIDER = { min: -REACH, max: 3, step: 0.02 };

/** `on` has `dose(line, percent)`, `pin(line)`, `swap(line)` and `remove(line)`. */
export function doseEditor(on) {
  const element = h("ul.doses");
  let rows = [];

  function row(line, at, lines) {
    const set = (dose) => {
      // The control stops just short of where the pins would leave the other lines nothing.
      const room = sum(lines.filter(({ pinned }) => !pinned).map((free) => free.percent));
      const allowed = Math.min(dose, room * 0.999);
      number.value = figure(allowed);
      on.dose(line, allowed);
    };
    const key = (what) => ({ "data-key": `${what} ${at}`, "aria-label": `${what} ${line.name}` });
    const slider = h("input", { type: "range", ...SLIDER, ...key("Dose of"), oninput: () => set(fromSlider(slider.valueAsNumber)) });
    const number = h("input", {
      type: "number", min: 0, max: 100, step: "any", ...key("Percent of"),
      onchange: () => (number.valueAsNumber > 0 ? set(number.valueAsNumber) : sync()),
    });
    const pin = button(".plain", { ...key("Pin"), onclick: () => on.pin(line) });
    const [picture, about] = [h("div.picture"), h("small")];
    const item = h("li", picture,
      h("div.name", materialLink(line.name), about),
      h("label.number", number, "%"),
      slider,
      h("div.actions", pin,
        button(".plain", { ...key("Swap"), onclick: () => on.swap(line) }, "Swap"),
        button(".plain", { ...key("Remove"), disabled: lines.length === 1, onclick: () => on.remove(line) }, "Remove")));
    return { line, item, slider, number, pin, picture, about };
  }

  function sync() {
    const free = rows.filter(({ line }) => !line.pinned).length;
    for (const { line, slider, number, pin } of rows) {
      slider.value = toSlider(line.percent);
      slider.ariaValueText = percent(line.percent);
      number.value = figure(line.percent);
      slider.disabled = number.disabled = Boolean(line.pinned) || free < 2;
      pin.ariaPressed = Boolean(line.pinned);
      pin.textContent = line.pinned ? "Pinned" : "Pin";
    }
  }

  function show(lines) {
    rows = lines.map(row);
    sync();
    fill(element, rows.map(({ item }) => item));
  }

  /** Add what the library says of each line. */
  function describe(predicted) {
    rows.forEach(({ picture, about }, at) => {
      const line = predicted[at];
      if (!picture.childElementCount) picture.append(structure(line));
      about.textContent = aboutLine(line);
      about.title = line.dose_source;
    });
  }

  return { element, show, sync, describe };
}
