"""Streams, scripts, the commands, and the manual's serial example."""

import io
import json
import os
import re
import sys
from pathlib import Path

import pytest

import attar
from attar.cli.main import main
from attar.devices import script
from attar.devices.script import Cue, read_script

MANUAL = (Path(__file__).parents[2] / "docs/displays.md").read_text("utf-8")


def printed(capsys, *command, code=0):
    with pytest.raises(SystemExit) as stopped:
        main([*map(str, command)])
    assert stopped.value.code == code
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        "0 coffee, black\n90.5 off",
        "# a film\n\n0:00 coffee, black\r\n1:30.5\toff\n",
        'time,scene\n0,"coffee, black"\n90.5,off',
        "0s: coffee, black\n0:01:30,5 off",
        "0 ms;coffee, black\n90500ms;off",
    ],
)
def test_scripts_are_read_as_people_write_them(text):
    assert read_script(text) == [Cue(0, "coffee, black"), Cue(90.5, "off")]


def test_a_smell_is_not_taken_for_a_unit_and_a_script_ends_in_silence():
    assert read_script("2 mint\n3 smoke") == [(2, "mint"), (3, "smoke"), (13, "silence")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 rose\ncoffee", "Line 2.*no time"),
        ("5 rose\n2 mint", "Line 2.*not after"),
        ("", "no scenes"),
    ],
)
def test_a_faulty_script_is_refused_before_it_starts(text, message, rack):
    with pytest.raises(attar.AttarError, match=message):
        attar.play(text, rack)


def test_a_script_waits_for_each_time_without_drifting(rack, monkeypatch):
    clock = [100.0]
    monkeypatch.setattr(script.time, "monotonic", lambda: clock[0])
    monkeypatch.setattr(script.time, "sleep", lambda seconds: clock.append(clock.pop() + seconds))
    seen = []
    for _ in attar.play("1 coffee\n5 rose\n6 off", rack):
        seen.append(clock[0])
        clock[0] += 0.5  # the device takes a while
    assert seen == [101, 105, 106]


def test_a_stream_is_answered_before_its_next_line_is_read(rack):
    briefs = iter(["coffee", "rose"])
    assert next(attar.drive(briefs, rack)).levels["1"]
    assert list(briefs) == ["rose"]


def test_the_command_answers_every_line(rack_file, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("coffee\n\nquarterly figures\nlemon\n"))
    frames = printed(capsys, "drive", rack_file)
    assert [frame["silent"] for frame in frames] == [False, True, True, False]
    assert frames[0] == attar.levels("coffee", rack_file).to_dict()


def test_an_interruption_shuts_every_valve(rack_file, capsys, monkeypatch):
    def typed():
        yield "coffee"
        raise KeyboardInterrupt

    monkeypatch.setattr(sys, "stdin", typed())
    frames = printed(capsys, "drive", rack_file, code=130)
    assert [frame["silent"] for frame in frames] == [False, True]


def test_the_manuals_commands_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"`(\S+)`:\n\n```text\n(.*?)```", MANUAL, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    (plan,) = printed(capsys, "rack", "scenes.txt", "--channels", 6, "-o", "rack.csv", "--json")
    assert len(plan["channels"]) == 6
    frames = printed(capsys, "drive", "rack.csv", "--script", "film.txt", "--no-wait")
    assert [frame["silent"] for frame in frames] == [False, False, False, True]
    assert printed(capsys, "rack", "scenes.txt", "--channels", 2, "-o", "scenes.txt", code=2) == []


def test_the_manuals_example_feeds_a_serial_port(rack_file, monkeypatch):
    pytest.importorskip("serial")
    device, port = pytest.importorskip("pty").openpty()
    (example,) = (
        one for one in re.findall(r"```python\n(.*?)```", MANUAL, re.S) if "serial" in one
    )
    monkeypatch.setattr(sys, "argv", ["feed.py", str(rack_file), os.ttyname(port)])
    monkeypatch.setattr(sys, "stdin", io.StringIO("coffee\nlemon\n"))
    exec(example, {})
    received = b""
    while received.count(b"\n") < 3:
        received += os.read(device, 4096)
    os.close(device), os.close(port)
    duties = [[int(duty) for duty in line.split(b",")] for line in received.splitlines()]
    assert [[at for at, duty in enumerate(line) if duty] for line in duties] == [[0], [4], []]
    assert duties[0][0] == round(255 * attar.levels("coffee", rack_file).levels["1"])
