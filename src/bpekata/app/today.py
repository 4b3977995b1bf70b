"""What to do today. It is worked out from the goal and the history, so what was missed comes back.

The day's tasks depend only on what was done before today, so they stay put as they are ticked off.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice

from bpekata.app import plans, schedule
from bpekata.app.plans import Task
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find
from bpekata.invocation import command, mock_command, program, short_path
from bpekata.store.goal import Goal
from bpekata.store.history import MOCK, QUIZ, Event
from bpekata.store.mock_events import Finished
from bpekata.store.mocks import Terms
from bpekata.subjects.script import rounds
from bpekata.text import plural

_REVIEW_MINUTES = 30  # in a day, unless the first review alone takes longer
_QUIZ_MINUTES = 10
_QUIZ_ANSWERS = 3  # These make a quiz, since some subjects have no more.
_MOST_ADVICE = 2
_DAYS_BETWEEN_MOCKS = 3  # once the plan is done


@dataclass(frozen=True)
class Step:
    what: str
    why: str
    minutes: int
    command: str
    done: bool
    kata: Kata | None = None
    is_redo: bool = False  # whether the kata has passed before
    mock: dict[str, object] = field(default_factory=dict)  # the terms on which to start one


@dataclass(frozen=True)
class Today:
    goal: Goal
    days_left: int | None  # None if no day was given, and the usual five have gone
    steps: list[Step]
    katas: list[Kata]  # those of the plan that are done, or that there is time for
    left_out: int = 0  # how many tasks there is no time for
    lesson: str = ""  # what mattered most in the last debrief

    @property
    def is_over(self) -> bool:
        return self.days_left is not None and self.days_left < 0

    @property
    def heading(self) -> str:
        interview, days = self.goal.interview, self.days_left or 0
        if interview is None:
            day = f"Day {plans.USUAL_DAYS - days + 1} of {plans.USUAL_DAYS}" if days else "Today"
            return f"{day}, on the plan for {self.goal.told}"
        if self.is_over:
            return f"Your interview was on {interview}, so nothing is due"
        when = {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
        return f"Your interview is {when}, on the plan for {self.goal.told}"

    @property
    def next_step(self) -> Step | None:
        return next((step for step in self.steps if not step.done), None)


def today(session: Session, passing: Sequence[Kata] = ()) -> Today:
    """`passing` are the katas that pass as they stand, whether or not the history knows it."""
    goal, now = plans.current_goal(session), date.fromtimestamp(session.clock())
    days_left: int = (plans.last_day(goal) - now).days
    plan = plans.plans()[goal.told]
    tasks = plan.tasks((plans.last_day(goal) - goal.started).days)
    if goal.interview and days_left < 0:
        return Today(goal, days_left, [], _katas(tasks))
    is_open_ended = goal.interview is None and days_left <= 0
    days = plans.USUAL_DAYS if is_open_ended else max(days_left, 1)
    if days == 1:
        tasks = [*tasks, *(task for task in plan.evening if task not in tasks)]
    past = _Past(session, goal, now, passing)
    undone = [task for task in tasks if (past.day_done(task) or now) >= now]
    ahead = plan.fit(undone, days)
    chosen = [past.step(task) for task in plans.first_day(ahead, days)] or past.extra_mock(tasks)
    advice = past.advice()
    first = [*_without(past.reviews(), advice), *advice]
    chosen = _without(chosen, first)
    quiz = past.quiz()
    steps = [*first, quiz, *chosen] if past.due_questions else [*first, *chosen, quiz]
    kept = [task for task in tasks if task in ahead or task not in undone]
    left_out, lesson = len(tasks) - len(kept), past.last_summary().matters_most
    return Today(goal, None if is_open_ended else days_left, steps, _katas(kept), left_out, lesson)


def with_open_mock(session: Session, plan: Today) -> Today:
    """Put an open mock first, in place of any other, since only one can be open."""
    if (record := session.mocks.current()) is None:
        return plan
    minutes, why = max(round(record.seconds_left / 60), 1), "It is open, and its clock runs."
    resume = Step(f"Finish your {record.terms.round} mock", why, minutes, command("mock"), False)
    resume = replace(resume, mock={"round": record.terms.round})
    return replace(plan, steps=[resume, *(s for s in plan.steps if s.done or not s.mock)])


def _without(steps: list[Step], others: list[Step]) -> list[Step]:
    return [step for step in steps if step.command not in (each.command for each in others)]


def _katas(tasks: Sequence[Task]) -> list[Kata]:
    return [find(task.name) for task in tasks if task.kind == "kata"]


def _day(event: Event) -> date:
    return date.fromtimestamp(event.at)


def _answered(events: Sequence[Event]) -> list[str]:
    """Return the questions of the quiz. A mock's own are recorded in the moment that it ends."""
    ends = [event.at for event in events if event.subject == MOCK]
    answers = (event for event in events if event.subject == QUIZ)
    return [each.detail for each in answers if not any(0 <= each.at - at < 1 for at in ends)]


