"""Hear of saves in kata/, however an editor makes them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import watchfiles


@contextmanager
def noticed(folder: Path, on_save: Callable[[set[str]], object]) -> Iterator[None]:
    """Call `on_save`, from another thread, with the names of Python files whose content changes.

    The folder is watched, and not the files, because many editors save by renaming a new one.
    """
    over, known = threading.Event(), _contents(folder)

    def watch(polling: bool | None) -> None:
        nonlocal known
        # The timeout covers a save that came before the watching began, and a replaced folder.
        for _ in watchfiles.watch(
            folder,
            watch_filter=None,
            step=15,
            stop_event=over,
            rust_timeout=1000,
            yield_on_timeout=True,
            force_polling=polling,
            recursive=False,
        ):
            before, known = known, _contents(folder)
            if changed := {name for name, _ in before.items() ^ known.items()}:
                on_save(changed)

    def watch_somehow() -> None:
        try:
            watch(polling=None)
        except (OSError, RuntimeError):  # The system has no watches left.
            watch(polling=True)

    watcher = threading.Thread(target=watch_somehow, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        over.set()
        watcher.join()


def _contents(folder: Path) -> dict[str, bytes]:
    contents = {}
    for file in folder.glob("[!.]*.py"):
        with suppress(OSError):  # It may be half-way through a save.
            contents[file.name] = file.read_bytes()
    return contents
