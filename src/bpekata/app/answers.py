"""Make a workspace, reset its katas, and bring earlier code back."""

from dataclasses import dataclass
from pathlib import Path

from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, katas
from bpekata.course.stubs import write_missing
from bpekata.files import write_atomically
from bpekata.store import attempts
from bpekata.store.attempts import KeptAttempt
from bpekata.store.history import RESTORED
from bpekata.store.workspace import Workspace


@dataclass(frozen=True)
class Initialised:
    answers: Path
    written: int  # stubs
    left_alone: int


@dataclass(frozen=True)
class Reset:
    kata: Kata
    kept: KeptAttempt | None  # None if the file was still the stub


@dataclass(frozen=True)
class Restored:
    kata: Kata
    path: Path
    attempt: KeptAttempt
    kept: KeptAttempt | None  # the code that it replaced


def init(folder: Path) -> Initialised:
    """Write the stubs that a folder lacks. Nothing is overwritten."""
    answers = Workspace(folder).answers
    written = len(write_missing(answers))
    if not (ignored := folder / ".gitignore").exists():
        write_atomically(ignored, ".bpekata/\n__pycache__/\n")
    return Initialised(answers, written, len(katas()) - written)


def reset(session: Session, name: str) -> Reset:
    """Reset one kata, and start the clock on a new attempt."""
    result = _reset(session, find(name))
    session.history.record(result.kata.id, "opened")
    return result


def reset_all(session: Session) -> list[Reset]:
    return [_reset(session, kata) for kata in katas()]


def restore(session: Session, name: str, number: int | None) -> Restored:
    kata = find(name)
    attempt, kept = attempts.restore(session.workspace, kata, number)
    session.history.record(kata.id, "reset", RESTORED)
    return Restored(kata, session.workspace.file(kata), attempt, None if kept == attempt else kept)


def kept_attempts(session: Session, name: str) -> list[KeptAttempt]:
    return attempts.attempts(session.workspace, find(name))


def _reset(session: Session, kata: Kata) -> Reset:
    kept = attempts.reset(session.workspace, kata)
    session.history.record(kata.id, "reset")
    return Reset(kata, kept)
