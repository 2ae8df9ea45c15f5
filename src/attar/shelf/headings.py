"""Rows of an inventory that are no bottles: headings, and things still to buy."""

import re
from dataclasses import replace

from attar.domain.descriptors import INDEX
from attar.domain.remark import Remark, info
from attar.materials.names import match_name
from attar.materials.words import form_of, words_of
from attar.tables import Row, Table

_GROUP = (
    r"(?:top|head|heart|middle|mid|base|bottom|dry ?down)s?|musks|woods|woody|florals?|flowers"
    r"|citrus(?:es)?|spices|spicy|herbs|herbals?|greens|fruits|fruity|resins|balsams|balsamics?"
    r"|ambers|ambery|animalics?|aldehydes|aldehydics?|gourmands?|mosses|marines|aquatics?|ozonics?"
    r"|aromatics?|lactones|ionones|esters|leathers|roses|naturals|synthetics|isolates|absolutes"
    r"|(?:essential|carrier) oils|aroma ?chemicals|accords|solvents|carriers|fixatives|modifiers"
    r"|blenders|tinctures|dilutions|others?|misc(?:ellaneous)?|white (?:florals|flowers)"
)
_GROUPS = re.compile(
    rf"\W*(?:(?:{_GROUP})(?: ?(?:&|/|,|and) ?(?:{_GROUP}))*|\w+(?= (?:notes|family|materials)))"
    r"(?: (?:notes?|family|materials))?(?: ?\(\d+\))?\W*",
    re.IGNORECASE,
)
_MARKED = re.compile(r"#{2,} .*|.*:|([-=_~*]{2,}).*\1|[-=_~*]{3,}")
_WISHES = re.compile(r"\b(?:wish ?list|to (?:buy|order|get)|shopping list|wanted)\b", re.IGNORECASE)
_CHECKBOX = re.compile(r"(?:[-*+•]|\d+[.)])? ?(?:\[([ xX✓]?)\](?= )|([☐☑☒✅✓✔])\ufe0f?) ?(.+)")
_BULLET = re.compile(r"^[-*•] +(?=[\w~])")
_STRUCK_OUT = re.compile(r"(?:[-*+•] )?~~.+~~")


def names_a_group(text: str) -> bool:
    """Whether a text names a group of materials, as "Musks" and "Top notes" do."""
    return len(text) < 60 and bool(_GROUPS.fullmatch(text))


def _is_one_smell(name: str) -> bool:
    """Whether a name is a bare smell, such as "Rose", which may head a group or be a bottle."""
    words = words_of(name)
    if len(words) != 1 or form_of(words) or ((match := match_name(name)) and match.entry.smiles):
        return False
    return words[0] in INDEX or bool(match and match.entry.kind in ("natural", "base"))


def without_headings(table: Table, remarks: list[Remark]) -> Table:
    """The table with only the rows that are owned bottles. `remarks` name the others."""
    if (at := table.found.get("name")) is None:
        return table

    def is_bare(row: Row) -> bool:
        return sum(map(bool, row.cells)) == 1 and bool(row.cells[at])

    def is_plain_heading(name: str) -> bool:
        is_marked = _MARKED.fullmatch(name) and not _STRUCK_OUT.fullmatch(name)
        return bool(is_marked or names_a_group(name) or _WISHES.search(name))

    bare = [row.cells[at] for row in table.sample if is_bare(row)]
    others = [name for name in bare if not is_plain_heading(name)]
    # "Rose" heads a group in a file that has headings, and that fills in even its neat bottles.
    optional = (at, table.found.get("dilution"), table.found.get("solvent"))
    fills_every_bottle = any(
        cell.lower().rstrip(" %") in ("100", "neat", "pure") or (cell and place not in optional)
        for row in table.sample
        for place, cell in enumerate(row.cells)
    )
    smells_head = fills_every_bottle and others != bare and all(map(_is_one_smell, others))
    rows, headings, unowned, is_wish = [], [], [], False
    for row in table.sample:
        name = row.cells[at]
        box = _CHECKBOX.fullmatch(name)
        item = box[3] if box else _BULLET.sub("", name)
        if not box and is_bare(row) and (smells_head or is_plain_heading(name)):
            headings.append(name)
            is_wish = bool(_WISHES.search(name))
        elif _STRUCK_OUT.fullmatch(name) or ((box[1] or box[2] or " ") in " ☐" if box else is_wish):
            unowned.append(item.strip("~"))
        else:
            cells = row.cells if item == name else [*row.cells[:at], item, *row.cells[at + 1 :]]
            rows.append(row._replace(cells=cells))
    for code, what, names in (
        ("headings_skipped", "read as headings, not bottles", headings),
        ("not_owned", "not ticked or still to buy, so not on the shelf", unowned),
    ):
        if names:
            listed = ", ".join(name[:40] for name in names[:30]) + ", ..." * (len(names) > 30)
            remarks.append(info(code, f"{table.name}: {what}: {listed}.", count=len(names)))
    return replace(table, rows=rows, sample=rows)
