"""The plans in course/plans.toml, the learner's choice among them, and how one fits into days."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from bpekata import course
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find, read_toml
from bpekata.errors import InputError
from bpekata.store.goal import Goal, read_goal, write_goal
from bpekata.store.history import MOCK, Event
from bpekata.subjects.script import rounds
from bpekata.text import clip

USUAL_DAYS = 5
_A_WEEK = 7
_MOST_DAYS = 366
_NOTE_MINUTES = 5
_LEAST_MINUTES, _MOST_MINUTES = 30, 80  # of a day's tasks, without its reviews and its quiz


@dataclass(frozen=True)
class PlannedTask:
    kind: str  # "kata", "note" (of a kata), "mock" or "blind" (a mock)
    name: str  # a kata's number, or a round
    earlier: int = 0  # how many like it come before it in its plan

    @property
    def kata(self) -> Kata | None:
        return find(self.name) if self.kind in ("kata", "note") else None

    @property
    def minutes(self) -> int:
        if self.kind == "note":
            return _NOTE_MINUTES
        return (self.kata or rounds()[self.name]).minutes


@dataclass(frozen=True)
class Plan:
    said: str  # what the recruiter said
    evening: list[PlannedTask]  # what to do with one evening; these are the last to be dropped
    steps: list[PlannedTask]  # in order
    more: list[PlannedTask]  # added if there is a week or more

    def tasks(self, days: int) -> list[PlannedTask]:
        return self.steps + self.more if days >= _A_WEEK else self.steps

    def fit(self, undone: Sequence[PlannedTask], days: int) -> list[PlannedTask]:
        """Return the tasks that there is time for, in order."""
        chosen = [task for task in undone if task in self.evening]
        if chosen and days == 1:
            return chosen
        for task in (task for task in undone if task not in self.evening):
            if sum(each.minutes for each in [*chosen, task]) > days * _MOST_MINUTES:
                break
            chosen.append(task)
        return [task for task in undone if task in chosen]


def first_day(tasks: Sequence[PlannedTask], days: int) -> list[PlannedTask]:
    """Return the first of the tasks, as near as can be to an even share of the work."""
    share = max(sum(task.minutes for task in tasks) / days, _LEAST_MINUTES)
    chosen = list(tasks[:1])
    for task in tasks[1:]:
        if sum(each.minutes for each in chosen) + task.minutes / 2 > share:
            break
        chosen.append(task)
    return chosen


@cache
def plans() -> dict[str, Plan]:
    found = {}
    for name, entry in read_toml(Path(course.__file__).with_name("plans.toml")).items():
        tasks, count = _tasks(entry["steps"] + entry["more"]), len(entry["steps"])
        found[name] = Plan(entry["said"], _tasks(entry["evening"]), tasks[:count], tasks[count:])
    return found


def _tasks(entries: list[str]) -> list[PlannedTask]:
    words = [entry.split() for entry in entries]
    return [PlannedTask(each[0], each[1], words[:i].count(each)) for i, each in enumerate(words)]


def current_goal(session: Session) -> Goal:
    """Return the goal that is remembered, or else the usual one, starting today."""
    workspace = session.nearest_workspace
    goal = workspace and read_goal(workspace, session.on_warning)
    return goal if goal and goal.told in plans() else Goal(date.fromtimestamp(session.clock()))


def last_day(goal: Goal) -> date:
    """Return the day of the interview, or the day that stands for it."""
    return goal.interview or goal.started + timedelta(USUAL_DAYS)


def questions_to_learn(session: Session, events: Sequence[Event]) -> set[str]:
    """Return the spoken questions of the plan's subjects, and of those that have been opened."""
    goal = current_goal(session)
    tasks = plans()[goal.told].tasks((last_day(goal) - goal.started).days)
    records = (session.mocks.past_record(e.detail) for e in events if e.subject == MOCK)
    names = {task.name for task in tasks} | {each.terms.round for each in records if each}
    tried = {event.subject for event in events if event.what in ("passed", "failing")}
    opened = [r for r in rounds().values() if r.name in names or find(r.kata).id in tried]
    own = (name for round in opened for name in read_toml(round.folder / "questions.toml"))
    return {*own, *(question.name for round in opened for question in round.questions)}


def remember_goal(session: Session, when: str | None = None, told: str | None = None) -> None:
    """Change what is given, and keep the rest. `when` is a number of days, or a date."""
    goal, today = current_goal(session), date.fromtimestamp(session.clock())
    if told is not None and told not in plans():
        raise InputError(f"there is no plan for {clip(told, 40)!r}. Choose: {', '.join(plans())}")
    interview = goal.interview if when is None else _interview_day(when.strip(), today)
    is_a_new_start = when is not None and last_day(goal) < today
    started = today if is_a_new_start else goal.started
    wanted = Goal(started, told or goal.told, interview)
    if when is not None or told is not None:
        write_goal(session.workspace, wanted)
    elif read_goal(session.workspace, session.on_warning) is None:
        with suppress(OSError):  # Nothing that the learner said is lost.
            write_goal(session.workspace, wanted)


def _interview_day(when: str, today: date) -> date:
    try:
        days = int(when) if when.lstrip("+-").isdigit() else (date.fromisoformat(when) - today).days
    except ValueError:
        like = f"such as 5, or a date such as {today + timedelta(USUAL_DAYS)}"
        raise InputError(
            f"give the days to the interview, {like}; not {clip(when, 40)!r}"
        ) from None
    if days < 0:
        raise InputError("that day is in the past. Give 0 for today, 1 for tomorrow, and so on")
    if days > _MOST_DAYS:
        raise InputError(f"a plan reaches at most {_MOST_DAYS} days ahead")
    return today + timedelta(days)
