"""Writing a front end's output files safely."""

from attar.support.files import atomic_write, check_writable, refuse_overwriting_inputs

__all__ = ["atomic_write", "check_writable", "refuse_overwriting_inputs"]
