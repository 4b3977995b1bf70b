"""What to do today. It is worked out from the goal and the history, so what was missed comes back.

The day's tasks depend only on what was done before today, so they stay put as they are ticked off.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bpekata.app import plans
from bpekata.app.plans import PlannedTask
from bpekata.app.session import Session
from bpekata.app.today_steps import Past, TodayStep
from bpekata.course.catalogue import Kata, find
from bpekata.invocation import command
from bpekata.store.goal import Goal


@dataclass(frozen=True)
class Today:
    goal: Goal
    days_left: int | None  # None if no day was given, and the usual five have gone
    steps: list[TodayStep]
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
    def next_step(self) -> TodayStep | None:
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
    past = Past(session, goal, now, passing)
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
    resume = TodayStep(
        f"Finish your {record.terms.round} mock", why, minutes, command("mock"), False
    )
    resume = replace(resume, mock={"round": record.terms.round})
    return replace(plan, steps=[resume, *(s for s in plan.steps if s.done or not s.mock)])


def _without(steps: list[TodayStep], others: list[TodayStep]) -> list[TodayStep]:
    return [step for step in steps if step.command not in (each.command for each in others)]


def _katas(tasks: Sequence[PlannedTask]) -> list[Kata]:
    return [find(task.name) for task in tasks if task.kind == "kata"]
