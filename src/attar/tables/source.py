"""Getting at a file's bytes and text, from a path or an upload, gzipped or not."""

import gzip
import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from attar.support.errors import AttarError

MAX_LINE_CHARACTERS = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_HEAD_BYTES = 4 << 20


@dataclass(frozen=True)
class Upload:
    """A file's bytes, with the name that tells its format."""

    name: str
    data: bytes


def too_large(name: str, limit: int) -> AttarError:
    """The error for a file past a limit on its unpacked size."""
    return AttarError(f"{name} is larger than {limit / 1e6:g} MB unpacked. Split it into parts.")


@contextmanager
def opened(source: Path | Upload, max_bytes: int | None) -> Iterator[IO[bytes]]:
    """The unpacked bytes, as a stream that can be rewound."""
    with ExitStack() as stack:
        stream: IO[bytes]
        if isinstance(source, Upload):
            stream = io.BytesIO(source.data)
        else:
            try:
                stream = stack.enter_context(source.open("rb"))
            except OSError as error:
                raise AttarError(f"Cannot read {source}: {error.strerror}.") from None
        if not stream.seekable():
            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
            stream.seek(0)
        if peek(stream, 2) == b"\x1f\x8b":
            stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream, mode="rb")))
        if max_bytes is not None:
            stream.seek(max_bytes)
            if stream.read(1):
                raise too_large(source.name, max_bytes)
            stream.seek(0)
        yield stream


def peek(stream: IO[bytes], size: int) -> bytes:
    """The first bytes of a stream, which is left at its start."""
    head = stream.read(size)
    stream.seek(0)
    return head


def as_text(stream: IO[bytes], name: str) -> IO[str]:
    """The stream as text, whatever its line ends."""
    from charset_normalizer import from_bytes

    head = peek(stream, _HEAD_BYTES)
    if len(head) == _HEAD_BYTES:
        head = head.rstrip(bytes(range(128, 256)))  # the cut may fall inside a character
    # Names and SMILES look like noise to its statistics, so our order of encodings decides.
    matches = from_bytes(head, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise AttarError(f"{name} is not a table that attar reads. Save it as UTF-8 CSV or XLSX.")
    return io.TextIOWrapper(stream, "utf_8_sig" if match.encoding == "utf_8" else match.encoding)


def lines_of(text: IO[str], name: str) -> Iterator[str]:
    """The lines from the start of the text; an endless one is refused rather than held."""
    text.seek(0)
    while line := text.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise AttarError(f"{name} has a line of {MAX_LINE_CHARACTERS:,} characters or more.")
        yield line
