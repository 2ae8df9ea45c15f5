"""`attar.rack`, `attar.levels`, `attar.drive` and `attar.play`: for olfactory displays."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attar.api.parsing import parse
from attar.api.shelves import AnyShelf, prepare
from attar.devices.levels import Frame, frame_for, silence
from attar.devices.rack import Rack, rack_of
from attar.devices.script import in_time, means_silence, read_script
from attar.domain.brief import Brief
from attar.domain.remark import warning
from attar.domain.valves import MAX_CHANNELS, Valves
from attar.support.errors import AttarError

if TYPE_CHECKING:
    from attar.devices.plan import RackPlan

__all__ = ["MAX_CHANNELS", "MAX_SCENES", "drive", "levels", "load_rack", "play", "rack"]

MAX_SCENES = 500

Reader = Callable[[str], Brief]
AnyRack = Rack | AnyShelf

_read: Reader = partial(parse, strict=False)


def _text_of(source: Path | str) -> str:
    from attar.tables.source import read_text

    return read_text(Path(source))


def _words(brief: Brief) -> str:
    return ", ".join(brief.lead)


def rack(
    scenes: Path | str | Iterable[str | Brief] | None = None,
    shelf: AnyShelf = None,
    *,
    channels: int,
    read: Reader = _read,
    **valves: Any,
) -> "RackPlan":
    """The best odorants, and dilutions, for a display: `rack(["coffee", "a wood"], channels=4)`.

    `scenes` are briefs, or a file with one a line; None plans for smells in general. `shelf` is
    what to choose from, as for `prepare`. `read` turns a text into a brief, in place of `parse`.
    `valves` are the fields of `Valves`.
    """
    from attar.devices.planning import Wanted, plan_rack

    checked = Valves(**valves)
    listed = _text_of(scenes).splitlines() if isinstance(scenes, Path | str) else scenes or ()
    given = [x for x in listed if isinstance(x, Brief) or (x.strip() and x.strip()[0] != "#")]
    if scenes is not None and not 1 <= len(given) <= MAX_SCENES:
        raise AttarError(f"A rack is planned for 1 to {MAX_SCENES} scenes, not {len(given):,}.")
    briefs = [
        Wanted(_words(x), x) if isinstance(x, Brief) else Wanted(x.strip(), read(x)) for x in given
    ]
    return plan_rack(briefs, channels, prepare(shelf), checked)


def load_rack(rack: AnyRack) -> Rack:
    """Make a rack ready once, for many briefs: `load_rack("rack.csv")`.

    `rack` is an inventory with a `channel` column, in any form that `prepare` takes.
    """
    return rack if isinstance(rack, Rack) else rack_of(prepare(rack))


def _frame(wanted: str | Brief, rack: Rack, read: Reader, valves: Valves) -> Frame:
    if isinstance(wanted, Brief):
        return frame_for(_words(wanted), wanted, rack, valves)
    if means_silence(text := wanted.strip()):
        return silence(rack, text)
    try:
        brief = read(text)
    except AttarError as error:  # one bad line must not leave the last smell running
        return silence(rack, text[:200], (warning("not_understood", f"Silent: {error}"),))
    return frame_for(text, brief, rack, valves)


def levels(wanted: str | Brief, rack: AnyRack, *, read: Reader = _read, **valves: Any) -> Frame:
    """Each channel's level for one brief: `levels("faint coffee", rack).levels`.

    `rack` is whatever `load_rack` takes. `read` turns a text into a brief, in place of `parse`.
    `valves` are the fields of `Valves`. A smell that cannot be read or made gives silence.
    """
    return _frame(wanted, load_rack(rack), read, Valves(**valves))


def drive(
    briefs: Iterable[str | Brief], rack: AnyRack, *, read: Reader = _read, **valves: Any
) -> Iterator[Frame]:
    """A frame for each of `briefs`, as it comes: `for frame in drive(sys.stdin, "rack.csv")`.

    The other parameters are those of `levels`.
    """
    loaded, checked = load_rack(rack), Valves(**valves)
    stream = [briefs] if isinstance(briefs, str) else briefs
    return (_frame(wanted, loaded, read, checked) for wanted in stream)


def play(
    script: Path | str, rack: AnyRack, *, wait: bool = True, read: Reader = _read, **valves: Any
) -> Iterator[Frame]:
    """The frames of a timed script: `play("0:00 coffee\\n0:30 silence", rack)`.

    `script` is a file's `Path`, or its text. Each frame comes at its time, or at once if `wait` is
    false, and the last is silent. The other parameters are those of `levels`.
    """
    cues = read_script(_text_of(script) if isinstance(script, Path) else script)
    texts = list(dict.fromkeys(cue.text for cue in cues))
    frame_of = dict(zip(texts, drive(texts, rack, read=read, **valves), strict=True))
    frames = [replace(frame_of[text], at_seconds=seconds) for seconds, text in cues]
    return in_time(frames) if wait else iter(frames)
