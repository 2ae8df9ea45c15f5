"""The naturals that are dear wherever they are bought."""

import re

from attar.domain.material import Material

_PRECIOUS = re.compile(
    r"absolute|otto|\b(?:orris|oud|rose|neroli|sandalwood|ambergris|ambrette|angelica|chamomile"
    r"|immortelle|helichrysum|saffron|melissa)\b",
    re.IGNORECASE,
)


def is_precious(material: Material) -> bool:
    """True for an absolute, and for an oil that costs as much as one."""
    return material.kind == "natural" and bool(_PRECIOUS.search(material.entry or material.name))
