"""What a user owns: materials, the bottles that hold them, and the shelf."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["chemical", "natural", "base", "solvent"]
Status = Literal["molecule", "described", "solvent", "conflict", "unresolved"]


@dataclass(frozen=True)
class Bottle:
    """One row of an inventory. `dilution` is percent of active material; `price` is per gram."""

    name: str
    dilution: float = 100.0
    solvent: str | None = None
    price: float | None = None
    extra: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Material:
    """One smelling substance, however many bottles hold it.

    Two materials are the same when their `key` is: the canonical isomeric SMILES of a molecule,
    else "table:" plus the name of its entry in the materials table, else "own:" plus its
    normalised name. `notes` are descriptors, strongest first, that stand in for a prediction
    (`notes_source` "table", or "name" when guessed from that) or outrank one ("user").
    """

    key: str
    name: str
    kind: Kind = "chemical"
    smiles: str | None = None
    cas: tuple[str, ...] = ()
    entry: str | None = None
    notes: tuple[str, ...] = ()
    notes_source: Literal["table", "user", "name"] | None = None
    bottles: tuple[Bottle, ...] = ()

    @property
    def is_own(self) -> bool:
        """Whether it is neither a molecule nor a table entry, though it may borrow an `entry`."""
        return self.key.startswith("own:")


@dataclass(frozen=True)
class ShelfRow:
    """What became of one row of an inventory file, with every repair and guess in `problems`."""

    row: int
    name: str
    status: Status
    material: Material | None = None
    dilution: float = 100.0
    problems: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shelf:
    """The distinct materials of an inventory, solvents included, sorted by key; and its rows."""

    materials: tuple[Material, ...]
    rows: tuple[ShelfRow, ...] = ()
