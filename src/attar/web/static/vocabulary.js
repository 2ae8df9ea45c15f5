// The descriptors, their colours and the library's limits, fetched once.

import { get } from "./client.js";

export const vocabulary = await get("/api/vocabulary");

export const familyOf = new Map(
  Object.entries(vocabulary.families).flatMap(([family, notes]) => notes.map((note) => [note, family])),
);

/** [category, typical products] in IFRA's order, which an object's numeric keys do not keep. */
export const categories = Object.entries(vocabulary.categories)
  .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));

/** Attributes that colour an element by a note's family. */
export const tint = (note) => ({ "--tint": `var(--${familyOf.get(note) ?? "other"})` });
