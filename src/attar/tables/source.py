"""A file's bytes and text, from a path or an upload, gzipped or not."""

import gzip
import io
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from attar.support.errors import AttarError

MAX_BYTES = 100_000_000
MAX_LINE_CHARACTERS = 1_000_000

# What spreadsheets and editors save text as.
_ENCODINGS = [
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "iso-8859-1",
    "iso-8859-4", "cp874", "cp932", "cp949", "gb18030", "big5",
    *(f"cp{page}" for page in range(1250, 1259)),
]  # fmt: skip
_READ_AS = {None: "utf-8", "ascii": "utf-8", "ISO-8859-1": "Windows-1252"}
_HEAD_BYTES = 4 << 20


@dataclass(frozen=True)
class Upload:
    """A file's bytes, the name that tells its format, and any `tab` of a workbook to read."""

    name: str
    data: bytes
    tab: str = ""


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
        try:
            if max_bytes is not None:
                stream.seek(max_bytes)
                if stream.read(1):
                    raise too_large(source.name, max_bytes)
                stream.seek(0)
            yield stream
        except UnicodeError:
            raise AttarError(
                f"{source.name} is not a table that attar reads, or mixes text encodings. "
                "Save it as UTF-8 CSV or XLSX."
            ) from None
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise AttarError(
                f"{source.name} is damaged or cut short: it cannot be unpacked."
            ) from None


def peek(stream: IO[bytes], size: int) -> bytes:
    """The first bytes of a stream, which is left at its start."""
    head = stream.read(size)
    stream.seek(0)
    return head


def as_text(stream: IO[bytes]) -> io.TextIOWrapper:
    """The stream as text, whatever its encoding and line ends."""
    import chardet

    head = peek(stream, _HEAD_BYTES + 1)
    encoding = chardet.detect(head, max_bytes=_HEAD_BYTES, include_encodings=_ENCODINGS)["encoding"]
    return io.TextIOWrapper(stream, _READ_AS.get(encoding, encoding))


def read_text(path: Path) -> str:
    """The whole of a text file, whatever its encoding and line ends."""
    with opened(path, MAX_BYTES) as stream:
        return as_text(stream).read()


def lines_of(text: IO[str], name: str) -> Iterator[str]:
    """The lines from the start of the text; an endless one is refused rather than held."""
    text.seek(0)
    while line := text.readline(MAX_LINE_CHARACTERS):
        if len(line) == MAX_LINE_CHARACTERS:
            raise AttarError(f"{name} has a line of {MAX_LINE_CHARACTERS:,} characters or more.")
        if "\0" in line:
            raise AttarError(f"{name} is not a table that attar reads: it holds a NUL character.")
        yield line
