"""The seeded files that `attar bench speed` gives to every program that it times."""

import csv
import json
import random
import shutil
from collections.abc import Iterable, Sequence
from itertools import cycle, islice, product
from pathlib import Path

from rdkit import Chem

from attar.benchmarks.briefs import QUERIES
from attar.datasets import official
from attar.datasets.catalogues import rows
from attar.datasets.location import data_file
from attar.language.parser import parse
from attar.materials.table import entries, starters

BRIEF = "a pine forest after rain, nothing sweet"
_CATALOGUES = ("goodscents", "arctander_1960", "ifra_2019", "sigma_2014", "flavornet")
_STRENGTHS = ("", " 10% in DPG", " 1%", " 50% in IPM", " (natural)", " 0.1% in ethanol")
_ALCOHOL, _ACID = Chem.MolFromSmarts("[OX2H][CX4]"), Chem.MolFromSmarts("[OX2H]C=O")
_MAX_PART_ATOMS = 12


def _parts(smiles: Sequence[str], group: Chem.Mol) -> list[str]:
    """The small molecules with one such hydroxyl, each spelt from that oxygen."""
    spellings = set()
    for molecule in map(Chem.MolFromSmiles, (text for text in smiles if "." not in text)):
        matches = molecule.GetSubstructMatches(group)
        if len(matches) == 1 and molecule.GetNumAtoms() <= _MAX_PART_ATOMS:
            spellings.add(Chem.MolToSmiles(molecule, rootedAtAtom=matches[0][0]))
    return sorted(text for text in spellings if text.startswith("O"))


def structures(count: int, seed: int) -> list[str]:
    """Different esters of GS-LF's alcohols and acids: odorant-like, and nearly all new."""
    known = list(official.whole_gslf().smiles)
    pairs = list(product(_parts(known, _ALCOHOL), _parts(known, _ACID)))
    return [f"O({a[1:]}){b[1:]}" for a, b in random.Random(seed).sample(pairs, count)]


def names(count: int, seed: int) -> list[str]:
    """Different bottles: the catalogues' common and systematic names, neat and then diluted."""
    listed = (row for catalogue in _CATALOGUES for row in rows(f"{catalogue}/molecules.csv"))
    known = sorted({row[column] for row in listed for column in ("name", "IUPACName")} - {""})
    chance = random.Random(seed)
    chance.shuffle(known)
    bottles = [*islice((name + strength for strength in _STRENGTHS for name in known), count)]
    return chance.sample(bottles, len(bottles))


def briefs(count: int, seed: int) -> list[str]:
    """The labelled briefs of all kinds, then pairs of them joined, so that none repeats."""
    files = sorted(QUERIES.parent.glob("briefs*.jsonl"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    texts = sorted({" ".join(json.loads(line)["text"].split()) for line in lines} - {""})
    chance = random.Random(seed)
    chance.shuffle(texts)
    return [*texts, *(", ".join(chance.sample(texts, 2)) for _ in range(count))][:count]


def smells(count: int, seed: int) -> list[str]:
    """Those of the `briefs` that ask for a smell."""
    return [*islice((text for text in briefs(4 * count, seed) if parse(text).lead), count)]


def rows_of(path: Path) -> list[dict[str, str]]:
    """The rows of one of the files."""
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def _write(path: Path, header: str, lines: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *lines])


def write_inputs(folder: Path, percent: int = 100, seed: int = 0) -> None:
    """Write every input into a folder. The longest files have `percent` of their full length."""
    chance = random.Random(seed)
    shutil.copy(data_file("inventories/perfumer.csv"), folder)
    _write(folder / "structures.csv", "smiles", zip(structures(500 * percent, seed)))
    _write(folder / "names.csv", "name", zip(names(500 * percent, seed)))
    molecules = islice(cycle(official.whole_gslf().smiles), 50 * percent)
    _write(folder / "molecules.csv", "smiles", zip(molecules))
    _write(folder / "molecule.csv", "smiles", [["CCCCCC=O"]])
    (folder / "briefs.txt").write_text("\n".join(briefs(10 * percent, seed)), "utf-8")
    (folder / "scenes.txt").write_text("\n".join(smells(20, seed)), "utf-8")
    for name in ("starter", "organ"):
        _write(folder / f"{name}.csv", "name", ([entry.name] for entry in starters()))
    (folder / "scene.txt").write_text("a pine forest\nfresh coffee\na rose garden\nthe sea\n")
    usual = [entry for entry in starters() if entry.kind != "solvent" and entry.dose]
    others = [entry for entry in entries() if entry.kind != "solvent" and entry.dose]
    for name, drawn in (
        ("accord", chance.sample(usual, 5)),
        ("perfume", chance.sample(others, 80)),
    ):
        _write(folder / f"{name}.csv", "name grams", ((each.name, each.dose) for each in drawn))
