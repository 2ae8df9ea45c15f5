"""Running a job's chunks on this machine's cores, with their results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

from attar.support.errors import AttarError

In = TypeVar("In")
Out = TypeVar("Out")

_FEW_CHUNKS = 3  # are done sooner than workers would start
_AHEAD = 3  # chunks for each worker that may be unfinished at once


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows waits on no more processes than that


def results_in_order(futures: Iterable[Future[Out]], workers: Callable[[], int]) -> Iterator[Out]:
    """The results of futures that are made on demand, only a few ahead of each of the `workers`."""
    running: deque[Future[Out]] = deque()
    for future in futures:
        running.append(future)
        while len(running) > _AHEAD * workers():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _start_worker() -> None:
    """Make a worker end quietly at Ctrl-C, and with its parent, which if killed cannot stop it."""

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=end_with_parent, daemon=True).start()


def _call(function: Callable[..., Out], *arguments: object, interruptible: bool) -> Out:
    """Call a function with Ctrl-C let through, or else held back until later.

    Workers start with it held back, and let it through only while they compute. One that ended as
    it imported would print a traceback, and one that ended halfway through a reply would hang us.
    """
    if not hasattr(signal, "pthread_sigmask"):
        return function(*arguments)
    how = signal.SIG_UNBLOCK if interruptible else signal.SIG_BLOCK
    before = signal.pthread_sigmask(how, [signal.SIGINT])
    try:
        return function(*arguments)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def on_cores(
    work: Callable[[In], Out], chunks: Iterable[In], workers: int
) -> Generator[Out, None, None]:
    """`map(work, chunks)` in up to `workers` processes, reading only a little ahead."""
    chunks = iter(chunks)
    first = list(islice(chunks, _FEW_CHUNKS + 1))
    if workers == 1 or len(first) <= _FEW_CHUNKS:
        yield from map(work, chain(first, chunks))
        return
    # The process that tidies up a killed pool's locks takes these options, and need not say so.
    sys.warnoptions.append("ignore:resource_tracker")
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    sys.warnoptions.pop()
    try:
        submit = partial(pool.submit, partial(_call, work, interruptible=True))
        futures = (_call(submit, chunk, interruptible=False) for chunk in chain(first, chunks))
        yield from results_in_order(futures, lambda: workers)
    except BrokenExecutor:
        raise AttarError(
            "A worker was killed, perhaps for want of memory. Try again with fewer --workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
