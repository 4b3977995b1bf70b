"""The consoles that every screen is printed on."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means that graded work fails.


def console(*, stderr: bool = False) -> Console:
    """Return a console that reads no markup in strings, and is plain when piped or NO_COLOR."""
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if plain else "auto",
        force_interactive=False if plain else None,
    )


@contextmanager
def passing_status() -> Iterator[Callable[[str], None]]:
    """Give a function that shows one line of progress on a terminal. It is gone afterwards."""
    screen = console(stderr=True)

    def say(message: str) -> None:
        if screen.is_interactive:
            screen.file.write(f"\r\x1b[K{message[: screen.width - 1]}")
            screen.file.flush()

    try:
        yield say
    finally:
        say("")
