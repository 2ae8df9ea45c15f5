"""Times statements of the library. It runs as a script, so that it can time an earlier attar.

Standard input has JSON: `setup`, a `statement` for each name, and the `briefs` that they take in
turn as `brief`. Standard output gets the mean CPU milliseconds of each.
"""

import json
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

_ENOUGH_SECONDS = 2.0


def mean_ms(
    call: Callable[[str], object], briefs: Sequence[str], clock: Callable[[], float]
) -> float:
    """The mean CPU time of a call on the later briefs, after the earlier ones have warmed it up."""
    for some in (briefs[: len(briefs) // 2], briefs[len(briefs) // 2 :]):
        start, calls = clock(), 0
        while calls < len(some) and clock() - start < _ENOUGH_SECONDS:
            call(some[calls])
            calls += 1
    return round(1e3 * (clock() - start) / calls, 2)


def main() -> None:
    import attar

    asked = json.load(sys.stdin)
    names: dict[str, Any] = {"attar": attar, "json": json, "briefs": asked["briefs"]}
    exec(asked["setup"], names)

    def call(code: Any, brief: str) -> None:
        exec(code, names | {"brief": brief})

    codes = {name: compile(text, name, "exec") for name, text in asked["statements"].items()}
    calls = {name: partial(call, code) for name, code in codes.items()}
    times = {
        name: mean_ms(each, asked["briefs"], time.process_time) for name, each in calls.items()
    }
    json.dump(times, sys.stdout)


if __name__ == "__main__":
    main()
