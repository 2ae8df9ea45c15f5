// The page's place is in its address, after the "#": it can be bookmarked, and is sent nowhere.

import { redraw } from "./ui.js";
import { usualStrength } from "./vocabulary.js";

export const ROLES = ["lead", "ambient", "absent"];

export function current() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view, params: new URLSearchParams(query) };
}

/** An address for a view. A list repeats its name; empty values are left out. */
export function address(view, values = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().filter((each) => each !== "" && each != null).map((each) => [name, each]));
  return `#/${view}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** Go to an address: as a step that Back undoes, or in place of the last one. */
export function go(hash, { replace = false, state = null } = {}) {
  history[replace || hash === location.hash ? "replaceState" : "pushState"](state, "", hash);
  redraw();
}

const SINGLE = ["most", "use", "strength", "size", "only", "cost"];
const REPEATED = [...ROLES, "fix", "pin", "with", "without"];

/** A search as an address holds it. Each `fix` is a correction of a chip, as "place:note". */
export const readSearch = (params) => ({
  q: params.get("q") ?? "",
  ...Object.fromEntries(SINGLE.map((name) => [name, params.get(name)])),
  ...Object.fromEntries(REPEATED.map((name) => [name, params.getAll(name)])),
});

export const hasRoles = (search) => ROLES.some((role) => search[role].length);
export const hasBrief = (search) => Boolean(search.q) || hasRoles(search) || search.fix.length > 0;

export function readFix(fix) {
  const [place, ...note] = fix.split(":");
  return { place, note: note.join(":") };
}

/** "vanillin=2" as a name and a percent. A name may hold "=" too. */
export function readPin(pin) {
  const at = pin.lastIndexOf("=");
  return [pin.slice(0, at), Number(pin.slice(at + 1))];
}

export const titleOf = (search) => search.q || search.lead.join(", ") || search.fix.map((fix) => readFix(fix).note).join(", ");

/** The fields that give a request its brief. Descriptors in an address stand in for its text. */
export const briefRequest = (search) => ({
  ...(hasRoles(search) ? Object.fromEntries(ROLES.map((role) => [role, search[role]])) : { text: search.q }),
  corrections: search.fix.map(readFix),
});

/** The fields that name a product. */
export const productRequest = ({ use, strength }) => ({ use: use || null, strength: use && use !== "none" ? Number(strength) || usualStrength(use) : null });

/** The fields of /api/find, or of /api/compose. */
export const searchRequest = (search, mode) => ({
  ...briefRequest(search),
  ...productRequest(mode === "find" && search.use === "none" ? {} : search),
  max_materials: search.most ? Number(search.most) : undefined,
  pins: Object.fromEntries(search.pin.map(readPin)),
  include: search.with,
  exclude: search.without,
  ...(mode === "compose" && { size: search.size, only: search.only ? [search.only] : [], max_cost: search.cost ? Number(search.cost) : null }),
});

export const lineParam = (amount, dilution, name) => `${Number(amount.toPrecision(8))}|${dilution}|${name}`;

/** The lines that an address holds, as a request takes them. */
export function readLines(params) {
  const pinned = params.getAll("pin").map((pin) => readPin(pin)[0]);
  return params.getAll("line").map((text) => {
    const [amount, dilution, ...rest] = text.split("|");
    const material = rest.join("|");
    return { material, amount: Number(amount), dilution: Number(dilution), pinned: pinned.includes(material) };
  });
}

const placeOf = ({ stage, profile_source }) => (profile_source === "solvent" ? 3 : ["top", "heart", "base"].indexOf(stage));

/** A result's lines from the top down, as a request takes them. */
export const linesOf = (result) =>
  result.materials.toSorted((a, b) => placeOf(a) - placeOf(b)).map(({ name, percent, dilution, pinned, stage, role, reason }) =>
    ({ material: name, amount: percent, dilution, pinned, stage, role, reason }));

export const resultAddress = (result, search, mode) =>
  address("formula", { ...search, from: mode, line: linesOf(result).map((line) => lineParam(line.amount, line.dilution, line.material)) });
