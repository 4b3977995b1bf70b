"""What to redo today, and how practice has gone so far."""

from dataclasses import dataclass, field
from datetime import date

from bpekata.app import plans, schedule
from bpekata.app.interview.rubric import RUBRIC
from bpekata.app.interview.story import Story
from bpekata.app.schedule import QuestionReview, Review
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, katas
from bpekata.store.history import MOCK, Event
from bpekata.store.mock_events import Finished, Hinted, Submitted
from bpekata.store.mocks import MockStore
from bpekata.subjects.script import rounds


@dataclass(frozen=True)
class ReviewPlan:
    today: date
    reviews: list[Review]  # soonest first
    questions: list[QuestionReview]  # soonest first
    interview: date | None = None

    @property
    def due(self) -> list[Review]:
        return [each for each in self.reviews if each.due <= self.today]

    @property
    def due_questions(self) -> list[QuestionReview]:
        return [each for each in self.questions if each.due <= self.today]


@dataclass(frozen=True)
class MockStats:
    """One finished mock. What its record does not hold, or no longer holds, is None or empty."""

    name: str
    day: date
    passed: bool
    round: str | None = None
    seconds_to_pass: float | None = None  # until the first submission that passed every part
    submissions: int | None = None
    hints: int | None = None
    caught: int | None = None  # how many mistakes its own tests would catch
    rubric: dict[str, bool | None] = field(default_factory=dict)


@dataclass(frozen=True)
class KataStats:
    kata: Kata
    seconds_to_pass: list[float | None]  # for each passed attempt; None if the time is not known
    hints: int


@dataclass(frozen=True)
class Stats:
    katas: list[KataStats]
    mistakes: dict[str, int]  # how many attempts and mocks each came up in, the commonest first
    mocks: list[MockStats]  # oldest first

    @property
    def mocks_passed(self) -> int:
        return sum(mock.passed for mock in self.mocks)

    @property
    def rubric_trends(self) -> dict[str, list[bool | None]]:
        """For each line of the rubric, how it went in each mock."""
        lines = [line for line in RUBRIC if any(line in mock.rubric for mock in self.mocks)]
        return {line: [mock.rubric.get(line) for mock in self.mocks] for line in lines}


def review(session: Session) -> ReviewPlan:
    today = date.fromtimestamp(session.clock())
    events = session.history.events()
    interview = plans.current_goal(session).interview
    last = interview or date.max  # Nothing is due after the interview.
    reviews = [each for each in schedule.reviews(events) if max(each.due, today) <= last]
    questions = [each for each in schedule.question_reviews(events) if max(each.due, today) <= last]
    return ReviewPlan(today, reviews, questions, interview)


def stats(session: Session) -> Stats:
    events = session.history.events()
    checked = {event.subject for event in events if event.what in ("failing", "passed")}
    rows = []
    for kata in (kata for kata in katas() if kata.id in checked):
        attempts = schedule.attempts(events, kata)
        times = [each.seconds for each in attempts if each.passed]
        rows.append(KataStats(kata, times, sum(each.hints for each in attempts)))
    store = session.mocks
    mocks = [_mock_stats(event, store) for event in events if event.subject == MOCK]
    return Stats(rows, schedule.recurring_mistakes(events), mocks)


def _mock_stats(result: Event, store: MockStore) -> MockStats:
    name, day, passed = result.detail, date.fromtimestamp(result.at), result.what == "passed"
    record = store.past_record(name)
    if record is None or record.terms.round not in rounds():
        return MockStats(name, day, passed)
    story = Story.read(record.terms, record.events())
    submissions, parts = story.all(Submitted), list(story.interviewer.round.parts)
    passes = [each.at for each in submissions if each.passed == parts]
    *_, summary = Finished(0), *story.all(Finished)
    return MockStats(
        name,
        day,
        passed,
        record.terms.round,
        seconds_to_pass=passes[0] if passes and passed else None,
        submissions=len(submissions),
        hints=len(story.all(Hinted)),
        caught=summary.caught,
        rubric=summary.rubric,
    )
