"""Writing a front end's output safely."""

from attar.support.files import atomic_write, check_writable, refuse_overwriting_inputs
from attar.support.terminal import printable

__all__ = ["atomic_write", "check_writable", "printable", "refuse_overwriting_inputs"]
