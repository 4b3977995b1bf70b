"""Share work between the machine's cores, once there is enough of it to pay for starting them."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK = 2_000_000  # characters in one item of work
_FEWEST_ITEMS = 3
_MOST_WORKERS = 8


def spread(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield each item's result, in order, reading only a few items ahead."""
    rest = iter(items)
    first = list(islice(rest, _FEWEST_ITEMS))
    if len(first) < _FEWEST_ITEMS:
        yield from map(function, first)
        return

    # loky always spawns, as macOS and Windows do, but never runs the caller's script again.
    import loky

    workers = min(loky.cpu_count(), _MOST_WORKERS)
    if workers == 1:
        yield from map(function, chain(first, rest))
        return
    pool = loky.ProcessPoolExecutor(
        workers, timeout=30, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    waiting: deque[Future[Result]] = deque()
    try:
        for item in chain(first, rest):
            waiting.append(pool.submit(function, item))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
        pool.shutdown(wait=bool(waiting))
