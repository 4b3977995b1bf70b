"""The record of a mock interview on disk.

    mocks/NAME/tokenizer.py      the candidate's file, which bpekata writes only at the start
    .bpekata/mock/terms.json     the round, the rules and the starting time; written once
    .bpekata/mock/events.jsonl   one line for each thing that has happened
    .bpekata/mock/tokenizer.py   the last version of the file that was seen to be saved in time
    .bpekata/mock/helpers/       the same for each other Python file in the candidate's folder
    .bpekata/mock/playback/      every version of the file that was seen

When a mock is finished, .bpekata/mock moves to .bpekata/past-mocks/NAME. Every change is made
while holding .bpekata/mock.lock, so several terminals can work on one mock.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from bpekata.errors import InputError
from bpekata.files import rename, write_atomically
from bpekata.invocation import command, program
from bpekata.oracle.rules import seeded_rules
from bpekata.store import mock_events, playback
from bpekata.store.mock_events import MockEvent, Paused, Saved
from bpekata.store.workspace import Workspace, python_files

VERSION = 3
FILENAME = "tokenizer.py"


class Terms(msgspec.Struct, frozen=True):
    name: str
    round: str
    minutes: int | float
    seed: int
    rules: dict[str, str]  # by topic
    started: float  # seconds since 1970
    version: int = VERSION
    blind: bool = False
    house: bool = False  # whether the house rules were asked for

    @property
    def seconds(self) -> float:
        return 60 * self.minutes


class MockStore:
    """The mocks of a workspace. `warn` is told of anything that could not be written."""

    def __init__(
        self, workspace: Workspace, warn: Callable[[str], object], clock: Callable[[], float]
    ) -> None:
        self.root, self.warn, self.clock = workspace.root, warn, clock
        self.folder = workspace.state / "mock"
        self._past = workspace.state / "past-mocks"
        self._lock = FileLock(workspace.state / "mock.lock")

    @contextmanager
    def locked(self) -> Iterator[None]:
        with ExitStack() as held:
            with suppress(OSError):  # A folder that cannot hold the lock cannot be changed either.
                held.enter_context(self._lock)
            yield

    def start(
        self,
        round: str,
        minutes: float,
        seed: int,
        rules: dict[str, str],
        code: str,
        blind: bool = False,
        house: bool = False,
    ) -> "Record":
        """Write the candidate's file in a new folder, and start the clock."""
        with self.locked():
            if terms := self.open_terms():
                raise InputError(
                    f"the mock in mocks/{terms.name} is still open: go on with `{command('mock')}`,"
                    f" or end it with `{program()} mock finish`"
                )
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.folder / "events.jsonl", "")
            write_atomically(self.folder / FILENAME, code)
            name = self._new_name(time.strftime(f"%Y-%m-%d-{round}", time.localtime(self.clock())))
            terms = Terms(name, round, minutes, seed, rules, self.clock(), VERSION, blind, house)
            record = Record(self, terms)
            write_atomically(record.file, code)
            playback.add(self.folder, 0, code.encode())
            write_atomically(self.folder / "terms.json", msgspec.json.encode(record.terms))
            return record

    def current(self) -> "Record | None":
        """Return the open mock, if there is one, after noting any save of its file."""
        with self.locked():
            if (terms := self.open_terms()) is None:
                return None
            (record := Record(self, terms)).note_save()
            return record

    def open_terms(self) -> Terms | None:
        try:
            return read_terms(self.folder)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (msgspec.MsgspecError, LookupError, TypeError, UnicodeError):
            kept = self.archive(f"damaged-{time.time_ns()}").relative_to(self.root)
            cause = f"the open mock's record was damaged, and is now in {kept}"
            raise InputError(f"{cause}. Your code is still in mocks/") from None

    def past_names(self) -> list[str]:
        return [file.parent.name for file in self._past.glob("*/terms.json")]

    def past_record(self, name: str) -> "Record | None":
        """Return a finished mock's record, unless it is lost or cannot be read."""
        try:
            return Record(self, read_terms(self._past / name), self._past / name)
        except (OSError, ValueError, msgspec.MsgspecError, LookupError, TypeError):
            return None

    def archive(self, name: str) -> Path:
        self._past.mkdir(exist_ok=True)
        return rename(self.folder, self._past / name)

    def _new_name(self, stem: str) -> str:
        """Make a folder in mocks/ with a name that no mock has had, and return the name."""
        folders = (self.root / "mocks" / f"{stem}-{number}" for number in count(1))
        folder = next(f for f in folders if not (f.exists() or (self._past / f.name).exists()))
        folder.mkdir(parents=True)
        return folder.name


def read_terms(folder: Path) -> Terms:
    """Return the terms in the folder of an open or a past mock, of any released version."""
    stored = msgspec.json.decode((folder / "terms.json").read_bytes(), type=dict[str, Any])
    if stored["version"] > VERSION:
        raise InputError(f"the mock has version {stored['version']}, from a newer bpekata")
    if stored["version"] == 1:  # It stored the rules as a position in a list.
        stored["rules"] = vars(seeded_rules()[stored["interviewer"]])
    return msgspec.convert(stored, Terms)


