import os
import random
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import attar
from attar.notebook import schema

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, modes and limits")

# Saves pairs of versions, each pair in one transaction, and reports a pair once it is stored.
WRITER = """
import sys, attar
book = attar.Notebook()
recipe = attar.Recipe([attar.Portion(attar.Material("own:x", "x"), attar.Bottle("x"), 1)])
print("ready", flush=True)
for _ in range(int(sys.argv[1])):
    with book.together():
        numbers = [book.formulas.save("Trial", recipe, "x" * 9000).number for _ in "ab"]
    print(numbers[1], flush=True)
"""


def writer(pairs, before=""):
    command = [sys.executable, "-B", "-c", before + WRITER, str(pairs)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def numbers():
    formulas = attar.Notebook().formulas
    return sorted(x.number for x in formulas.history("Trial")) if formulas.has("Trial") else []


def assert_whole(reported):
    last, stored = max(map(int, reported.split()), default=0), numbers()
    assert stored == list(range(1, len(stored) + 1))
    assert len(stored) % 2 == 0
    assert len(stored) >= last


@POSIX
def test_only_its_owner_can_read_it(filled):
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (filled.path, filled.path.parent)]
    assert modes == [0o600, 0o700]
    assert list(filled.path.parent.iterdir()) == [filled.path]


@POSIX
def test_a_kill_at_any_moment_loses_nothing_saved(book):
    pauses = random.Random(0)
    for turn in range(8):  # the first kills come while the notebook is being made
        with writer(10_000) as process:
            assert process.stdout.readline() == "ready\n"
            reported = process.stdout.readline() if turn > 2 else ""
            time.sleep(pauses.uniform(0, 0.02))
            process.kill()
            assert_whole(reported + process.stdout.read())
    assert numbers()


@POSIX
def test_a_kill_with_half_a_change_in_the_file_is_rolled_back(filled):
    before = filled.export_json()
    script = (
        "import os, attar\nbook = attar.Notebook()\nrecipe = book.formulas.get('Rose').recipe\n"
        "with book.together() as connection:\n"
        "    connection.execute('PRAGMA cache_size = 1')\n"
        "    for _ in range(20): book.formulas.save('Rose', recipe, 'x' * 9000)\n"
        "    os.kill(os.getpid(), 9)"
    )
    size = filled.path.stat().st_size
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert filled.path.stat().st_size > size
    assert attar.Notebook().export_json() == before


@POSIX
@pytest.mark.parametrize("room", [1000, 300_000])
def test_a_full_disk_is_an_error_and_loses_nothing(book, rose, room):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    out, err = writer(1000, limit).communicate()
    assert "Nothing in it was changed" in err
    assert_whole(out.removeprefix("ready"))
    assert len(numbers()) == 2 * len(out.split()[1:])
    assert book.formulas.save("Later", rose).number == 1


def test_programs_and_threads_writing_at_once_all_land(book, rose):
    processes = [writer(10), writer(10)]
    for process in processes:
        process.stdout.readline()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: book.formulas.save("Trial", rose), range(12)))
    assert [process.communicate()[1] for process in processes] == ["", ""]
    assert numbers() == list(range(1, 53))


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def overwrite(path, offset, data):
    with path.open("r+b") as stream:
        stream.seek(offset)
        stream.write(data)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 99"), "newer attar"),
        (lambda path: execute(path, "PRAGMA application_id = 0"), "not a notebook"),
        (lambda path: path.write_text("my formulas\n" * 50), "damaged"),
        (lambda path: path.write_text("x"), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: overwrite(path, path.stat().st_size - 4096, b"\xff" * 4096), "damaged"),
    ],
)
def test_a_newer_or_damaged_notebook_is_refused_and_left_untouched(run, filled, spoil, reason):
    spoil(filled.path)
    before = filled.path.read_bytes()
    for command in ("notebook list", "notebook save organ.csv --shelf", "blend Rose", "find rose"):
        code, _, err = run(*command.split())
        assert (code, reason in err) == (2, True)
    assert run("find", "rose", "--no-nose", "--top", 1)[0] == 0
    assert filled.path.read_bytes() == before
    assert list(filled.path.parent.iterdir()) == [filled.path]


def test_damage_inside_a_recipe_is_never_read_as_another_recipe(filled):
    ((stored,),) = execute(filled.path, "SELECT recipe FROM recipes WHERE version = 1")
    overwrite(filled.path, filled.path.read_bytes().index(stored) + 60, bytes([stored[60] ^ 1]))
    with pytest.raises(attar.NotebookError, match="damaged"):
        attar.read_recipe("Rose@1")


def test_a_migration_keeps_everything_and_a_failed_one_changes_nothing(filled, monkeypatch):
    contents, before, released = filled.export_json(), filled.path.read_bytes(), schema.MIGRATIONS
    step = ("ALTER TABLE notes ADD COLUMN mood TEXT DEFAULT 'calm'",)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, (*step, "DROP TABLE missing")))
    with pytest.raises(attar.NotebookError):
        attar.Notebook().formulas.list()
    assert filled.path.read_bytes() == before
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step))
    assert attar.Notebook().export_json() == contents
    assert execute(filled.path, "SELECT mood FROM notes") == [("calm",)]
    assert execute(filled.path, "PRAGMA user_version") == [(len(released) + 1,)]
