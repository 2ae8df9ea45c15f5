"""`explore`: what a table of labelled molecules holds."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from attar.chemistry.structure import without_stereo
from attar.custom.examples import Examples
from attar.custom.members import nearest
from attar.custom.reading import Columns, Dataset, read_dataset
from attar.domain.remark import Remark
from attar.reports import plots
from attar.reports.page import page_path, write_page
from attar.support.numeric import Floats, Indices

MOST_LABELS = 200
MOST_REPEATS = 40
_ASSOCIATIONS = 20
_FEWEST_TOGETHER = 3


class Association(NamedTuple):
    """`share` of the molecules with `label` also have `other`, `lift` times as many as of all."""

    label: str
    other: str
    together: int
    share: float
    lift: float


class Repeat(NamedTuple):
    """Examples of one molecule, or of its stereoisomers."""

    members: list[int]
    conflicting: bool


@dataclass(frozen=True)
class Exploration:
    """What a table holds. `counts` has the commonest label first; `together` counts their pairs."""

    data: Dataset
    counts: dict[str, int]
    together: Indices = field(repr=False)
    associations: list[Association] = field(repr=False)
    duplicates: list[Repeat] = field(repr=False)
    stereoisomers: list[Repeat] = field(repr=False)

    def _repr_html_(self) -> str:
        from attar.support.display import html_page

        labels = [{"label": label, "molecules": count} for label, count in self.counts.items()]
        totals = {"molecules": len(self.data.examples), "conflicts": len(self.conflicts)}
        return html_page(self.data.name, {**totals, "labels": labels})

    @property
    def remarks(self) -> tuple[Remark, ...]:
        """The guesses made, and the rows left out, in reading the table."""
        return self.data.remarks

    @property
    def conflicts(self) -> list[Repeat]:
        """The molecules that stand more than once, with labels that differ."""
        return [repeat for repeat in self.duplicates if repeat.conflicting]


def _present(examples: Examples) -> Floats:
    return examples.known if examples.task == "numbers" else np.nan_to_num(examples.values)


def _associations(counts: dict[str, int], together: Indices, molecules: int) -> list[Association]:
    labels, associations = list(counts), []
    # The lower triangle: each pair once, seen from its rarer label.
    for rare, common in np.argwhere(np.tril(together, -1)):
        both = int(together[rare, common])
        share = both / counts[labels[rare]]
        lift = share * molecules / counts[labels[common]]
        associations.append(Association(labels[rare], labels[common], both, share, lift))
    return associations


def _repeat(examples: Examples, members: list[int]) -> Repeat:
    values = examples.values[members]
    return Repeat(members, bool((np.fmin.reduce(values) < np.fmax.reduce(values)).any()))


def _repeats(examples: Examples) -> tuple[list[Repeat], list[Repeat]]:
    same, alike = defaultdict(list), defaultdict(list)
    for row, smiles in enumerate(examples.smiles):
        same[smiles].append(row)
    for smiles, rows in same.items():
        alike[without_stereo(smiles)].append(rows[0])
    duplicates, stereoisomers = (
        [_repeat(examples, rows) for rows in groups.values() if len(rows) > 1]
        for groups in (same, alike)
    )
    return duplicates, stereoisomers


def explore(file: Path | str, columns: Columns | None = None) -> Exploration:
    """Count a table's labels, their pairs, and its repeated molecules.

    `columns` say how to read the `file`. Example: `explore("data.csv").counts["fruity"]`
    """
    data = read_dataset(Path(file), columns)
    present = _present(data.examples)
    order = nearest(present.sum(axis=0), present.shape[1])
    counts = {data.examples.labels[at]: int(present[:, at].sum()) for at in order}
    common = present[:, order[:MOST_LABELS]] * (data.examples.task != "numbers")
    together = (common.T @ common).round().astype(np.int64)
    np.fill_diagonal(together, 0)
    associations = _associations(counts, together, len(present))
    return Exploration(data, counts, together, associations, *_repeats(data.examples))


def _galleries(examples: Examples, labels: list[str], size: int) -> dict[str, list[int]]:
    """For each label, the molecules that it describes best, or a column's lowest and highest."""
    galleries = {}
    for label in labels:
        column = examples.values[:, examples.labels.index(label)]
        if examples.task == "numbers":
            rising = np.argsort(column)[: np.isfinite(column).sum()].tolist()
            galleries[f"{label}: lowest"] = rising[:size]
            galleries[f"{label}: highest"] = rising[::-1][:size]
        elif len(rows := np.flatnonzero(column == 1)):
            others = np.nansum(examples.values[rows], axis=1)
            place = [
                examples.sentences[row].index(label) for row in rows.tolist() if examples.sentences
            ]
            galleries[label] = rows[np.lexsort((others, place or others))[:size]].tolist()
    if examples.task == "labels" and len(labels) == 1:
        galleries[f"not {labels[0]}"] = np.flatnonzero(examples.values[:, 0] == 0)[:size].tolist()
    return galleries


def _charts(exploration: Exploration, labels: list[str]) -> dict[str, str]:
    examples = exploration.data.examples
    if examples.task == "numbers":
        columns = zip(examples.labels[:12], examples.values.T, strict=False)
        return {
            label: plots.histogram(values[np.isfinite(values)], label) for label, values in columns
        }
    if not exploration.together.any():
        return {}
    shares = (
        exploration.together
        / np.array([max(exploration.counts[label], 1) for label in labels])[:, None]
    )
    return {
        "raw": plots.heat_map(exploration.together, labels, "", "", "molecules with both"),
        "normalised": plots.heat_map(
            shares, labels, "of the molecules with…", "…the share that also have", "share"
        ),
    }


def write_exploration(exploration: Exploration, path: Path | str, per_label: int = 6) -> None:
    """Write an exploration as one HTML page, which draws `per_label` molecules for each label."""
    path = page_path(path)
    examples, labels = exploration.data.examples, list(exploration.counts)[:MOST_LABELS]
    solid = [pair for pair in exploration.associations if pair.together >= _FEWEST_TOGETHER]
    write_page(
        "exploration.html",
        path,
        exploration=exploration,
        examples=examples,
        labels=labels,
        charts=_charts(exploration, labels),
        commonest=sorted(exploration.associations, key=lambda pair: -pair.together)[:_ASSOCIATIONS],
        strongest=sorted(solid, key=lambda pair: -pair.share * (1 - 1 / pair.lift))[:_ASSOCIATIONS],
        galleries=_galleries(examples, labels, per_label),
        most_repeats=MOST_REPEATS,
    )
