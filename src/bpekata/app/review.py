"""What to redo today, and how practice has gone so far."""

from dataclasses import dataclass
from datetime import date

from bpekata.app import schedule
from bpekata.app.schedule import Review
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, katas
from bpekata.store.history import MOCK


@dataclass(frozen=True)
class ReviewPlan:
    today: date
    reviews: list[Review]  # soonest first

    @property
    def due(self) -> list[Review]:
        return [each for each in self.reviews if each.due <= self.today]


@dataclass(frozen=True)
class KataStats:
    kata: Kata
    seconds_to_pass: list[float | None]  # for each passed attempt; None if the time is not known
    hints: int


@dataclass(frozen=True)
class Stats:
    katas: list[KataStats]
    mistakes: dict[str, int]  # how many attempts and mocks each came up in, the commonest first
    mocks_sat: int
    mocks_passed: int


def review(session: Session) -> ReviewPlan:
    today = date.fromtimestamp(session.clock())
    return ReviewPlan(today, schedule.reviews(session.history.events()))


def stats(session: Session) -> Stats:
    events = session.history.events()
    checked = {event.subject for event in events if event.what in ("failing", "passed")}
    rows = []
    for kata in (kata for kata in katas() if kata.id in checked):
        attempts = schedule.attempts(events, kata)
        times = [each.seconds for each in attempts if each.passed]
        rows.append(KataStats(kata, times, sum(each.hints for each in attempts)))
    mocks = [event.what for event in events if event.subject == MOCK]
    return Stats(rows, schedule.recurring_mistakes(events), len(mocks), mocks.count("passed"))
