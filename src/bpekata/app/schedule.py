"""Read the history as attempts at katas, and decide when each kata or question is due again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise, takewhile

from bpekata.course.catalogue import Kata, katas
from bpekata.course.mistakes import mistakes
from bpekata.store.history import MOCK, QUIZ, RESTORED, Event
from bpekata.subjects.script import questions

_MAX_GAP_DAYS = 32  # days
_BREAK = 3600  # seconds; a pause this long is not counted as time spent


@dataclass(frozen=True)
class Attempt:
    """The events from a fresh stub up to the first pass, or up to now."""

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
        """The time that it took, or None if the history does not show it."""
        gaps = (later.at - earlier.at for earlier, later in pairwise(self.events))
        return sum(gap for gap in gaps if 0 < gap < _BREAK) or None


@dataclass(frozen=True)
class Review:
    kata: Kata
    due: date
    reason: str
    under_way: bool  # it has been reset to a stub, and has not passed since


@dataclass(frozen=True)
class QuestionReview:
    name: str
    due: date
    reason: str


def attempts(events: Sequence[Event], kata: Kata) -> list[Attempt]:
    """Split a kata's history into attempts. A pass with restored code does not count as one."""
    found: list[list[Event]] = [[]]
    is_counted = True
    for event in (event for event in events if event.subject == kata.id):
        if event.what == "reset":
            found.append([])
            is_counted = event.detail != RESTORED
        elif is_counted:
            found[-1].append(event)
            is_counted = event.what != "passed"
    return [Attempt(each) for each in found if each]


def reviews(events: Sequence[Event]) -> list[Review]:
    """Return when to redo each kata that has ever passed, soonest first.

    A kata is due the day after a hint or a mistake, including a mistake in a mock. A clean pass
    makes it due in two days, and each further day with a clean pass doubles that.
    """
    return sorted(_reviews(events), key=lambda review: review.due)


def _reviews(events: Sequence[Event]) -> Iterator[Review]:
    for kata in katas():
        if not (passes := [attempt for attempt in attempts(events, kata) if attempt.passed]):
            continue
        last = passes[-1]
        clean = takewhile(lambda attempt: not (attempt.hints or attempt.mistakes), reversed(passes))
        due = last.day + timedelta(min(2 ** len({attempt.day for attempt in clean}), _MAX_GAP_DAYS))
        reason = "you took a hint" if last.hints else "you passed it cleanly"
        reason = f"last time: {', '.join(last.mistakes)}" if last.mistakes else reason
        for mock in (e for e in events if e.subject == MOCK and e.at > last.events[-1].at):
            names = [
                n for n in mock.mistakes if n in mistakes() and mistakes()[n].kata == kata.number
            ]
            if names and (next_day := date.fromtimestamp(mock.at) + timedelta(1)) < due:
                due, reason = next_day, f"in a mock: {', '.join(names)}"
        yield Review(kata, due, reason, _is_under_way(events, kata))


def _is_under_way(events: Sequence[Event], kata: Kata) -> bool:
    """A reset begins an attempt. A pass ends it, and so does bringing old code back."""
    turns = [e for e in events if e.subject == kata.id and e.what in ("reset", "passed")]
    return turns[-1].what == "reset" and turns[-1].detail != RESTORED


def question_reviews(events: Sequence[Event]) -> list[QuestionReview]:
    """Return when to answer each spoken question again, soonest first, on the katas' schedule."""
    found = []
    for name in questions():
        if answers := [e for e in events if e.subject == QUIZ and e.detail == name]:
            good = takewhile(lambda event: event.what == "passed", reversed(answers))
            days = len({date.fromtimestamp(event.at) for event in good})
            due = date.fromtimestamp(answers[-1].at) + timedelta(min(2**days, _MAX_GAP_DAYS))
            found.append(QuestionReview(name, due, "it went well" if days else "you missed it"))
    return sorted(found, key=lambda review: review.due)


def recurring_mistakes(events: Sequence[Event]) -> dict[str, int]:
    """Return how many attempts and mocks each mistake came up in, the commonest first."""
    lists = [each.mistakes for kata in katas() for each in attempts(events, kata)]
    lists += [event.mistakes for event in events if event.subject == MOCK]
    counts = Counter(name for names in lists for name in names if name in mistakes())
    return dict(counts.most_common())
