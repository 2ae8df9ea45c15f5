// The secret that opens the notebook, and the shelf that is in use.

import { notebook } from "../client.js";
import { redraw } from "../ui.js";
import { tell } from "./toast.js";

// Local storage belongs to one port, whereas a cookie would go to every server on this machine.
const SECRET = "attar.secret";
const CHOSEN_SHELF = "attar.chosen-shelf";
export const BROWSER_SHELF = "attar.shelf"; // where version 0.1 kept the shelf

export const session = {
  secret: null,
  shelves: [],
  shelf: null, // a saved shelf's name, or null for the starter shelf
  shelfVersion: "", // changes whenever answers about the shelf would
  browserShelf: null,
  browserShelfProblem: null,
  problem: null,
};

export const shelfName = () => (session.secret ? session.shelf : session.browserShelf?.file);

function settle(secret, shelves) {
  const chosen = localStorage.getItem(CHOSEN_SHELF);
  const newest = shelves.toSorted((a, b) => b.saved.localeCompare(a.saved))[0];
  const shelf = chosen === "" ? null : shelves.find(({ name }) => name === chosen) ?? newest;
  Object.assign(session, { secret, shelves, shelf: shelf?.name ?? null, problem: null });
  session.shelfVersion = JSON.stringify([Boolean(secret), shelf?.name, shelf?.revision]);
  redraw();
}

export const lock = () => settle(null, []);

/** Read the list of shelves again, and use the one of this `name` from now on ("" for the starter shelf). */
export async function refreshShelves(name) {
  if (name !== undefined) localStorage.setItem(CHOSEN_SHELF, name);
  settle(session.secret, await notebook("shelves"));
}

function readBrowserShelf() {
  const text = localStorage.getItem(BROWSER_SHELF);
  Object.assign(session, { browserShelf: null, browserShelfProblem: null });
  if (text === null) return;
  try {
    const { format, file, rows } = JSON.parse(text);
    if (format !== 1 || !rows.every((row) => row.record)) throw new TypeError();
    session.browserShelf = { file, rows };
  } catch {
    session.browserShelfProblem = "It is damaged, or from a later version.";
  }
}

/** The browser's copy goes only once the notebook has the shelf. */
async function adoptBrowserShelf() {
  try {
    const { file, rows } = session.browserShelf;
    const { name } = await notebook("shelf/adopt", { file, rows: rows.map(({ record, repairs }) => ({ record, repairs })) });
    localStorage.removeItem(BROWSER_SHELF);
    session.browserShelf = null;
    await refreshShelves(name);
    tell(`Your shelf “${name}” has moved from this browser into your notebook.`);
  } catch (error) {
    session.browserShelfProblem = error.message;
  }
}

/** Open the notebook with an `offered` secret, or with the one that this browser was last given. */
export async function connect(offered) {
  readBrowserShelf();
  for (const secret of [offered, localStorage.getItem(SECRET)].filter((each) => /^[\w.~-]+$/.test(each ?? ""))) {
    try {
      settle(secret, await notebook("shelves", {}, secret));
      localStorage.setItem(SECRET, secret);
      if (session.browserShelf) await adoptBrowserShelf();
      break;
    } catch (error) {
      // A stopped server changes nothing here. Any other fault is the notebook's, and must be seen.
      if (error.status !== 401 && error.status !== 0) session.problem = error;
    }
  }
  redraw();
}

// Another tab, or the command line, may have changed the notebook meanwhile.
addEventListener("storage", ({ key }) => (key === SECRET || key === CHOSEN_SHELF) && connect());
addEventListener("focus", () => session.secret && refreshShelves().catch(() => {}));
