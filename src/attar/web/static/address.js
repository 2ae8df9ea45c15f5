// The page's state is in its address, after the "#": it can be bookmarked, and is sent nowhere.

export const ROLES = ["lead", "ambient", "absent"];

export function current() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { view: view || "find", params: new URLSearchParams(query) };
}

/** An address for a view. A list repeats its name; empty values are left out. */
export function address(view, values = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().filter((one) => one !== "" && one != null).map((one) => [name, one]));
  return `#/${view}${pairs.length ? "?" : ""}${new URLSearchParams(pairs)}`;
}

/** Note the open view's new state, as a step that Back undoes or in place of the last one. */
export function record(hash, { step = true } = {}) {
  if (hash !== location.hash) history[step ? "pushState" : "replaceState"](null, "", hash);
}

/** A search as an address holds it. Roles are there only once the chips have been changed. */
export const readSearch = (params) => ({
  q: params.get("q") ?? "",
  most: params.get("most"),
  use: params.get("use"),
  strength: params.get("strength"),
  pin: params.getAll("pin"),
  without: params.getAll("without"),
  ...Object.fromEntries(ROLES.map((role) => [role, params.getAll(role)])),
});

export const hasRoles = (search) => ROLES.some((role) => search[role].length);

/** "vanillin=2" as a name and a percent. A name may hold "=" too. */
export function readPin(pin) {
  const at = pin.lastIndexOf("=");
  return [pin.slice(0, at), Number(pin.slice(at + 1))];
}

/** The fields of /api/parse for a search. */
export const briefRequest = (search) =>
  hasRoles(search) ? Object.fromEntries(ROLES.map((role) => [role, search[role]])) : { text: search.q };

/** The fields that keep a request within a product's limits. */
export const limitRequest = ({ use, strength }) => ({ use: use || null, strength: use ? Number(strength) : null });

/** The fields of /api/find for a search. */
export const findRequest = (search) => ({
  ...briefRequest(search),
  max_materials: search.most ? Number(search.most) : undefined,
  ...limitRequest(search),
  pins: Object.fromEntries(search.pin.map(readPin)),
  exclude: search.without,
});

export const formulaAddress = (search, lines) =>
  address("formula", {
    ...search,
    line: lines.map((line) => `${Number(line.percent.toPrecision(8))}|${line.dilution}|${line.name}`),
  });

export const readLines = (params) =>
  params.getAll("line").map((text) => {
    const [percent, dilution, ...name] = text.split("|");
    return { name: name.join("|"), percent: Number(percent), dilution: Number(dilution) };
  });

/** The `lines` of /api/blend. */
export const doses = (lines) =>
  lines.map(({ name, percent, dilution }) => ({ material: name, amount: percent, dilution }));
