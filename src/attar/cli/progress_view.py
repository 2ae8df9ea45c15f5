"""Showing the library's progress on standard error: lines for stages, and bars in a terminal."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from attar.cli.output import notice, printable

if TYPE_CHECKING:
    from rich.progress import Progress


class _ProgressHandler(logging.Handler):
    """Draws a bar for the outermost loop that is running."""

    _bar: "Progress | None" = None

    def emit(self, record: logging.LogRecord) -> None:
        if not (step := getattr(record, "step", None)):
            notice(record.getMessage())
            return
        description, done, total = step
        if self._bar is None and done == 0:
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True)
            self._bar.add_task(escape(printable(description)), total=total, loop=description)
            self._bar.start()
        if self._bar and self._bar.tasks[0].fields["loop"] == description:
            if done is None:
                self.close()
            else:
                self._bar.update(self._bar.task_ids[0], completed=done)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show what the library logs during this block."""
    logger, handler = logging.getLogger("attar"), _ProgressHandler()
    level = logger.level
    logger.setLevel(logging.DEBUG if sys.stderr.isatty() else logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        handler.close()
        logger.removeHandler(handler)
        logger.setLevel(level)
