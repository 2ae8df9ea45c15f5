"""For front ends: what reading briefs in bulk needs beside `attar.parse`."""

from attar.language.parser import check_length

__all__ = ["check_length"]
