// A formula on a blotter: a ribbon for each note and material, as thick as it is strong.

import { html } from "../ui.js";
import { tint } from "../vocabulary.js";

const TICKS = [[5 / 60, "5 min"], [0.5, "30 min"], [2, "2 h"], [8, "8 h"]];
const MOST_MATERIALS = 8;

const peakOf = (values) => Math.max(...values, 1e-9);

/** `materials` may be left out. `peak` is the level that fills a row, where two charts must match. */
export function Timeline({ hours, strength, notes, materials = [], peak }) {
  const along = (time) => Math.log(time / hours[0]) / Math.log(hours.at(-1) / hours[0]);
  const nearest = (time) => Math.round(along(time) * (hours.length - 1));

  function ribbons(series, colour, fullest) {
    const levels = series.map(([, values]) => values.map((value, at) => value * strength[at]));
    fullest ??= peakOf(levels.flat());
    return series.length > 0 && html`<ul>${series.map(([name], row) => {
      const edge = (sign) => levels[row].map((value, at) => `${along(hours[at])},${(sign * value) / fullest}`);
      const spoken = TICKS.map(([time, label]) => `${levels[row][nearest(time)].toFixed(2)} at ${label}`);
      return html`
        <li style=${colour(name)}><span class="note" title=${name}>${name}</span>
          <svg viewBox="0 -1.2 1 2.4" preserveAspectRatio="none" role="img" aria-label=${spoken.join(", ")}>
            <polygon points=${[...edge(1), ...edge(-1).reverse()].join(" ")} />
            ${TICKS.map(([time]) => html`<line x1=${along(time)} x2=${along(time)} y1="-1.2" y2="1.2" />`)}
          </svg></li>`;
    })}</ul>`;
  }

  const loudest = materials.toSorted((a, b) => peakOf(b.share) - peakOf(a.share)).slice(0, MOST_MATERIALS);
  const inOrderOfTime = loudest.sort((a, b) => a.share.indexOf(peakOf(a.share)) - b.share.indexOf(peakOf(b.share)));
  return html`
    <div class="timeline">
      ${ribbons(Object.entries(notes), tint, peak)}
      ${ribbons(inOrderOfTime.map(({ name, share }) => [name, share]), () => tint())}
      <div class="axis" aria-hidden="true">${TICKS.map(([time, label]) => html`<span style=${{ "--at": along(time) }}>${label}</span>`)}</div>
    </div>`;
}

/** The highest level in any of these timelines' notes. */
export const sharedPeak = (timelines) =>
  peakOf(timelines.flatMap(({ notes, strength }) => Object.values(notes).flatMap((values) => values.map((value, at) => value * strength[at]))));
