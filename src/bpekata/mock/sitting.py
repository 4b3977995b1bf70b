"""One mock on disk: its terms, all that has happened in it, and the file as time ran out.

    mocks/NAME/tokenizer.py      the candidate's; written once, and only read after that
    .bpekata/mock/terms.json     written once
    .bpekata/mock/events.jsonl   only appended to, so that two terminals lose nothing
    .bpekata/mock/tokenizer.py   the last version that is known to have been saved in time

When it is finished, .bpekata/mock moves to .bpekata/past-mocks/NAME.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal

from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.mock.handouts import handout
from bpekata.mock.interviewer import Interviewer
from bpekata.mock.script import rounds
from bpekata.oracle.rules import all_rules
from bpekata.practice.workspace import Workspace

VERSION = 1
FILENAME = "tokenizer.py"

Clock = Callable[[], float]
What = Literal["saved", "asked", "hint", "ran", "submitted", "answered", "warned"]


@dataclass(frozen=True)
class Terms:
    name: str
    round: str
    minutes: float
    seed: int
    interviewer: int  # a place among the 96, so that a glance at the file spoils nothing
    started: float


@dataclass(frozen=True)
class Event:
    at: float  # seconds into the interview
    what: What
    data: dict[str, Any]


class Sitting:
    def __init__(self, workspace: Workspace, terms: Terms, clock: Clock) -> None:
        self.workspace = workspace
        self.terms = terms
        self.interviewer = Interviewer(rounds()[terms.round], list(all_rules())[terms.interviewer])
        self.file = workspace.root / "mocks" / terms.name / FILENAME
        self.in_time = _folder(workspace) / FILENAME
        self.seconds = 60 * terms.minutes
        self._clock = clock
        self._log = _folder(workspace) / "events.jsonl"

    @classmethod
    def start(
        cls,
        workspace: Workspace,
        interviewer: Interviewer,
        minutes: float,
        seed: int,
        clock: Clock = time.time,
    ) -> "Sitting":
        """Write the candidate's file, in a folder that no other mock has, and start the clock."""
        if current := cls.current(workspace, clock):
            raise InputError(
                f"the mock in mocks/{current.terms.name} is still open: go on with `bpekata mock`,"
                " or end it with `bpekata mock finish`"
            )
        _folder(workspace).mkdir(parents=True, exist_ok=True)
        number, round = list(all_rules()).index(interviewer.rules), interviewer.round
        name = _new_name(
            workspace, time.strftime(f"%Y-%m-%d-{round.name}", time.localtime(clock()))
        )
        sitting = cls(workspace, Terms(name, round.name, minutes, seed, number, clock()), clock)
        for file in (sitting.file, sitting.in_time):
            write_atomically(file, handout(round, seed))
        write_atomically(sitting._log, "")
        terms = json.dumps({"version": VERSION, **vars(sitting.terms)})
        write_atomically(_folder(workspace) / "terms.json", terms)
        return sitting

    @classmethod
    def current(cls, workspace: Workspace, clock: Clock = time.time) -> "Sitting | None":
        """Return the open mock, if there is one."""
        try:
            stored = json.loads((_folder(workspace) / "terms.json").read_bytes())
            if (version := stored.pop("version")) == VERSION:
                sitting = cls(workspace, Terms(**stored), clock)
                sitting.look()
                return sitting
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, TypeError, LookupError, AttributeError):
            kept = _put_away(workspace, f"damaged-{time.time_ns()}")
            raise InputError(
                f"the open mock's record was damaged, and is now in {kept}. Your code is in mocks/"
            ) from None
        raise InputError(f"the open mock has version {version!r}, from a newer bpekata")

    @property
    def elapsed(self) -> float:
        return max(self._clock() - self.terms.started, 0)

    @property
    def left(self) -> float:
        """The seconds until the deadline, negative in overtime."""
        return self.seconds - self.elapsed

    @property
    def is_open(self) -> bool:
        """False once it has been finished, from any terminal."""
        with suppress(OSError, ValueError):
            terms = json.loads(self._log.with_name("terms.json").read_bytes())
            return bool(terms["name"] == self.terms.name)
        return False

    def look(self) -> None:
        """Keep a copy of the file, if what it holds now was saved before the deadline."""
        with suppress(OSError):
            code = self.file.read_bytes()
            saved = self.file.stat().st_mtime - self.terms.started
            # Only the first look after the deadline can still learn something.
            late = self.left < 0 and (saved > self.seconds or self._has_been_late())
            if not late and not (self.in_time.exists() and code == self.in_time.read_bytes()):
                write_atomically(self.in_time, code)
                self.record("saved", max(min(saved, self.elapsed), 0))

    def _has_been_late(self) -> bool:
        return any(event.at > self.seconds for event in self.events())

    def record(self, what: What, at: float | None = None, /, **data: object) -> None:
        line = json.dumps({"at": self.elapsed if at is None else at, "what": what, "data": data})
        with self._log.open("a", encoding="ascii") as log:
            log.write(f"\n{line}")  # The newline comes first, to end a line that a kill cut short.

    def events(self, what: What | None = None) -> list[Event]:
        events = []
        for line in self._log.read_bytes().splitlines() if self._log.exists() else []:
            with suppress(ValueError, TypeError):
                events.append(Event(**json.loads(line)))
        return [event for event in events if what in (None, event.what)]

    def close(self) -> None:
        _put_away(self.workspace, self.terms.name)


def _folder(workspace: Workspace) -> Path:
    return workspace.state / "mock"


def _past(workspace: Workspace, name: str) -> Path:
    return workspace.state / "past-mocks" / name


def _put_away(workspace: Workspace, name: str) -> Path:
    kept = _past(workspace, name)
    kept.parent.mkdir(exist_ok=True)
    return _folder(workspace).rename(kept).relative_to(workspace.root)


def _new_name(workspace: Workspace, stem: str) -> str:
    """Make a new folder in mocks/, and return its name."""
    (workspace.root / "mocks").mkdir(exist_ok=True)
    for name in (f"{stem}-{number}" for number in count(1)):
        with suppress(FileExistsError):
            (workspace.root / "mocks" / name).mkdir()
            if not _past(workspace, name).exists():
                break
    return name
