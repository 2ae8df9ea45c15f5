// Materials, with their structures.

import { address } from "../address.js";
import { useAnswer } from "../answers.js";
import { ask } from "../client.js";
import { dilutionOf, percent, share } from "../format.js";
import { html, useState, useWindowEvent } from "../ui.js";

/** A drawing, or a drop for an oil or a base, which has no one structure. */
export function Structure({ name, smiles }) {
  const [width, height] = [126, 84];
  if (!smiles) return html`<span class="structure mixture" title="No single structure" />`;
  const src = `/api/structure?${new URLSearchParams({ smiles, width, height })}`;
  return html`<img class="structure" src=${src} alt=${`Structure of ${name}`} width=${width} height=${height} loading="lazy" />`;
}

export const MaterialLink = ({ name }) => html`<a class="material" href=${address("molecule", { m: name })}>${name}</a>`;

const SOURCES = { "your notes": "as you describe it", "its name": "guessed from its name", unknown: "smell unknown" };

/** Says so where a profile rests on the user's words or on a guess. */
export const sourceOf = ({ profile_source }) => SOURCES[profile_source];

export const shareOf = (line) => (line.profile_source === "solvent" ? "solvent" : `${share(line.share)} of the smell`);

export const LineList = ({ lines }) => html`
  <ul class="lines">
    ${lines.map((line) => html`
      <li><${Structure} ...${line} />
        <div><${MaterialLink} name=${line.name} /><small>${[dilutionOf(line), shareOf(line), sourceOf(line)].filter(Boolean).join(" · ")}</small></div>
        <span class="dose">${percent(line.percent)}</span></li>`)}
  </ul>`;

function howItDiffers(substitute) {
  const { more, less, dose_ratio, lasting_ratio } = substitute;
  const far = (ratio) => ratio > 1.5 || ratio < 1 / 1.5;
  return [
    more.length && `more ${more.join(", ")}`,
    less.length && `less ${less.join(", ")}`,
    far(dose_ratio) && `use about ${dose_ratio}× as much`,
    far(lasting_ratio) && (lasting_ratio > 1 ? "lasts longer" : "fades sooner"),
    sourceOf(substitute),
  ].filter(Boolean).join(" · ") || "much alike";
}

/** Substitutes, each titled by `title(substitute)`. */
export function SubstituteList({ substitutes, title }) {
  if (!substitutes.length) return html`<p class="muted">The shelf has no other material.</p>`;
  return html`
    <ul class="lines">
      ${substitutes.map((substitute) => html`
        <li><${Structure} ...${substitute} /><div>${title(substitute)}<small>${howItDiffers(substitute)}</small></div>
          <span class="likeness">${substitute.verdict}</span></li>`)}
    </ul>`;
}

/** The lists that fields suggest from: `list="owned"` for the shelf, and `list="known"` for any material.
 * They are fetched when such a field is first entered. */
export function NameLists() {
  const [wanted, setWanted] = useState(false);
  useWindowEvent("focusin", ({ target }) => target.matches("[list=owned], [list=known]") && setWanted(true));
  return wanted && html`<${Names} />`;
}

function Names() {
  const { value } = useAnswer(async () => {
    const { owned, others } = await ask("names");
    const options = (names, label) => names.map((name) => html`<option value=${name} label=${label} />`);
    // Made once, so that drawing the page again skips these thousands of options.
    return html`<datalist id="owned">${options(owned)}</datalist><datalist id="known">${options(owned, "on the shelf")}${options(others)}</datalist>`;
  }, []);
  return value;
}
