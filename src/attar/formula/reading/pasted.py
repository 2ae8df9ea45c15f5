"""Formulas as they are shared in text: `120 Hedione`, `Hedione 120` or `Hedione ... 12%`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attar.formula.reading.amounts import FILL, TRACE, UNIT
from attar.formula.reading.row_kinds import stage_named, total_kind
from attar.formula.reading.shares import are_proportional, number_in
from attar.support.errors import AttarError
from attar.tables import Row, is_number

_MAX_LINE = 400
_NUMBER = rf"[~≈<]?(?:\d[\d.,]*\d|[.,]?\d+)(?: ?(?:{UNIT})\b\.?| ?[%‰])?"
_AMOUNT = rf"(?P<amount>{FILL}(?: ?{_NUMBER})?|{_NUMBER}|{TRACE})"
_GAP = r"(?:\.\.+|[:=…·_]+|[ ,]*[ :=])(?:[ :=…·_|*–—]|\.\.+|\. |-+ )*+"
_PERCENT = r"\d[\d.,]* ?%"
# What may follow an amount: a dilution or a share, then a comment.
_TAIL = (
    rf"(?P<tail> ?\([^()]*\)| (?:@ ?|at |of (?:a )?)?{_PERCENT}(?: [a-z' ]{{2,25}})?)?"
    r"(?: (?:[-–—]|//|#) \D.*)?[.,;]?"
)
_FIRST = re.compile(rf"{_AMOUNT}{_GAP}(?:of |x )?(?P<name>.*[^\W\d].*)", re.IGNORECASE)
_LAST = re.compile(rf"(?P<name>.*?[^\W\d].*?){_GAP}\(?{_AMOUNT}\)?", re.IGNORECASE)
_LAST_WITH_TAIL = re.compile(
    rf"(?P<name>.*?[^\W\d].*?){_GAP}(?![\d.,]+ ?%){_AMOUNT}{_TAIL}", re.IGNORECASE
)
_PERCENT_WITH_TAIL = re.compile(
    rf"(?P<name>.*?[^\W\d].*?){_GAP}(?P<amount>{_PERCENT})(?P<tail> ?\([^()]*\))?"
    r"(?: (?:[-–—]|//|#) \D.*)?[.,;]?"
)
_MARKUP = re.compile(r"^(?:[-*+•·>–]+|#+|\d{1,3}[.)]) +|\*\*|`+\w*")
_LIST = re.compile(r"(?:(?<=[\d%g)])|(?<=[a-z]{3}))[,;] +")
_TITLE = re.compile(
    r"(?![\d.,]+ ?\S* \D)"
    r"(?:.*\b(?:trial|mod|version|v|formula|batch|test|attempt|no|nr|n°|page|part)\.? ?#?\d{1,3}"
    r"|.*\b(?:jan|feb|mar|apr|may|june?|july?|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber)|ch|il|ust)?"
    r" [\d, ]+|(?:dilute|dilution|diluted|concentration|strength|makes|yield|batch size|date|use"
    r"|macerate|maturation|let|add|mix|note|ed[ptc])\b.*)",
    re.IGNORECASE,
)
_BARE_PERCENT = re.compile(rf"(?:^| )\(?({_PERCENT})\)?$")


class _Line(NamedTuple):
    name: str
    amount: str
    tail: str = ""


def _amount_first(text: str) -> _Line | None:
    match = _FIRST.fullmatch(text)
    return _Line(match["name"], match["amount"]) if match else None


def _amount_last(text: str) -> _Line | None:
    match = _LAST.fullmatch(text) or _PERCENT_WITH_TAIL.fullmatch(text)
    match = match or _LAST_WITH_TAIL.fullmatch(text)
    if not match or re.search(r"[,;] ?[\d.]+$", match["name"]):  # a table, with no header
        return None
    return _Line(match["name"].rstrip(" -–—"), match["amount"], match.groupdict().get("tail") or "")


def _plain_amount_last(text: str) -> _Line | None:
    """`_amount_last`, where a percent after a plain amount is the line's dilution or share."""
    if not (match := _LAST_WITH_TAIL.fullmatch(text)) or not match["tail"]:
        return _amount_last(text)
    return _Line(match["name"].rstrip(" -–—"), match["amount"], match["tail"])


