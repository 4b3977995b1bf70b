"""Read single keys, without waiting for Enter."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.input import create_input

from bpekata.background import in_background


@contextmanager
def keys_pressed(on_key: Callable[[str], object]) -> Iterator[None]:
    """Call `on_key`, from another thread, with each key. Ctrl-C is a key too."""
    if not (sys.stdin and sys.stdin.isatty()):
        threading.Thread(target=_read_pipe, args=[on_key], daemon=True).start()
        yield
        return
    keyboard = create_input()

    def read(stop: threading.Event) -> None:
        while not stop.wait(0.03):
            for press in keyboard.read_keys():
                on_key(press.data)

    with keyboard.raw_mode(), in_background(read):
        yield


def _read_pipe(on_key: Callable[[str], object]) -> None:
    with suppress(OSError):
        while key := os.read(0, 1):
            on_key(key.decode("latin-1"))
