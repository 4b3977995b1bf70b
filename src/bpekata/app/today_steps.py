"""The steps of a day, each with whether the history shows it done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

from bpekata.app import schedule
from bpekata.app.plans import PlannedTask
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find
from bpekata.invocation import command, mock_command, program, short_path
from bpekata.store.goal import Goal
from bpekata.store.history import MOCK, QUIZ, Event
from bpekata.store.mock_events import Finished
from bpekata.subjects.script import rounds
from bpekata.text import plural

if TYPE_CHECKING:
    from bpekata.store.mocks import Terms

_REVIEW_MINUTES = 30  # in a day, unless the first review alone takes longer
_QUIZ_MINUTES = 10
_QUIZ_ANSWERS = 3  # These make a quiz, since some subjects have no more.
_MOST_ADVICE = 2
_DAYS_BETWEEN_MOCKS = 3  # once the plan is done


@dataclass(frozen=True)
class TodayStep:
    what: str
    why: str
    minutes: int
    command: str
    done: bool
    kata: Kata | None = None
    is_redo: bool = False  # whether the kata has passed before
    mock: dict[str, object] = field(default_factory=dict)  # the terms on which to start one


def _day(event: Event) -> date:
    return date.fromtimestamp(event.at)


class Past:
    """Turns the history into steps."""

    def __init__(self, session: Session, goal: Goal, now: date, passing: Sequence[Kata]) -> None:
        self._session, self._now, self._passing = session, now, passing
        self._events = session.history.events()
        self._earlier = [event for event in self._events if _day(event) < now]
        self._mocks: list[tuple[Event, Terms]] = [
            (event, record.terms)
            for event in self._events
            if event.subject == MOCK and (record := session.mocks.past_record(event.detail))
        ]
        self._mocks_of_the_plan = [each for each in self._mocks if _day(each[0]) >= goal.started]
        reviews = schedule.question_reviews(self._earlier)
        self.due_questions = [each for each in reviews if each.due <= now]

    def day_done(self, task: PlannedTask) -> date | None:
        if kata := task.kata:
            days = [_day(event) for event in self._passes(kata)]
            if task.kind == "note":
                days += [
                    _day(e) for e in self._events if (e.subject, e.detail) == (kata.id, "answer")
                ]
            return min(days, default=self._now if kata in self._passing else None)
        wanted = (task.name, task.kind == "blind")
        sat = [_day(e) for e, t in self._mocks_of_the_plan if (t.round, t.blind) == wanted]
        return next(iter(sat[task.earlier :]), None)

    def step(self, task: PlannedTask) -> TodayStep:
        done = self.day_done(task) is not None
        if (kata := task.kata) is None:
            return self._mock(task.name, task.kind == "blind", done)
        if task.kind == "kata":
            return replace(self._kata(kata, f"{kata.summary}.", 0), done=done)
        why = "There is no time to write it, but you may be asked how it works."
        read = f"{program()} explain {kata.number} --yes"
        return TodayStep(
            f"Read the note of kata {kata.number}", why, task.minutes, read, done, kata
        )

    def extra_mock(self, tasks: Sequence[PlannedTask]) -> list[TodayStep]:
        """Return a mock for a learner who has done the plan, if it is time for one."""
        ages = [(self._now - _day(event)).days for event, _ in self._mocks]
        if any(0 < age < _DAYS_BETWEEN_MOCKS for age in ages):
            return []
        return [self._mock([task.name for task in tasks if not task.kata][-1], False, 0 in ages)]

    def reviews(self) -> list[TodayStep]:
        steps: list[TodayStep] = []
        for review in schedule.reviews(self._earlier):
            minutes = sum(each.minutes for each in steps) + review.kata.minutes
            if review.due <= self._now and (not steps or minutes <= _REVIEW_MINUTES):
                why = f"It is due for review; {review.reason}."
                steps.append(self._kata(review.kata, why, len(self._earlier)))
        return steps

    def advice(self) -> list[TodayStep]:
        """Return the first things that the last debrief advised, unless done before today."""
        return list(islice(self._all_advice(), _MOST_ADVICE)) if self._mocks else []

    def quiz(self) -> TodayStep:
        why = "Answer aloud, as you will have to."
        if self.due_questions:
            why = f"It begins with {plural(len(self.due_questions), 'question')} to review."
        done = len(self._answered(self._events[len(self._earlier) :])) >= _QUIZ_ANSWERS
        return TodayStep("Take the quiz", why, _QUIZ_MINUTES, command("quiz"), done)

    def _all_advice(self) -> Iterator[TodayStep]:
        event, terms = self._mocks[-1]
        since, summary = self._events.index(event), self.last_summary()
        for number, why in summary.katas.items():
            if not any(_day(each) < self._now for each in self._passes(find(number), since)):
                yield self._kata(find(number), f"In your last mock, {why}.", since)
        missed = {*summary.questions}
        if missed - {*self._answered(self._earlier[since:])}:
            done = missed <= {*self._answered(self._events[since:])}
            again = f"{program()} quiz {' '.join(summary.questions)}"
            why = "Your last debrief has their model answers."
            yield TodayStep("Answer the questions that you missed", why, _QUIZ_MINUTES, again, done)
        if event.what == "failing" and _day(event) < self._now and terms.round in rounds():
            step = self._mock(terms.round, terms.blind, False)
            yield replace(step, what=f"{step.what} again")

    def last_summary(self) -> Finished:
        last = (self._session.mocks.past_record(terms.name) for _, terms in self._mocks[-1:])
        events = (event for record in last if record for event in record.events())
        return next((event for event in events if isinstance(event, Finished)), Finished(0))

    def _answered(self, events: Sequence[Event]) -> list[str]:
        """Return the questions of the quiz, without those that each mock recorded as it ended."""
        names, to_skip = [], 0
        for event in events:
            if event.subject == MOCK:
                to_skip = self._questions_in(event)
            elif event.subject == QUIZ and to_skip:
                to_skip -= 1
            elif event.subject == QUIZ:
                names.append(event.detail)
        return names

    def _questions_in(self, mock: Event) -> int:
        from bpekata.app.interview.story import Story  # Its imports would slow every `check`.

        record = self._session.mocks.past_record(mock.detail)
        if record is None or record.terms.round not in rounds():
            return 0
        put = Story.read(record.terms, record.events()).exchanges
        return sum(not each.question.about_the_handout for each in put)

    def _passes(self, kata: Kata, since: int = 0) -> list[Event]:
        """Return the passes that ended an attempt, from a place in the history on."""
        ends = (each.events[-1] for each in schedule.attempts(self._events, kata) if each.passed)
        return [event for event in ends if event in self._events[since:]]

    def _kata(self, kata: Kata, why: str, since: int) -> TodayStep:
        """Return the step that is done when the kata passes, from a place in the history on."""
        done = bool(self._passes(kata, since))
        is_redo = len(self._passes(kata)) > len(self._passes(kata, since))
        turns = [e.what for e in self._events if e.subject == kata.id and e.what != "hint"]
        name = {"passed": "reset", "failing": "check"}.get(turns[-1] if turns else "", "show")
        file = short_path(self._session.workspace.file(kata))
        what = f"{'Redo' if is_redo else 'Write'} kata {kata.number}, in {file}"
        how = command("check" if done else name, kata.number)
        return TodayStep(what, why, kata.minutes, how, done, kata, is_redo)

    def _mock(self, name: str, blind: bool, done: bool) -> TodayStep:
        round, what = rounds()[name], f"Sit the {'blind ' * blind}{name} mock"
        why = f"{round.summary}."
        start = mock_command(name, blind)
        return TodayStep(
            what, why, round.minutes, start, done, mock={"round": name, "blind": blind}
        )
