// The odour map of the shelf.

import { address } from "../address.js";
import { html, useRef, useState } from "../ui.js";
import { familyOf, tint } from "../vocabulary.js";

const CROWDED = 300; // materials
const MOST_LABELS = 36;

const at = ({ x, y }) => ({ "--x": x, "--y": y });

/** Labels in order of importance, each where it covers the fewest dots, and never another label. */
function labels({ regions, materials, placed }) {
  const [letter, line] = matchMedia("(max-width: 46rem)").matches ? [0.028, 0.06] : [0.009, 0.042];
  const half = ({ name }) => (letter * (name.length + 2)) / 2;
  const near = (a, b, across, down) => Math.abs(a.x - b.x) < across && Math.abs(a.y - b.y) < down;
  const kept = [];
  for (const region of regions.slice(0, MOST_LABELS)) {
    const covered = (spot) => materials.filter((dot) => near(spot, dot, half(spot), 0.9 * line)).length;
    const [best] = [-1, 1, -2, 2]
      .map((lines) => ({ ...region, x: Math.min(Math.max(region.x, half(region) / 2), 1 - half(region) / 2), y: region.y + lines * line }))
      .filter((spot) => spot.y >= -line && spot.y <= 1 + line)
      .filter((spot) => !kept.some((other) => near(spot, other, half(spot) + half(other), 1.5 * line)))
      .filter((spot) => !placed || !near(spot, placed, half(spot) + 2 * half(placed), 1.3 * line))
      .sort((a, b) => covered(a) - covered(b));
    if (best) kept.push(best);
  }
  return kept;
}

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `materials` is the shelf's listing, in the order of the map's points. `name` is of the placed one. */
export function OdourMap({ map, materials, name }) {
  const closest = (cost) => map.materials.map(cost).reduce((best, value, row, all) => (value < all[best] ? row : best), 0);
  const { x, y } = map.placed ?? { x: 0.5, y: 0.5 };
  const [stop, setStop] = useState(() => closest((point) => Math.hypot(point.x - x, point.y - y)));
  const caption = useRef(null);

  // The map is one tab stop; an arrow key goes to the nearest material in its direction.
  function onKeyDown(event) {
    const [step, from] = [STEPS[event.key], map.materials[stop]];
    if (!step || event.altKey) return;
    event.preventDefault();
    const next = closest((point) => {
      const [dx, dy] = [point.x - from.x, point.y - from.y];
      const ahead = dx * step[0] + dy * step[1];
      if (point === from) return 1e9;
      return ahead > 0 ? ahead + 2 * Math.abs(dx * step[1] + dy * step[0]) : Infinity;
    });
    setStop(next);
    event.currentTarget.children[next].focus();
  }

  // Written straight into the caption, so that a moving pointer does not redraw every dot.
  const tell = ({ target }) => (caption.current.firstChild.data = target.ariaLabel);
  const families = new Map(materials.map(({ notes }) => [familyOf.get(notes[0]), notes[0]]));
  return html`
    <div class=${map.materials.length > CROWDED ? "map crowded" : "map"}>
      <div role="group" aria-label="Odour map" onKeyDown=${onKeyDown}>
        ${map.materials.map((point, row) => html`
          <a class="dot" style=${{ ...at(point), ...tint(materials[row].notes[0]) }} href=${address("molecule", { m: point.name })} title=${point.name}
            aria-label=${`${point.name}: ${materials[row].notes.join(", ")}`} tabindex=${row === stop ? 0 : -1} onPointerEnter=${tell} onFocus=${tell} />`)}
        ${labels(map).map((region) => html`<span class="region" style=${at(region)} aria-hidden="true">${region.name}</span>`)}
        ${map.placed && html`<span class=${x > 0.5 ? "placed left" : "placed right"} style=${at(map.placed)}><b>${name}</b></span>`}
      </div>
    </div>
    <p class="caption" aria-hidden="true" ref=${caption}>Point at a material, or tab to the map and use the arrow keys.</p>
    <p class="tags">${[...families].sort().map(([family, note]) => html`<span class="tag" style=${tint(note)}>${family}</span>`)}</p>`;
}
