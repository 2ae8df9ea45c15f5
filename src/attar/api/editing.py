"""The edits of a recipe that use a shelf. `attar.domain.edits` has the others, and the rules."""

from attar.api.parsing import parse
from attar.api.shelves import AnyShelf, prepare
from attar.domain.brief import Brief
from attar.domain.options import SearchOptions
from attar.domain.recipe import Recipe
from attar.search import editing


def add(
    recipe: Recipe, material: str, shelf: AnyShelf = None, *, percent: float | None = None
) -> Recipe:
    """Add a `material` of the `shelf`, from its strongest bottle: `add(recipe, "hedione")`.

    It gets `percent` by weight, or else its usual dose, as far as that leaves the other lines
    half of theirs.
    """
    return editing.add(recipe, material, prepare(shelf), percent)


def swap(recipe: Recipe, line: int | str, material: str, shelf: AnyShelf = None) -> Recipe:
    """Put a `material` of the `shelf` in a `line`'s place: `swap(recipe, 0, "geraniol")`.

    It is dosed to be as strong, as far as that leaves the other lines half of their doses.
    """
    return editing.swap(recipe, line, material, prepare(shelf))


def rebalance(
    recipe: Recipe,
    brief: str | Brief,
    shelf: AnyShelf = None,
    *,
    use: str | None = None,
    strength: float | None = None,
) -> Recipe:
    """The recipe's own bottles at the best doses for a `brief`: `rebalance(recipe, "rose")`.

    Pinned lines and solvents stay as they are, and premixes are opened. `use` and `strength` are
    as for `find`. Of `shelf`, only a prepared one's model and standards matter.
    """
    product = SearchOptions(use=use, strength=strength).product
    wanted = parse(brief) if isinstance(brief, str) else brief
    return editing.rebalance(recipe, wanted, prepare(shelf), product)
