"""Running a job's chunks on a Dask cluster, with their results in order."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from functools import partial

from distributed import Client, KilledWorker
from distributed.comm import CommClosedError

from attar.screening.workers import In, Out, results_in_order
from attar.support.errors import AttarError
from attar.support.progress import log

_TIMEOUT_SECONDS = 5  # for the scheduler to answer


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise AttarError(
            f"No Dask scheduler answers at {address!r}. Start one with `dask scheduler`, and give "
            "its address as tcp://HOST:PORT."
        ) from None


def on_cluster(
    work: Callable[[In], Out], chunks: Iterable[In], address: str
) -> Generator[Out, None, None]:
    """`map(work, chunks)` on the scheduler's workers. Dask redoes what a lost worker held."""
    with _connect(address) as client:
        if not client.nthreads():
            log.info("The scheduler has no workers yet; waiting for one.")
        # Bound to the function, a chunk is one opaque value, not cells for Dask to search.
        futures = (client.submit(partial(work, chunk), pure=False) for chunk in chunks)
        try:
            # Workers come and go, so the cluster's size is asked for each time.
            yield from results_in_order(futures, lambda: sum(client.nthreads().values()))
        except KilledWorker:
            raise AttarError("Several workers died on one chunk; see their logs.") from None
        except (CancelledError, CommClosedError):
            raise AttarError(f"The scheduler at {address!r} was lost.") from None
