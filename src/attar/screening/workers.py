"""Running a job's chunks on this machine's cores, with their results in order.

Each worker has a pipe of its own, so that either end sees at once when the other is killed.
The standard pools share one queue, and then leave workers behind or wait for ever.
"""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from attar.support.errors import AttarError

In = TypeVar("In")
Out = TypeVar("Out")

_FEW_CHUNKS = 3  # are done sooner than workers would start
_AHEAD = 3  # results for each worker that may wait for a slower one


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows waits on no more pipes than that


def _serve(work: Callable[[In], Out], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            chunk = pipe.recv()
            result: Out | Exception
            try:
                result = work(chunk)
            except Exception as error:
                result = error
            pipe.send(result)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in this block is deaf to Ctrl-C, even while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # its own start would let interrupts through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _started(work: Callable[[In], Out], count: int) -> Iterator[list[Any]]:
    context = get_context("spawn")
    pipes: list[Any] = []
    processes: list[BaseProcess] = []
    try:
        with _interrupts_held():
            for _ in range(count):
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(work, theirs), daemon=True)
                process.start()
                theirs.close()
                pipes.append(ours)
                processes.append(process)
        yield pipes
    finally:
        for started, pipe in zip(processes, pipes, strict=True):
            started.terminate()
            started.join()
            pipe.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise AttarError(
            "A worker was killed, perhaps for want of memory. Try again with fewer --workers."
        ) from None


def _shared_out(chunks: Iterator[In], idle: list[Any]) -> Iterator[Any]:
    window = _AHEAD * len(idle)
    busy: dict[Any, int] = {}
    done: dict[int, Any] = {}
    sent = given = 0
    waiting = list(islice(chunks, 1))
    while waiting or given < sent:
        while waiting and idle and sent - given < window:
            with _explained():
                idle[-1].send(waiting[0])
            busy[idle.pop()] = sent
            sent, waiting = sent + 1, list(islice(chunks, 1))
        if given in done:
            result, given = done.pop(given), given + 1
            if isinstance(result, Exception):
                raise result
            yield result
        else:
            ready: Any = wait(list(busy))[0]
            with _explained():
                done[busy.pop(ready)] = ready.recv()
            idle.append(ready)


def on_cores(
    work: Callable[[In], Out], chunks: Iterable[In], workers: int
) -> Generator[Out, None, None]:
    """`map(work, chunks)` in up to `workers` processes, reading only a little ahead."""
    chunks = iter(chunks)
    first = list(islice(chunks, max(workers, _FEW_CHUNKS + 1)))
    if workers == 1 or len(first) <= _FEW_CHUNKS:
        yield from map(work, chain(first, chunks))
        return
    with _started(work, min(workers, len(first))) as pipes:
        yield from _shared_out(chain(first, chunks), list(pipes))
