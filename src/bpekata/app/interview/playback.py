"""Finished mocks: their debriefs, and their code and conversation at any moment."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from bpekata.app.editing import within_workspace
from bpekata.app.interview.mock import ROUND_NAMES
from bpekata.app.interview.story import Story
from bpekata.app.interview.timeline import Line, Moment, conversation, timeline
from bpekata.app.session import Session
from bpekata.app.versions import changed_lines
from bpekata.errors import InputError
from bpekata.files import read_text
from bpekata.store import playback
from bpekata.store.history import MOCK
from bpekata.store.mocks import Record

_MAX_DEBRIEF_SIZE = 1_000_000


@dataclass(frozen=True)
class PastMock:
    name: str
    round: str
    started: datetime
    minutes: float
    passed: bool | None  # None if the history does not say


@dataclass(frozen=True)
class Frame:
    """A mock as it stood at one moment."""

    at: float
    code: str | None  # None if no version was seen by then
    changed_lines: list[int]  # the lines changed by the latest save, numbered from 1
    story: list[Line | Moment]


def past_mocks(session: Session) -> list[PastMock]:
    """Return the finished mocks that can be read, the latest first."""
    store = session.mocks
    events = session.history.events()
    passed = {event.detail: event.what == "passed" for event in events if event.subject == MOCK}
    found = []
    for name in store.past_names():
        if record := store.past_record(name):
            terms, started = record.terms, datetime.fromtimestamp(record.terms.started)
            found.append(PastMock(name, terms.round, started, terms.minutes, passed.get(name)))
    return sorted(found, key=lambda each: each.started, reverse=True)


class Playback:
    """One finished mock. `times` are the moments at which anything happened."""

    def __init__(self, session: Session, name: str) -> None:
        store = session.mocks
        record = store.past_record(name) if name in store.past_names() else None
        if record is None or record.terms.round not in ROUND_NAMES:
            raise InputError(f"there is no finished mock named {name!r} that can be read")
        self._session, self._record = session, record
        story = Story.read(record.terms, record.events())
        ended = max((event.at for event in story.events), default=0)
        told: list[Line | Moment] = [*conversation(story), *timeline(story, ended)]
        self._story = sorted(told, key=lambda each: each.at)
        self._snapshots = _snapshots(record, ended)
        self.times = sorted({e.at for e in self._story} | {e.at for e in self._snapshots})

    @property
    def debrief(self) -> str | None:
        """The debrief as Markdown, unless its file has been removed."""
        with suppress(OSError):
            file = within_workspace(self._session, self._record.file.with_name("debrief.md"))
            return read_text(file, _MAX_DEBRIEF_SIZE)
        return None

    def frame(self, step: int) -> Frame:
        """Return the mock at `times[step]`."""
        at = self.times[min(max(step, 0), len(self.times) - 1)]
        codes = [each.code for each in self._snapshots if each.at <= at]
        changed = changed_lines(*codes[-2:]) if len(codes) > 1 else []
        story = [each for each in self._story if each.at <= at]
        return Frame(at, codes[-1] if codes else None, changed, story)


def _snapshots(record: Record, ended: float) -> list[playback.CodeSnapshot]:
    """Return the saved versions. An older record has only the graded code, dated at the end."""
    found = playback.versions(record.folder)
    last = record.code_at_deadline.decode(errors="replace")
    return found or [playback.CodeSnapshot(playback.VERSION, ended, last)]
