"""Where attar keeps things, and how it writes them."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from attar.support.errors import AttarError

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def cache_dir() -> Path:
    """The folder for everything that attar can compute or download again."""
    if chosen := os.environ.get("ATTAR_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("attar")


def notebook_path(home: Path | str | None = None) -> Path:
    """The notebook's file: in `home`, or in `ATTAR_HOME`, or in the user's data folder."""
    if not (home := home or os.environ.get("ATTAR_HOME")):
        from platformdirs import user_data_path

        home = user_data_path("attar")
    return Path(home).expanduser().absolute() / "notebook.sqlite"


def _beside(path: Path, tag: str) -> Path:
    # The suffix is kept, since libraries choose a file's format by it.
    return path.with_name(f".{path.stem}.{tag}-{os.urandom(4).hex()}{path.suffix}")


def check_writable(path: Path) -> None:
    """Refuse a path at which no file can be made."""
    if path.is_dir():
        raise AttarError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise AttarError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise AttarError(f"Cannot write {path}: its folder is read-only.")


def refuse_overwriting_inputs(output: Path | None, *inputs: Path | None) -> None:
    """Refuse to write over a file that the command reads."""
    for path in inputs:
        if output and path and output.exists() and path.exists() and output.samefile(path):
            raise AttarError(f"{output} is one of this command's inputs; write to another file.")


@contextmanager
def naming_faults(path: Path, scratch: Path) -> Iterator[None]:
    """Turn a full disk, or a refusal to write `scratch`, into an error that names `path`."""
    try:
        yield
    except OSError as error:
        if error.errno not in _CANNOT_WRITE and not str(error.filename).startswith(str(scratch)):
            raise
        raise AttarError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block ends well."""
    check_writable(path)
    scratch = _beside(path, "part")
    try:
        with naming_faults(path, scratch):
            yield scratch
            scratch.replace(path)
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield a scratch folder that replaces the folder `path` only if the block ends well."""
    path = path.resolve()
    scratch, old = _beside(path, "part"), _beside(path, "old")
    try:
        with naming_faults(path, scratch.parent):
            scratch.mkdir(parents=True)
            yield scratch
            if path.exists():
                path.rename(old)
            scratch.rename(path)
    finally:
        if old.exists() and not path.exists():
            old.rename(path)
        shutil.rmtree(scratch, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
