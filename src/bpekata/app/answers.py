"""Make a workspace, reset its katas, and bring earlier code back."""

from dataclasses import dataclass
from pathlib import Path

from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, katas
from bpekata.course.stubs import write_missing
from bpekata.store import attempts
from bpekata.store.attempts import KeptAttempt
from bpekata.store.history import RESTORED
from bpekata.store.workspace import Workspace

_IGNORED = (".bpekata/", "__pycache__/", "/mocks/")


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
    _add_to_gitignore(folder / ".gitignore")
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


def _add_to_gitignore(file: Path) -> None:
    """Append the folders that it does not mention. A line such as !mocks/ is the user's choice."""
    text = file.read_bytes().decode("utf-8-sig", "replace") if file.exists() else ""
    mentioned = {line.strip().strip("!/*") for line in text.splitlines()}
    if missing := [folder for folder in _IGNORED if folder.strip("/") not in mentioned]:
        with file.open("a", encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n") as out:
            if text and not text.endswith("\n"):
                out.write("\n")
            out.writelines(f"{folder}\n" for folder in missing)


def _reset(session: Session, kata: Kata) -> Reset:
    kept = attempts.reset(session.workspace, kata)
    session.history.record(kata.id, "reset")
    return Reset(kata, kept)
