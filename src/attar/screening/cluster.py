"""Running a job's chunks on a Dask cluster, with their results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from functools import partial
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.comm import CommClosedError

from attar.support.errors import AttarError
from attar.support.progress import log

In = TypeVar("In")
Out = TypeVar("Out")

_AHEAD = 3  # chunks for each thread of the cluster
_PATIENCE = 5  # seconds for the scheduler to answer


def _connected(address: str) -> Client:
    try:
        return Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise AttarError(
            f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, and give "
            "its address as tcp://HOST:PORT."
        ) from None


def on_cluster(
    work: Callable[[In], Out], chunks: Iterable[In], address: str
) -> Generator[Out, None, None]:
    """`map(work, chunks)` on the scheduler's workers. Dask redoes what a lost worker held."""
    with _connected(address) as client:
        if not client.nthreads():
            log.info("The scheduler has no workers yet; waiting for one.")
        running: deque[Any] = deque()
        try:
            for chunk in chunks:
                # Bound to the function, a chunk is one opaque value, not cells for Dask to search.
                running.append(client.submit(partial(work, chunk), pure=False))
                # Workers come and go, so the cluster's size is asked for each time.
                while len(running) > _AHEAD * sum(client.nthreads().values()):
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except KilledWorker:
            raise AttarError("Several workers died on one chunk; see their logs.") from None
        except (CancelledError, CommClosedError):
            raise AttarError(f"The scheduler at {address!r} was lost.") from None
