"""What the history says: how each go at a kata went, and when to have another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise, takewhile

from bpekata.course.catalogue import Kata, katas
from bpekata.course.mistakes import mistakes
from bpekata.practice.history import MOCK, RESTORED, Event

_LONGEST_GAP = 32  # days
_BREAK = 3600  # seconds without a check or a hint; that time is not counted


@dataclass(frozen=True)
class Go:
    """The events from a fresh stub to its first pass, or to the last that there is."""

    events: list[Event]

    @property
    def passed(self) -> bool:
        return self.events[-1].what == "passed"

    @property
    def day(self) -> date:
        return date.fromtimestamp(self.events[-1].at)

    @property
    def hints(self) -> int:
        return sum(event.what == "hint" for event in self.events)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(name for event in self.events for name in event.mistakes))

    @property
    def seconds(self) -> float | None:
        """The time that it took, where the history shows any."""
        gaps = (later.at - earlier.at for earlier, later in pairwise(self.events))
        return sum(gap for gap in gaps if 0 < gap < _BREAK) or None


@dataclass(frozen=True)
class Review:
    kata: Kata
    due: date
    reason: str
    under_way: bool  # it has been reset since its last pass


def goes(events: Sequence[Event], kata: Kata) -> list[Go]:
    """Return each go at a kata. Passing with code that was restored is no go."""
    found: list[list[Event]] = [[]]
    counts = True
    for event in (event for event in events if event.subject == kata.id):
        if event.what == "reset":
            found.append([])
            counts = event.detail != RESTORED
        elif counts:
            found[-1].append(event)
            counts = event.what != "passed"
    return [Go(each) for each in found if each]


def reviews(events: Sequence[Event]) -> list[Review]:
    """Return when to redo each kata that has ever passed, soonest first.

    After hints or mistakes, in a mock too, that is the next day. After a clean pass it is two days,
    and twice as long for each earlier day in an unbroken row of clean passes.
    """
    return sorted(_reviews(events), key=lambda review: review.due)


def _reviews(events: Sequence[Event]) -> Iterator[Review]:
    for kata in katas():
        every = goes(events, kata)
        if not (passes := [go for go in every if go.passed]):
            continue
        last = passes[-1]
        clean = takewhile(lambda go: not (go.hints or go.mistakes), reversed(passes))
        due = last.day + timedelta(min(2 ** len({go.day for go in clean}), _LONGEST_GAP))
        reason = "you took a hint" if last.hints else "you passed it cleanly"
        reason = f"last time: {', '.join(last.mistakes)}" if last.mistakes else reason
        for mock in (e for e in events if e.subject == MOCK and e.at > last.events[-1].at):
            names = [
                n for n in mock.mistakes if n in mistakes() and mistakes()[n].kata == kata.number
            ]
            if names and (next_day := date.fromtimestamp(mock.at) + timedelta(1)) < due:
                due, reason = next_day, f"in a mock: {', '.join(names)}"
        yield Review(kata, due, reason, under_way=not every[-1].passed)


def recurring(events: Sequence[Event]) -> list[tuple[str, int]]:
    """Return each mistake with the number of goes and mocks that it came up in, commonest first."""
    lists = [go.mistakes for kata in katas() for go in goes(events, kata)]
    lists += [event.mistakes for event in events if event.subject == MOCK]
    return Counter(name for names in lists for name in names if name in mistakes()).most_common()