class _Past:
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

    def day_done(self, task: Task) -> date | None:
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

    def step(self, task: Task) -> Step:
        done = self.day_done(task) is not None
        if (kata := task.kata) is None:
            return self._mock(task.name, task.kind == "blind", done)
        if task.kind == "kata":
            return replace(self._kata(kata, f"{kata.summary}.", 0), done=done)
        why = "There is no time to write it, but you may be asked how it works."
        read = f"{program()} explain {kata.number} --yes"
        return Step(f"Read the note of kata {kata.number}", why, task.minutes, read, done, kata)

    def extra_mock(self, tasks: Sequence[Task]) -> list[Step]:
        """Return a mock for a learner who has done the plan, if it is time for one."""
        ages = [(self._now - _day(event)).days for event, _ in self._mocks]
        if any(0 < age < _DAYS_BETWEEN_MOCKS for age in ages):
            return []
        return [self._mock([task.name for task in tasks if not task.kata][-1], False, 0 in ages)]

    def reviews(self) -> list[Step]:
        steps: list[Step] = []
        for review in schedule.reviews(self._earlier):
            minutes = sum(each.minutes for each in steps) + review.kata.minutes
            if review.due <= self._now and (not steps or minutes <= _REVIEW_MINUTES):
                why = f"It is due for review; {review.reason}."
                steps.append(self._kata(review.kata, why, len(self._earlier)))
        return steps

    def advice(self) -> list[Step]:
        """Return the first things that the last debrief advised, unless done before today."""
        return list(islice(self._all_advice(), _MOST_ADVICE)) if self._mocks else []

    def quiz(self) -> Step:
        why = "Answer aloud, as you will have to."
        if self.due_questions:
            why = f"It begins with {plural(len(self.due_questions), 'question')} to review."
        done = len(_answered(self._events[len(self._earlier) :])) >= _QUIZ_ANSWERS
        return Step("Take the quiz", why, _QUIZ_MINUTES, command("quiz"), done)

    def _all_advice(self) -> Iterator[Step]:
        event, terms = self._mocks[-1]
        since, summary = self._events.index(event), self.last_summary()
        for number, why in summary.katas.items():
            if not any(_day(each) < self._now for each in self._passes(find(number), since)):
                yield self._kata(find(number), f"In your last mock, {why}.", since)
        missed = {*summary.questions}
        if missed - {*_answered(self._earlier[since:])}:
            done = missed <= {*_answered(self._events[since:])}
            again = f"{program()} quiz {' '.join(summary.questions)}"
            why = "Your last debrief has their model answers."
            yield Step("Answer the questions that you missed", why, _QUIZ_MINUTES, again, done)
        if event.what == "failing" and _day(event) < self._now and terms.round in rounds():
            step = self._mock(terms.round, terms.blind, False)
            yield replace(step, what=f"{step.what} again")

    def last_summary(self) -> Finished:
        last = (self._session.mocks.past_record(terms.name) for _, terms in self._mocks[-1:])
        events = (event for record in last if record for event in record.events())
        return next((event for event in events if isinstance(event, Finished)), Finished(0))

    def _passes(self, kata: Kata, since: int = 0) -> list[Event]:
        """Return the passes that ended an attempt, from a place in the history on."""
        ends = (each.events[-1] for each in schedule.attempts(self._events, kata) if each.passed)
        return [event for event in ends if event in self._events[since:]]

    def _kata(self, kata: Kata, why: str, since: int) -> Step:
        """Return the step that is done when the kata passes, from a place in the history on."""
        done = bool(self._passes(kata, since))
        is_redo = len(self._passes(kata)) > len(self._passes(kata, since))
        turns = [e.what for e in self._events if e.subject == kata.id and e.what != "hint"]
        name = {"passed": "reset", "failing": "check"}.get(turns[-1] if turns else "", "show")
        file = short_path(self._session.workspace.file(kata))
        what = f"{'Redo' if is_redo else 'Write'} kata {kata.number}, in {file}"
        how = command("check" if done else name, kata.number)
        return Step(what, why, kata.minutes, how, done, kata, is_redo)

    def _mock(self, name: str, blind: bool, done: bool) -> Step:
        round, what = rounds()[name], f"Sit the {'blind ' * blind}{name} mock"
        why = f"{round.summary}."
        start = mock_command(name, blind)
        return Step(what, why, round.minutes, start, done, mock={"round": name, "blind": blind})
