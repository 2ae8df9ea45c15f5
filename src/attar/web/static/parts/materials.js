// Materials, with their structures.

import { address } from "../address.js";
import { h } from "../dom.js";
import { percent, share, strength } from "../format.js";

/** A drawing, or a drop for an oil or a base, which has no one structure. */
export function structure({ name, smiles }) {
  const [width, height] = [126, 84];
  if (!smiles) return h("span.structure.mixture", { title: "No single structure" });
  const src = `/api/structure?${new URLSearchParams({ smiles, width, height })}`;
  return h("img.structure", { src, alt: `Structure of ${name}`, width, height, loading: "lazy" });
}

export const materialLink = (name) => h("a.material", { href: address("molecule", { m: name }) }, name);

/** Says so where a profile rests on words alone, and not on a structure. */
const described = ({ profile_source }) => !profile_source.startsWith("predicted") && `from ${profile_source}`;

/** Where a line's smell comes from, and how much of the whole it is. */
export function aboutLine(line) {
  if (line.profile_source === "solvent") return "solvent";
  return [strength(line), `${share(line.share)} of the smell`, described(line)].filter(Boolean).join(" · ");
}

export const lineList = (lines) =>
  h("ul.lines", lines.map((line) =>
    h("li", structure(line), h("div", materialLink(line.name), h("small", aboutLine(line))),
      h("span.dose", percent(line.percent)))));

/** How a substitute differs from the original. */
export function differences(one) {
  const far = (ratio) => ratio > 1.5 || ratio < 1 / 1.5;
  return [
    one.more.length && `more ${one.more.join(", ")}`,
    one.less.length && `less ${one.less.join(", ")}`,
    far(one.dose_ratio) && `use about ${one.dose_ratio}× as much`,
    far(one.lasting_ratio) && (one.lasting_ratio > 1 ? "lasts longer" : "fades sooner"),
    described(one),
  ].filter(Boolean).join(" · ") || "much alike";
}

/** Substitutes, each titled by `title(substitute)`. */
export function substituteList(substitutes, title) {
  if (!substitutes.length) return h("p.muted", "The shelf has no other material.");
  return h("ul.lines", substitutes.map((one) =>
    h("li", structure(one), h("div", title(one), h("small", differences(one))),
      h("span.likeness", one.similarity.toFixed(2), h("small", "alike")))));
}

export const materialOptions = (materials) => materials.map(({ name }) => h("option", { value: name }));