def _pieces(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line without its markup; a stage's name and a list of materials come apart."""
    for number, line in enumerate(lines, 1):
        text = _MARKUP.sub("", " ".join(line.split()))
        label, colon, rest = text.partition(": ")
        if colon and stage_named(label) and re.search(r"[^\W\d]{4}", rest):
            yield number, label
            text = rest
        parts = _LIST.split(text)[:501]
        is_list = len(parts) > 1 and any(
            all(len(part) < _MAX_LINE and parse(part) for part in parts)
            for parse in (_amount_first, _amount_last)
        )
        yield from ((number, part) for part in (parts if is_list else [text]) if part)


def _has_number(line: _Line | None) -> bool:
    return bool(line and not line.amount[0].isalpha())


def _is_percent(line: _Line | None) -> bool:
    return bool(line and line.amount.endswith("%"))


def _parse(texts: Sequence[str], name: str) -> list[_Line | None]:
    """The lines, read the way round that fits most of them."""
    first, last = list(map(_amount_first, texts)), list(map(_amount_last, texts))
    plain = list(map(_plain_amount_last, texts))
    if 2 * sum(map(_is_percent, plain)) < sum(map(bool, plain)):
        last = plain
    firsts, lasts = (sum(map(_has_number, lines)) for lines in (first, last))
    if firsts != lasts or not firsts:
        best, other = (first, last) if firsts > lasts else (last, first)
    elif [line.amount for line in first if line] == [str(n + 1) for n in range(max(2, firsts))]:
        return [_plain_amount_last(line.name) if line else None for line in first]
    elif (percents := sum(map(_is_percent, first))) != sum(map(_is_percent, last)):
        best, other = (last, first) if percents > sum(map(_is_percent, last)) else (first, last)
    else:
        raise AttarError(
            f"{name} has a number at each end of its lines, and either could be the amount. "
            "Put it in columns, under a header such as: material, amount, dilution."
        )
    # "DPG q.s." and "Total 1000" may stand the other way round.
    return [line or turned for line, turned in zip(best, other, strict=True)]


def _without_shares(lines: list[_Line], file_name: str) -> list[str]:
    """Each line's name with its dilution. A percent that only restates the amount is dropped."""
    names = [f"{line.name} {re.sub('^ of (a )?', '', line.tail).strip()}".strip() for line in lines]
    cells = [match[1] if (match := _BARE_PERCENT.search(name)) else "" for name in names]
    amounts = [number_in(line.amount) for line in lines]
    percents = [percent for cell in cells if (percent := number_in(cell)) is not None]
    if len(percents) < max(2, len(lines) - 1) or 100 in percents:
        return names
    if not are_proportional(amounts, cells):
        return names
    if abs(sum(percents) - 100) < 1 or len({*percents}) > 2:
        return [_BARE_PERCENT.sub("", name) for name in names]
    if len({*percents}) == 2 and len(percents) == len(lines):
        raise AttarError(
            f"{file_name}: the percents could be each bottle's dilution, or each line's share. "
            'Write a dilution with its solvent ("10% in DPG"), and leave shares out.'
        )
    return names


def pasted_rows(lines: Sequence[str], name: str) -> list[Row] | None:
    """A header and rows of name and amount; None if too few lines are of that kind.

    A line with no amount, such as a title or a stage, is a row with a name alone.
    """
    pieces = list(_pieces(lines))
    texts = [
        "" if len(text) > _MAX_LINE or stage_named(text) or _TITLE.fullmatch(text) else text
        for _, text in pieces
    ]
    parsed = _parse(texts, name)
    materials = {at: line for at, line in enumerate(parsed) if line and not total_kind(line.name)}
    if not materials or 3 * len(materials) < sum(map(bool, texts)):
        return None
    names = dict(zip(materials, _without_shares([*materials.values()], name), strict=True))
    rows = [Row(0, ["material", "amount"])]
    for at, ((number, text), line) in enumerate(zip(pieces, parsed, strict=True)):
        if line:
            rows.append(Row(number, [names.get(at, line.name), line.amount]))
        elif is_number(text.rstrip("g% ")):
            rows.append(Row(number, ["", text]))
        elif re.search(r"\w", text):
            rows.append(Row(number, [text, ""]))
    return rows
