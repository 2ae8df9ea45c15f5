"""The amendment that attar follows, and its product categories."""

import re

from attar.support.errors import AttarError

AMENDMENT_NUMBER = 51
AMENDMENT = "IFRA 51st Amendment"

CATEGORIES: tuple[str, ...] = (
    "1", "2", "3", "4", "5A", "5B", "5C", "5D", "6", "7A", "7B", "8", "9", "10A", "10B", "11A",
    "11B", "12",
)  # fmt: skip


def category(text: str) -> str:
    """One of `CATEGORIES`, from a spelling such as "4", "5a" or "cat 5A"."""
    name = re.sub(r"^(?:IFRA)?(?:CAT(?:EGORY|\.)?)?", "", "".join(text.upper().split()))
    if name in CATEGORIES:
        return name
    if parts := [known for known in CATEGORIES if known.rstrip("ABCD") == name]:
        raise AttarError(f"IFRA category {name} has parts. Choose one of {', '.join(parts)}.")
    raise AttarError(
        f"{text!r} is not an IFRA category. Choose one of {', '.join(CATEGORIES)}; "
        "fine fragrance is 4."
    )
