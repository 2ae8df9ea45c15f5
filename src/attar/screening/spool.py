"""The unfinished output of a run, which the next run takes up where it stopped."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from attar.screening.job import Part
from attar.screening.tally import Tally
from attar.support.errors import AttarError
from attar.support.files import naming_faults
from attar.support.progress import log
from attar.support.schema import from_json, to_json


class Spool:
    """Parts end to end in one file, and a journal of the input that each one came from.

    A part is reused only if its input's digest and its own checksum both hold, so neither an
    edited input nor a torn write can reach the output.
    """

    def __init__(self, path: Path, file: IO[bytes], journal: sqlite3.Connection) -> None:
        self.path, self._file, self._journal = path, file, journal
        self.parts = 0

    def recall(self, digest: str) -> Part | None:
        """The next part, if an earlier run made it from input with this digest."""
        query = "SELECT size, checksum, facts FROM parts WHERE number = ? AND digest = ?"
        if not (entry := self._journal.execute(query, (self.parts, digest)).fetchone()):
            return None
        size, checksum, tally = entry
        start = self._file.tell()
        if zlib.crc32(payload := self._file.read(size)) != checksum:
            self._file.seek(start)
            return None
        self.parts += 1
        return Part(payload, from_json(Tally, json.loads(tally)))

    def add(self, digest: str, part: Part) -> None:
        """Write the next part."""
        self._file.write(part.payload)
        self._file.flush()
        tally = json.dumps(to_json(part.tally))
        entry = self.parts, digest, len(part.payload), zlib.crc32(part.payload), tally
        self._journal.execute("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?)", entry)
        self.parts += 1

    def close(self) -> None:
        """End the file here: an earlier run's may have been longer."""
        self._file.truncate()
        self._file.close()


def _open_journal(path: Path) -> sqlite3.Connection:
    journal = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        # The lock is held until the process ends, however it ends.
        journal.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; BEGIN EXCLUSIVE;"
            "CREATE TABLE IF NOT EXISTS parts (number INTEGER PRIMARY KEY, digest, size, checksum,"
            " facts); SELECT count(facts) FROM parts; COMMIT"
        )
    except sqlite3.Error:
        journal.close()
        raise
    return journal


def _lock_journal(folder: Path, output: Path) -> sqlite3.Connection:
    try:
        folder.mkdir(exist_ok=True)
        return _open_journal(folder / "journal")
    except OSError as error:
        raise AttarError(f"Cannot write {output}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        if not busy and not (folder / "rows").exists():
            shutil.rmtree(folder, ignore_errors=True)
        raise AttarError(
            f"Cannot write {output}: {'another run is writing it' if busy else error}."
        ) from None
    except sqlite3.DatabaseError:
        (folder / "journal").unlink()  # damaged: the run starts again
        return _open_journal(folder / "journal")


def _open_rows(folder: Path) -> IO[bytes]:
    (folder / "rows").touch()
    return (folder / "rows").open("r+b")


@contextmanager
def spool_for(output: Path) -> Iterator[Spool]:
    """The spool beside `output`. It stays if the block fails with more than a little work done."""
    folder = output.with_name(f".{output.name}.unfinished")
    journal = _lock_journal(folder, output)
    worth_keeping = False
    try:
        with closing(journal), naming_faults(output, folder), _open_rows(folder) as file:
            try:
                yield Spool(folder / "rows", file, journal)
            except BaseException:
                # The header is a part too.
                worth_keeping = journal.execute("SELECT count(*) FROM parts").fetchone()[0] > 2
                raise
    except sqlite3.OperationalError as error:
        raise AttarError(f"Cannot write {output}: {error}.") from None
    finally:
        if worth_keeping:
            log.info(f"The rows done so far are in {folder}; the same command goes on from them.")
        else:
            shutil.rmtree(folder, ignore_errors=True)
