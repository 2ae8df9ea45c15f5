"""Running a job's chunks on this machine's cores, with their results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from multiprocessing import get_context, parent_process
from threading import Event, Thread, main_thread
from typing import TypeVar

from attar.support.errors import AttarError

In = TypeVar("In")
Out = TypeVar("Out")

_FEW_CHUNKS = 3  # are done sooner than workers would start
_AHEAD = 3  # chunks for each worker that may be unfinished at once
_HAS_MASKS = hasattr(signal, "pthread_sigmask")
_STOPPED = Event()  # in a worker, by Ctrl-C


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
    """Make a worker drop its chunks at Ctrl-C, and end with its parent, even a killed one.

    It lives through Ctrl-C, since a pool whose workers die as it shuts down can hang. SIGINT stays
    held back and is relayed as SIGUSR1, since RDKit swallows one that comes during a search.
    """

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    def relay_ctrl_c() -> None:
        signal.sigwait([signal.SIGINT])
        _STOPPED.set()
        signal.pthread_kill(main_thread().ident or 0, signal.SIGUSR1)

    if _HAS_MASKS:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGUSR1])
        signal.signal(signal.SIGUSR1, signal.default_int_handler)
        Thread(target=relay_ctrl_c, daemon=True).start()
    else:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _masked(how: str, name: str) -> Iterator[None]:
    """Hold a signal back or let it through, on a system that can."""
    if not _HAS_MASKS:
        yield
        return
    before = signal.pthread_sigmask(getattr(signal, how), [getattr(signal, name)])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _compute(work: Callable[[In], Out], chunk: In) -> Out:
    """Do one chunk. Only here is a worker interrupted, and never halfway through a reply."""
    with _masked("SIG_UNBLOCK", "SIGUSR1"):
        if _STOPPED.is_set():
            raise KeyboardInterrupt
        return work(chunk)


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

    def submit(chunk: In) -> Future[Out]:
        # A worker starts here. One that Ctrl-C reached as it imported would print a traceback.
        with _masked("SIG_BLOCK", "SIGINT"):
            return pool.submit(_compute, work, chunk)

    try:
        yield from results_in_order(map(submit, chain(first, chunks)), lambda: workers)
    except BrokenExecutor:
        raise AttarError(
            "A worker was killed, perhaps for want of memory. Try again with fewer --workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
