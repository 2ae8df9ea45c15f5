"""A predicted smell."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from attar.domain.descriptors import DESCRIPTORS, FAMILIES, INDEX
from attar.support.numeric import Floats


@dataclass(frozen=True, eq=False)
class Profile(Mapping[str, float]):
    """A number from 0 to 1 for each descriptor: `profile["rose"]`."""

    array: Floats

    def __getitem__(self, descriptor: str) -> float:
        return float(self.array[INDEX[descriptor]])

    def __iter__(self) -> Iterator[str]:
        return iter(DESCRIPTORS)

    def __len__(self) -> int:
        return len(DESCRIPTORS)

    def __repr__(self) -> str:
        return f"Profile({', '.join(f'{name} {self[name]:.2f}' for name in self.leading())}, ...)"

    def _repr_html_(self) -> str:
        from attar.support.display import html_table

        return html_table([{"note": name, "predicted": self[name]} for name in self.leading(10)])

    def leading(self, count: int = 5) -> tuple[str, ...]:
        """The strongest descriptors, strongest first."""
        return tuple(DESCRIPTORS[at] for at in (-self.array).argsort(kind="stable")[:count])

    def telling(self, count: int = 4) -> tuple[str, ...]:
        """Like `leading`, but a family such as floral gives way to a clear member, such as rose."""
        names = self.leading(count + len(FAMILIES))
        vague = {n for n in names for member in FAMILIES.get(n, ()) if self[member] >= self[n] / 2}
        return tuple(name for name in names if name not in vague)[:count]

    def to_dict(self) -> dict[str, float]:
        """The JSON form, to four decimals."""
        return dict(zip(DESCRIPTORS, self.array.astype(float).round(4).tolist(), strict=True))
