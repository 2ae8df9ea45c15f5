// The user's shelf, which lives in this browser and travels with each request.

import { post } from "./client.js";

const KEY = "attar.shelf";
const FORMAT = 1;

/** `{ file, rows: [{ number, record, repairs }] }`, or null for the starter shelf. */
export function savedShelf() {
  const text = localStorage.getItem(KEY);
  if (text === null) return null;
  try {
    const saved = JSON.parse(text);
    if (saved.format === FORMAT && saved.rows.every((row) => row.record)) return saved;
  } catch {
    // Damaged: refused below, since searching another shelf instead would mislead.
  }
  throw new Error("This browser’s saved shelf cannot be read. Load your file again under Shelf.");
}

export function saveShelf(file, rows) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, file, rows }));
  } catch {
    throw new Error("This browser has no room to keep that shelf. Remove rows or long columns.");
  }
}

export const forgetShelf = () => localStorage.removeItem(KEY);

export const records = (saved) => saved?.rows.map((row) => row.record) ?? null;

/** Post a question about the saved shelf. */
export const askShelf = async (route, body = {}) =>
  post(route, { ...body, shelf: records(savedShelf()) });
