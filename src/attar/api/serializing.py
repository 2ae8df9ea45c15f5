"""For front ends: any result as plain JSON values."""

from attar.support.schema import to_json

__all__ = ["to_json"]
