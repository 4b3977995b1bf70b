"""Tell a kata's kept attempts apart: where each came from, how it did, and what it would change."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bpekata.app.answers import kept_attempts
from bpekata.app.code_files import text_of
from bpekata.app.practice import code_digest
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata
from bpekata.errors import InputError
from bpekata.store.attempts import KeptAttempt
from bpekata.store.history import RESTORED, Event
from bpekata.text import clip_lines, diff

_SAME_MOMENT = 2  # seconds
_MAX_DIFF_LINES = 80


@dataclass(frozen=True)
class DescribedAttempt:
    attempt: KeptAttempt
    origin: str  # "" if the history does not show it
    state: str | None  # "passed" or "failing", if this very code was ever checked
    diff: str | None  # from the file to the attempt; None if either cannot be read


def described(session: Session, kata: Kata) -> list[DescribedAttempt]:
    """Return the attempts, newest first."""
    events = [event for event in session.history.events() if event.subject == kata.id]
    states = {event.detail: event.what for event in events if event.what in ("passed", "failing")}
    file, found = session.workspace.file(kata), []
    for attempt in reversed(kept_attempts(session, kata.id)):
        code, change = attempt.file.read_bytes(), None
        with suppress(InputError, OSError):
            change = diff(text_of(file, file.read_bytes()), text_of(file, code))
            change = clip_lines(change, _MAX_DIFF_LINES)
        state = states.get(code_digest(code))
        found.append(DescribedAttempt(attempt, _origin(attempt, events), state, change))
    return found


def _origin(attempt: KeptAttempt, events: Sequence[Event]) -> str:
    kept_at = attempt.kept_at.timestamp()
    for event in events:
        if event.what == "reset" and 0 <= event.at - kept_at < _SAME_MOMENT:
            return "before a restore" if event.detail == RESTORED else "before a reset"
    return "when other code replaced it" if events and events[0].at < kept_at else ""
