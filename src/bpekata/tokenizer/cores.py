"""Share work between the machine's cores.

Threads are enough, because NumPy releases the GIL. Processes would take too long to start.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK = 5_000_000  # characters in one item of work
IDS_PER_BATCH = 1 << 15  # in one list of results. So many stay in the processor's cache.
_THREADS = min(os.cpu_count() or 1, 4)  # More would only wait for the GIL, and hold more blocks.


def even_block(length: int) -> int:
    """Return a size of block that gives each thread an equal share of a text."""
    rounds = max(math.ceil(length / (BLOCK * _THREADS)), 1)
    return max(length // (rounds * _THREADS) + 1, BLOCK // 10)


def batches(chunks: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Group chunks into items of work, of about BLOCK bytes."""
    batch, size = list[bytes](), 0
    for chunk in chunks:
        batch.append(chunk)
        if (size := size + len(chunk)) >= BLOCK:
            yield batch
            batch, size = [], 0
    yield batch


def map_in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Yield each item's result, in order, reading only a few items ahead."""
    rest = iter(items)
    if len(first := list(islice(rest, 2))) < 2:
        yield from map(function, first)
        return
    waiting: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for item in chain(first, rest):
            waiting.append(pool.submit(function, item))
            if len(waiting) > _THREADS:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
