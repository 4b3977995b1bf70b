"""Run a loop in another thread, for as long as a block lasts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def in_background(loop: Callable[[threading.Event], object]) -> Iterator[None]:
    """Start `loop(stop)` in a thread. Leaving the block sets `stop`, and waits for it to return."""
    stop = threading.Event()
    thread = threading.Thread(target=loop, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
