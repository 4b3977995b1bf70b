"""Grade on every save."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import watchfiles

from bpekata.app.hints import Hint, next_hints
from bpekata.app.practice import CheckResult, check_all
from bpekata.app.session import Session
from bpekata.background import in_background
from bpekata.grading.grader import warm_up
from bpekata.grading.verdict import Verdict
from bpekata.runner.runner import Cancelled
from bpekata.store.workspace import python_files


class Watch:
    """Iterate over it for a result after each save, and for each message that was posted.

    Any thread may post to it or stop it. A newer save cancels the grading that is under way.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        # A message, the names of some saved files (none to grade again), or None to stop.
        self._events: SimpleQueue[str | set[str] | None] = SimpleQueue()
        self.grade_again()

    def post(self, message: str) -> None:
        self._events.put(message)

    def grade_again(self) -> None:
        self._interrupt(set())

    def stop(self) -> None:
        self._interrupt(None)

    def next_hints(self, verdict: Verdict) -> list[Hint]:
        """Return the next hint, or nothing if a save comes while the bug is being located."""
        try:
            return next_hints(self._session, verdict)
        except Cancelled:
            return []

    def __iter__(self) -> Iterator[CheckResult | str]:
        saved: set[str] = set()
        is_stale = retime = False
        with saves_in(self._session.workspace.answers, self._interrupt):
            while (event := self._next_event()) is not None:
                self._session.runner.cancelled.clear()
                if isinstance(event, set):
                    saved, is_stale, retime = event or saved, True, not event
                if is_stale and self._events.empty():
                    with suppress(Cancelled):
                        yield check_all(self._session, saved, retime)
                        is_stale = False
                        warm_up(self._session.runner)
                if isinstance(event, str):
                    yield event

    def _interrupt(self, event: set[str] | None) -> None:
        self._session.runner.cancelled.set()
        self._events.put(event)

    def _next_event(self) -> str | set[str] | None:
        while True:
            with suppress(Empty):  # On Windows, Ctrl-C cannot interrupt a wait with no timeout.
                return self._events.get(timeout=1)


@contextmanager
def saves_in(folder: Path, on_save: Callable[[set[str]], object]) -> Iterator[None]:
    """Call `on_save`, from another thread, with the names of Python files whose content changes.

    This watches the folder and not the files, because many editors save by renaming a new file.
    """
    known = _contents(folder)

    def watch(stop: threading.Event, polling: bool | None) -> None:
        nonlocal known
        # The timeout catches a save that came before the watching began, or a replaced folder.
        for _ in watchfiles.watch(
            folder,
            watch_filter=None,
            step=15,
            stop_event=stop,
            rust_timeout=1000,
            yield_on_timeout=True,
            force_polling=polling,
        ):
            before, known = known, _contents(folder)
            if changed := {name for name, _ in before.items() ^ known.items()}:
                on_save(changed)

    def watch_or_poll(stop: threading.Event) -> None:
        try:
            watch(stop, polling=None)
        except (OSError, RuntimeError):  # The system's limit on watched files has been reached.
            watch(stop, polling=True)

    with in_background(watch_or_poll):
        yield


def _contents(folder: Path) -> dict[str, bytes]:
    contents = {}
    for file in python_files(folder):
        with suppress(OSError):  # An editor may be in the middle of saving it.
            contents[str(file.relative_to(folder))] = file.read_bytes()
    return contents
