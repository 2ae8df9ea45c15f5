// A formula on a blotter: a ribbon for each note and material, as thick as it is strong.

import { h, s } from "../dom.js";
import { tint } from "../vocabulary.js";

const TICKS = [[5 / 60, "5 min"], [0.5, "30 min"], [2, "2 h"], [8, "8 h"]];

export function timelineChart({ hours, strength, notes, materials }) {
  const along = (time) => Math.log(time / hours[0]) / Math.log(hours.at(-1) / hours[0]);
  const nearest = (time) => Math.round(along(time) * (hours.length - 1));

  function ribbons(series, colour) {
    const levels = series.map(([, values]) => values.map((value, at) => value * strength[at]));
    const peak = Math.max(...levels.flat(), 1e-9);
    return h("ul", series.map(([name], row) => {
      const edge = (sign) => levels[row].map((value, at) => `${along(hours[at])},${(sign * value) / peak}`);
      const spoken = TICKS.map(([time, label]) => `${levels[row][nearest(time)].toFixed(2)} at ${label}`);
      return h("li", colour(name), h("span.note", { title: name }, name),
        s("svg", { viewBox: "0 -1.2 1 2.4", preserveAspectRatio: "none", role: "img", "aria-label": spoken.join(", ") },
          s("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
          TICKS.map(([time]) => s("line", { x1: along(time), x2: along(time), y1: -1.2, y2: 1.2 }))));
    }));
  }

  return h("div.timeline",
    ribbons(Object.entries(notes), tint),
    ribbons(materials.map(({ name, share }) => [name, share]), () => ({ "--tint": "var(--other)" })),
    h("div.axis", { "aria-hidden": "true" }, TICKS.map(([time, label]) => h("span", { "--at": along(time) }, label))));
}
