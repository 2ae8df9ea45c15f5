"""What a user owns: materials, the bottles that hold them, and the shelf."""

from dataclasses import dataclass, field
from typing import Literal

from attar.domain.remark import Remark
from attar.support.schema import Key, Serializable

Kind = Literal["chemical", "natural", "base", "solvent"]
Status = Literal["molecule", "described", "solvent", "conflict", "unresolved"]


@dataclass(frozen=True)
class Bottle:
    """One row of an inventory. `dilution` is percent of active material; `price` is per gram.

    `stock_grams` is what is left in it, or None if the inventory does not say.
    """

    name: str
    dilution: float = 100.0
    solvent: str | None = None
    price: float | None = None
    extra: tuple[tuple[str, str], ...] = ()
    stock_grams: float | None = None


@dataclass(frozen=True)
class Material:
    """One smelling substance, however many bottles hold it.

    Two materials are the same when their `key` is: the canonical isomeric SMILES of a molecule,
    else "table:" plus the name of its entry in the materials table, else "own:" plus its
    normalised name. `notes` are descriptors, strongest first, that stand in for a prediction
    (`notes_source` "table", or "name" when guessed from that) or outrank one ("user"); with
    "model", the table's notes are set aside and the prediction stands alone. `remarks`
    say what was guessed, where the material came from a typed name.
    """

    key: str
    name: str
    kind: Kind = "chemical"
    smiles: str | None = None
    cas: tuple[str, ...] = ()
    entry: str | None = None
    notes: tuple[str, ...] = ()
    notes_source: Literal["table", "user", "name", "model"] | None = None
    bottles: tuple[Bottle, ...] = ()
    remarks: tuple[Remark, ...] = field(default=(), compare=False, repr=False)

    @property
    def is_own(self) -> bool:
        """Whether it is neither a molecule nor a table entry, though it may borrow an `entry`."""
        return self.key.startswith("own:")

    @property
    def is_opaque(self) -> bool:
        """Whether nothing is known of it but its name, so that its smell cannot be predicted."""
        return self.is_own and self.kind != "solvent" and not self.notes

    @property
    def has_known_smell(self) -> bool:
        """Whether it takes part in a predicted smell: it is neither a solvent nor opaque."""
        return self.kind != "solvent" and not self.is_opaque


@dataclass(frozen=True)
class ShelfRow(Serializable):
    """What became of one row of an inventory file, with every repair and guess in `remarks`."""

    row: int
    name: str
    status: Status
    material: Material | None = None
    dilution: float = 100.0
    remarks: tuple[Remark, ...] = ()
    suggestions: tuple[str, ...] = ()

    json_keys = (
        "row", "name", "status", Key("smiles", "known.smiles"), "dilution", "problems",
        "suggestions", Key("material", "known.entry"), Key("cas", "known.cas"),
        Key("notes", "known.notes"), Key("notes_source", "known.notes_source"), "remarks",
    )  # fmt: skip

    @property
    def known(self) -> Material:
        """The row's material, or one of which nothing is known but the name."""
        return self.material or Material("", self.name)

    @property
    def problems(self) -> tuple[str, ...]:
        """The messages of the row's remarks."""
        return tuple(remark.message for remark in self.remarks)


@dataclass(frozen=True)
class Shelf:
    """The distinct materials of an inventory, solvents included, sorted by key; and its rows.

    `materials` leaves out empty bottles.
    `remarks` are about the file as a whole. `columns` pairs each of its headers with what the
    column was read as, or with None if it was only carried along.
    """

    materials: tuple[Material, ...]
    rows: tuple[ShelfRow, ...] = ()
    remarks: tuple[Remark, ...] = field(default=(), compare=False)
    columns: tuple[tuple[str, str | None], ...] = field(default=(), compare=False)

    def __repr__(self) -> str:
        return f"Shelf({len(self.materials)} materials, {len(self.rows)} rows)"
