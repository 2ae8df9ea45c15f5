// Changes to the saved shelves, with their undo history, and the file that is being read.

import { notebook, notebookWithFile } from "../client.js";
import { count } from "../format.js";
import { redraw } from "../ui.js";
import { refreshShelves, session } from "./session.js";
import { complain, tell } from "./toast.js";

/** `arrival` is a file that is being read, or that waits for the user to say what becomes of it. */
export const shelving = { past: [], future: [], arrival: null };

addEventListener("beforeunload", (event) => shelving.arrival && event.preventDefault());

/** Send a change. Its answer holds the rows from `before`, which undoing puts back. */
export async function changeShelf(route, body) {
  try {
    const changed = await notebook(`shelf/${route}`, body);
    if (changed.before) Object.assign(shelving, { past: [...shelving.past, changed], future: [] });
    await refreshShelves(changed.name);
    return changed;
  } catch (error) {
    if (error.status === 409) await refreshShelves();
    throw error;
  }
}

// The revision makes the notebook refuse if another tab has changed the shelf since.
const travel = (from, to) => async () => {
  const step = shelving[from].pop();
  if (!step) return;
  try {
    shelving[to].push(await notebook("shelf/restore", { name: step.name, rows: step.before, revision: step.revision }));
  } catch (error) {
    if (error.status !== 409) shelving[from].push(step);
    complain(error);
  }
  await refreshShelves(step.name).catch(complain);
};
export const undoShelf = travel("past", "future");
export const redoShelf = travel("future", "past");

export function dropArrival() {
  shelving.arrival = null;
  redraw();
}

/** Keep the file that arrived. `how` is "merge", "replace" or "new". */
export async function keepArrival(how) {
  const { file, read } = shelving.arrival;
  const changed = await changeShelf("keep", { how, name: how === "new" ? file.name : session.shelf, rows: read.rows });
  dropArrival();
  const said = changed.remarks.map(({ message }) => message).join(" ") || `“${changed.name}” now has ${count(read.rows.length, "bottle")}.`;
  tell(said, { undo: changed.before && undoShelf });
}

/** Read a file, or another `tab` of a workbook. Only a first shelf is kept without asking. */
export async function receive(file, tab = "") {
  if (!file) return;
  const arrival = (shelving.arrival = { file, tab, tabs: tab ? shelving.arrival.tabs : [] });
  redraw();
  try {
    const read = await notebookWithFile("shelf/read", file, { name: file.name, tab });
    Object.assign(arrival, { read, tabs: read.tabs, tab: read.tab, error: read.problem && new Error(read.problem) });
    const isPlain = !arrival.error && !session.shelves.length && read.tabs.length < 2 && !read.remarks.length;
    if (isPlain && shelving.arrival === arrival) await keepArrival("new");
  } catch (error) {
    arrival.error = error;
  }
  redraw();
}
