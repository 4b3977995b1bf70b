"""The SQLite record of checks, hints and finished mocks. Practice goes on if it cannot be used."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from bpekata.files import rename
from bpekata.store.workspace import Workspace

MOCK = "mock"  # the subject of a finished mock
QUIZ = "quiz"  # the subject of an answer to a spoken question, whose name is the detail
RESTORED = "restored"  # the detail of a reset that brought old code back

VERSION = 1
_YEAR_3000 = 32_503_680_000
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS events (
    at REAL NOT NULL,        -- seconds since 1970
    subject TEXT NOT NULL,   -- a kata's id, 'mock' or 'quiz'
    what TEXT NOT NULL,
    detail TEXT NOT NULL,    -- which code was checked, which hint was shown, or which mock it was
    mistakes TEXT NOT NULL   -- a JSON list of names
);
PRAGMA user_version = {VERSION};
COMMIT;
"""

What = Literal["opened", "failing", "passed", "hint", "reset"]


class Event(msgspec.Struct, frozen=True, array_like=True):
    at: Annotated[float, msgspec.Meta(ge=0, lt=_YEAR_3000)]
    subject: str
    what: What
    detail: str = ""
    mistakes: list[str] = msgspec.field(default_factory=list)


class History:
    """If the history cannot be used, `warn` is called once with the reason."""

    def __init__(
        self,
        workspace: Workspace,
        warn: Callable[[str], object],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._clock = clock
        self._file = workspace.state / "history.sqlite"
        self._warn = warn
        self._given_up = False

    def record(
        self, subject: str, what: What, detail: str = "", mistakes: Sequence[str] = ()
    ) -> None:
        row = (self._clock(), subject, what, detail, msgspec.json.encode(mistakes).decode())
        self._execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)

    def events(self) -> list[Event]:
        """Return all that has happened, oldest first."""
        rows = self._execute("SELECT * FROM events ORDER BY rowid") if self._file.exists() else []
        try:
            return [
                msgspec.convert([*row, msgspec.json.decode(names)], Event) for *row, names in rows
            ]
        except (TypeError, ValueError, msgspec.MsgspecError):  # Damage can show as bad rows.
            if not self._set_aside():
                self._give_up("is damaged")
            return []

    def since_reset(self, subject: str) -> list[Event]:
        """Return what has happened to a kata since it was last reset."""
        events = [event for event in self.events() if event.subject == subject]
        start = max((i + 1 for i, event in enumerate(events) if event.what == "reset"), default=0)
        return events[start:]

    def _execute(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        for _ in range(0 if self._given_up else 2):  # The second try is on a new, empty file.
            try:
                return self._try(statement, values)
            except (OSError, sqlite3.Error) as error:
                if not (_is_damage(error) and self._set_aside()):
                    self._give_up(f"cannot be used ({error})")
                    break
        return []

    def _try(self, statement: str, values: Sequence[object]) -> list[Any]:
        self._file.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(self._file, timeout=10, isolation_level=None)) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                self._give_up("is from a newer bpekata, and is left untouched")
                return []
            if version < VERSION:
                database.executescript(_SCHEMA)
            return database.execute(statement, values).fetchall()

    def _set_aside(self) -> bool:
        kept = self._file.with_name(f"history-damaged-{time.time_ns()}.sqlite")
        try:
            rename(self._file, kept)
        except OSError as error:
            return isinstance(error, FileNotFoundError)  # Another command has just moved it.
        self._warn(f"The history was damaged. It is set aside as {_short(kept)}; a new one begins.")
        return True

    def _give_up(self, reason: str) -> None:
        self._given_up = True
        self._warn(f"The history in {_short(self._file)} {reason}. Nothing is being recorded.")


def _is_damage(error: Exception) -> bool:
    # Busy, read-only and full are OperationalErrors too, and no reason to move the file.
    missing_parts = any(words in str(error) for words in ("no such", "columns but", "file format"))
    return type(error) is sqlite3.DatabaseError or (
        isinstance(error, sqlite3.Error) and missing_parts
    )


def _short(file: Path) -> str:
    return f"{file.parent.name}/{file.name}"