class Record:
    """An open mock. What cannot be written is held in memory for as long as this object lives."""

    def __init__(self, store: MockStore, terms: Terms, folder: Path | None = None) -> None:
        self.terms, self.folder = terms, folder or store.folder
        self.file = store.root / "mocks" / terms.name / FILENAME
        self._store = store
        self._log = self.folder / "events.jsonl"
        self._unwritten_events: list[MockEvent] = []
        self._unwritten_code: bytes | None = None

    @property
    def elapsed(self) -> float:
        return max(self._on_the_clock(self._store.clock()), 0)

    @property
    def deadline(self) -> float:
        """In seconds since 1970. Each pause puts it off."""
        return self.terms.started + self.terms.seconds + self._paused_before(float("inf"))

    @contextmanager
    def paused(self, at_most: float) -> Iterator[None]:
        """Stop the clock for a block. If this process is killed, it starts again by itself."""
        at, since = self.elapsed, self._store.clock()
        self.add(Paused(at, since, at_most))
        try:
            yield
        finally:
            self.add(Paused(at, since, max(self._store.clock() - since, 0)))

    @property
    def is_paused(self) -> bool:
        return any(each.since + each.seconds > self._store.clock() for each in self._pauses())

    def _pauses(self) -> list[Paused]:
        events = mock_events.read(self._log, only=Paused) + self._unwritten_events
        latest = {each.since: each for each in events if isinstance(each, Paused)}
        return [latest[since] for since in sorted(latest)]

    def _on_the_clock(self, moment: float) -> float:
        """Turn seconds since 1970 into seconds into the interview."""
        return moment - self.terms.started - self._paused_before(moment)

    def _paused_before(self, moment: float) -> float:
        """A pause in overtime does not count, since a deadline that has passed must not move."""
        total = counted_to = 0.0
        for pause in (each for each in self._pauses() if each.at < self.terms.seconds):
            # Two terminals' pauses may overlap.
            start, end = max(pause.since, counted_to), min(pause.since + pause.seconds, moment)
            total += max(end - start, 0)
            counted_to = max(counted_to, end)
        return total

    @property
    def seconds_left(self) -> float:
        """This is negative in overtime."""
        return self.terms.seconds - self.elapsed

    @property
    def code_at_deadline(self) -> bytes:
        """The last version of the file that was seen to be saved before the deadline."""
        if self._unwritten_code is None:
            with suppress(FileNotFoundError):
                return (self.folder / FILENAME).read_bytes()
        return self._unwritten_code or b""

    def code_at(self, moment: float) -> bytes:
        """Return the last version of the file that was seen by some seconds into the interview."""
        versions = [each.code for each in playback.versions(self.folder) if each.at <= moment]
        return versions[-1].encode() if versions else b""

    @property
    def files_at_deadline(self) -> dict[Path, bytes]:
        """The file and its helpers, as they were last seen to be saved before the deadline."""
        kept = self.folder / "helpers"
        helpers = {
            self.file.parent / copy.relative_to(kept): copy.read_bytes()
            for copy in python_files(kept)
        }
        return {**helpers, self.file: self.code_at_deadline}

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the lock, and raise InputError if another command has finished this mock."""
        with self._store.locked():
            if self._store.open_terms() != self.terms:
                raise InputError(f"the mock in mocks/{self.terms.name} has just been finished")
            yield

    def note_save(self) -> None:
        """Keep a copy of each file that has changed, and was saved before the deadline."""
        with self.transaction(), suppress(OSError):
            self._note_helpers()
        try:
            code, saved_at = self.file.read_bytes(), self._saved_at(self.file)
        except OSError:
            return
        with self.transaction():
            playback.add(self.folder, max(min(saved_at, self.elapsed), 0), code)
            if self._is_in_time(saved_at) and code != self.code_at_deadline:
                try:
                    write_atomically(self._store.folder / FILENAME, code)
                    self._unwritten_code = None
                except OSError:
                    self._unwritten_code = code
                self.add(Saved(max(min(saved_at, self.elapsed), 0)))

    def _note_helpers(self) -> None:
        kept, folder = self.files_at_deadline, self.file.parent
        for file in {*kept, *python_files(folder)} - {self.file}:
            copy = self.folder / "helpers" / file.relative_to(folder)
            if not file.exists():
                if self.seconds_left >= 0:
                    copy.unlink(missing_ok=True)
            elif self._is_in_time(self._saved_at(file)) and (code := file.read_bytes()) != kept.get(
                file
            ):
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(copy, code)

    def _saved_at(self, file: Path) -> float:
        return self._on_the_clock(file.stat().st_mtime)

    def _is_in_time(self, saved_at: float) -> bool:
        if self.seconds_left >= 0:
            return True
        # Once a step was taken in overtime, a file's date is not trusted,
        # because a copy that is put back can keep an old date.
        return saved_at <= self.terms.seconds and all(
            each.at <= self.terms.seconds for each in self.events()
        )

    def add(self, event: MockEvent) -> None:
        with self.transaction():
            try:
                with self._log.open("ab") as log:
                    # The newline comes first, in case a crash cut the last line short.
                    log.write(b"\n" + mock_events.encode(event))
            except OSError as error:
                cause = f".bpekata/mock cannot be written ({error.strerror})"
                self._store.warn(f"{cause}, so your saves and steps are not kept for the debrief.")
                self._unwritten_events.append(event)

    def events(self) -> list[MockEvent]:
        return mock_events.read(self._log) + self._unwritten_events

    def close(self) -> bool:
        """Move the record among the past mocks. Return False if that cannot be done."""
        with self.transaction():
            try:
                self._store.archive(self.terms.name)
            except OSError as error:
                cause = f".bpekata cannot be written ({error.strerror})"
                self._store.warn(f"{cause}, so the result is not kept, and the mock stays open.")
                return False
        return True
