// The descriptors with their colours, the products and the library's limits, fetched once.

const parts = await Promise.all(["vocabulary", "products"].map(async (route) => (await fetch(`/api/${route}`)).json()));
export const vocabulary = Object.assign({}, ...parts);

export const familyOf = new Map(
  Object.entries(vocabulary.families).flatMap(([family, notes]) => notes.map((note) => [note, family])),
);

/** [category, typical products] in IFRA's order, which an object's numeric keys do not keep. */
export const categories = Object.entries(vocabulary.categories)
  .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));

/** The IFRA category of a product's name, or of a category. */
export const categoryOf = (use) =>
  vocabulary.products.find(({ name }) => name === use)?.category ?? (Object.hasOwn(vocabulary.categories, use) ? use : "4");

/** The usual percent of a formula in a product or a category; null for anything else. */
export const usualStrength = (use) => vocabulary.products.find(({ name, category }) => use === name || use === category)?.usual_percent ?? null;

/** The style that colours an element by a note's family. */
export const tint = (note) => ({ "--tint": `var(--${familyOf.get(note) ?? "other"})` });
