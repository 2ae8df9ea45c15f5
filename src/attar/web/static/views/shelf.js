// The shelf: load an inventory, see how each row was read, and fix it.

import { download, newest, post, upload } from "../client.js";
import { announce, button, field, fill, h, problem, remarks, section } from "../dom.js";
import { count } from "../format.js";
import { isUsable, shelfRow } from "../parts/rows.js";
import { forgetShelf, records, saveShelf, savedShelf } from "../store.js";

const PAGE = 60;
const GROUPS = {
  unusable: ["To fix", (row) => !isUsable(row)],
  repaired: ["Repaired or guessed", (row) => isUsable(row) && row.problems.length > 0],
  all: ["All rows", () => true],
};

const INTRODUCTION = [
  ["A name is enough", "Trade names, CAS numbers and SMILES are all read, and so is “Ambroxan 10% in DPG”."],
  ["More columns help", "A dilution and a price go to the weighing sheet. Notes on the smell describe your own bases."],
  ["It stays here", "The shelf is kept in this browser, and goes only to attar on this machine. Your file is never changed."],
];

function missing(families) {
  const entries = Object.entries(families);
  if (!entries.length) return h("p.hint", "Every main odour family is on the shelf.");
  return section("Families that the shelf lacks", h("dl.gaps", entries.map(([family, fillers]) =>
    h("div", h("dt", family), h("dd", fillers.join(", "))))));
}

export function shelfView(root) {
  const [body, trouble] = [h("div"), h("div")];
  const ask = newest(body);
  const fail = (error) => (fill(trouble, problem(error)), body.querySelector(".waiting")?.remove());
  let saved = null;
  let group = null;
  let shown = PAGE;
  let edits = Promise.resolve();
  const filter = h("input", { type: "search", "data-key": "filter" });

  function load(file) {
    if (!file) return;
    fill(trouble, h("p.waiting", `Reading ${file.name}…`));
    ask(() => upload(file), (read) => {
      try {
        // The cleaned cells no longer show what was repaired in them, so that is kept beside them.
        saveShelf(file.name, read.rows.map((row, at) => ({ number: row.row, record: read.shelf[at], repairs: isUsable(row) ? row.problems : [] })));
      } catch (error) {
        return fail(error);
      }
      [saved, group, shown, filter.value] = [savedShelf(), null, PAGE, ""];
      draw({ ...read, rows: read.rows.map((row, at) => ({ ...row, row: at + 1 })) });
      announce(`${file.name}: ${count(read.rows.length, "row")}`);
    }, fail);
  }

  /** Edits run in turn, each on the result of the last, and are kept only if the shelf still reads. */
  const edit = (number) => (cells) => {
    const done = edits.then(async () => {
      const before = saved;
      const rows = before.rows.flatMap((row) =>
        row.number !== number ? [row] : cells ? [{ number, record: { ...row.record, ...cells }, repairs: [] }] : []);
      if (!rows.length) return forget();
      const report = await post("inventory", { shelf: records({ rows }) });
      if (saved !== before) return;
      saveShelf(saved.file, rows);
      saved = { ...saved, rows };
      draw(report, number);
      const fixed = cells && report.rows.find(({ row }) => rows[row - 1].number === number);
      announce(`Row ${number}: ${fixed ? fixed.status : "removed"}`);
    });
    edits = done.catch(() => {});
    return done;
  };

  function forget() {
    forgetShelf();
    saved = null;
    draw();
  }

  /** The row that was just `edited` stays in view, whatever its status has become. */
  function draw(report, edited) {
    fill(trouble);
    root.classList.toggle("empty", !saved);
    if (!saved) {
      return fill(body, h("dl.points", INTRODUCTION.map(([title, text]) => h("div", h("dt", title), h("dd", text)))),
        h("p.hint", "Until you load one, searches use ", h("a", { href: "#/molecule" }, "a starter shelf of common materials"), "."));
    }
    const rows = report.rows.map((row) => {
      const kept = saved.rows[row.row - 1];
      return { ...row, kept, problems: [...new Set([...kept.repairs, ...row.problems])] };
    });
    const members = (name) => rows.filter(GROUPS[name][1]);
    group ??= members("unusable").length && rows.length > PAGE ? "unusable" : "all";
    const [tabs, list] = [h("div.tabs", { role: "group", "aria-label": "Rows to show" }), h("div")];

    function drawRows() {
      const text = filter.value.trim().toLowerCase();
      const matching = rows.filter((row) => row.kept.number === edited || (GROUPS[group][1](row) && row.name.toLowerCase().includes(text)));
      fill(tabs, Object.entries(GROUPS).map(([name, [title]]) =>
        button("", { "aria-pressed": String(name === group), "data-key": name, onclick: () => narrow(name) }, title, h("b", members(name).length.toLocaleString("en")))));
      fill(list,
        matching.length ? h("ul.rows", matching.slice(0, shown).map((row) => shelfRow(row, row.kept, edit(row.kept.number)))) : h("p.waiting", "No such rows."),
        matching.length > shown && button("", { "data-key": "more", onclick: () => ((shown += 4 * PAGE), drawRows()) }, `Show more of the other ${matching.length - shown}`));
    }
    function narrow(name) {
      [group, shown, edited] = [name, PAGE, null];
      drawRows();
    }
    filter.oninput = () => narrow(group);
    drawRows();

    const save = (format) => button("", {
      "aria-label": `Download the cleaned ${format.toUpperCase()}`,
      onclick: () => download("inventory/file", { shelf: records(saved), format }).catch(fail),
    }, `↓ Cleaned ${format.toUpperCase()}`);
    const leave = () => confirm(`Forget ${saved.file} and your fixes, and go back to the starter shelf?`) && forget();
    fill(body,
      h("section.card",
        h("div.toolbar",
          h("div", h("h2", saved.file), h("p.hint", `Searches can use ${rows.filter(isUsable).length.toLocaleString("en")} of ${count(rows.length, "row")}.`)),
          h("div.actions", save("csv"), save("xlsx"), button(".plain", { onclick: leave }, "Forget this shelf"))),
        remarks(report.remarks),
        h("div.toolbar", tabs, field("Find a row", filter)),
        list),
      missing(report.starters));
    if (edited) body.querySelector(`[data-key="row ${edited}"]`)?.focus();
  }

  const chooser = h("input.unseen", { type: "file", onchange: () => (load(chooser.files[0]), (chooser.value = "")) });
  const zone = h("label.drop", chooser, h("b", "Drop your inventory here, or choose a file"), h("span.muted", "CSV, Excel, ODS, JSON or a plain list"));
  root.ondragover = () => zone.classList.add("over");
  root.ondragleave = () => zone.classList.remove("over");
  root.ondrop = (event) => (zone.classList.remove("over"), load(event.dataTransfer.files[0]));

  document.title = "Shelf · attar";
  root.append(h("header.heading", h("h1", "Your shelf"), h("p.lede", "Formulas are made only from the bottles listed here.")), zone, trouble, body);
  try {
    saved = savedShelf();
  } catch (error) {
    return fill(trouble, problem(error), button("", { onclick: forget }, "Use the starter shelf"));
  }
  if (!saved) return draw();
  fill(body, h("p.waiting", `Reading ${saved.file}…`));
  ask(() => post("inventory", { shelf: records(saved) }), draw, (error) => {
    fail(error);
    fill(body, button("", { onclick: forget }, "Forget this shelf"));
  });
}
