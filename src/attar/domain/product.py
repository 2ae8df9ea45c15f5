"""The finished product that a formula is meant for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Product:
    """An IFRA `category`, and `strength_percent`: the formula's share of the product by weight."""

    category: str
    strength_percent: float
    name: str | None = None
