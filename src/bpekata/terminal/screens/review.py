"""The screens of `review`, `stats` and `restore --list`."""

from collections.abc import Iterator, Sequence
from datetime import date

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.results import Kata, KeptAttempt, mistakes
from bpekata.app.review import ReviewPlan, Stats
from bpekata.invocation import command, short_path
from bpekata.text import clock_time, plural

Screen = Iterator[RenderableType]

_MAX_MISTAKES = 8
_MAX_UPCOMING = 5
_MAX_MOCKS = 10
_MET = {True: Text("✓", "green"), False: Text("✗", "red"), None: Text("–", "dim")}


def review(plan: ReviewPlan) -> Screen:
    if plan.interview and not plan.reviews and not plan.questions:
        yield f"Nothing is due, since reviews end with your interview, on {plan.interview}."
        return
    if not plan.reviews and not plan.questions:
        yield f"Nothing to review yet: a kata comes here once it passes. Run: {command('check')}"
        return
    is_due = plan.due or plan.due_questions
    yield Text("To redo today" if is_due else "Nothing is due today.", "bold")
    if plan.reviews:
        yield from _katas_to_redo(plan)
    if plan.questions:
        yield from _questions_to_redo(plan)


def _katas_to_redo(plan: ReviewPlan) -> Screen:
    shown = plan.due or plan.reviews[:_MAX_UPCOMING]
    table = _table("kata", "budget", "due", "why")
    for each in shown:
        why = each.reason + "; under way" * each.under_way
        table.add_row(_name(each.kata), f"{each.kata.minutes} min", _when(each.due, plan), why)
    yield table
    if rest := plan.reviews[len(shown) :]:
        yield f"And {plural(len(rest), 'more kata')}, the first {_when(rest[0].due, plan)}."
    if fresh := [each for each in plan.due if not each.under_way]:
        reset = command("reset", fresh[0].kata.number)
        yield Text(f"To keep your code and get a fresh stub: {reset}", "cyan")


def _questions_to_redo(plan: ReviewPlan) -> Screen:
    shown = plan.due_questions or plan.questions[:_MAX_UPCOMING]
    table = _table("question", "due", "why")
    for each in shown:
        table.add_row(each.name, _when(each.due, plan), each.reason)
    yield table
    if rest := plan.questions[len(shown) :]:
        yield f"And {plural(len(rest), 'more question')}, the first {_when(rest[0].due, plan)}."
    if plan.due_questions:
        yield Text(f"To answer them: {command('quiz')}", "cyan")


def _when(due: date, plan: ReviewPlan) -> str:
    days = (due - plan.today).days
    if days < 0:
        return f"{plural(-days, 'day')} ago"
    return {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")


def stats(found: Stats) -> Screen:
    table = _table("kata", "passes", "latest", "best", "budget", "hints")
    for each in found.katas:
        kata, times = each.kata, each.seconds_to_pass
        latest, best = times[-1] if times else None, min(filter(None, times), default=None)
        shown = [_against_budget(seconds, kata.minutes) for seconds in (latest, best)]
        table.add_row(_name(kata), str(len(times)), *shown, f"{kata.minutes}:00", str(each.hints))
    yield table if found.katas else f"No kata has been checked yet. Start with: {command('check')}"
    if found.mocks:
        yield from _mocks(found)
    if found.mistakes:
        table = _table("times", "mistake", "")
        for name, count in list(found.mistakes.items())[:_MAX_MISTAKES]:
            table.add_row(str(count), name, mistakes()[name].headline)
        yield table


def _mocks(found: Stats) -> Screen:
    shown = found.mocks[-_MAX_MOCKS:]
    latest = f" These are the latest {len(shown)}." if len(shown) < len(found.mocks) else ""
    yield f"Mock interviews: {found.mocks_passed} of {len(found.mocks)} passed.{latest}"
    numbers = [str(n) for n in range(1, len(found.mocks) + 1)][-_MAX_MOCKS:]
    table = _table("mock", "day", "round", "passed", "submissions", "hints", "bugs caught")
    for number, mock in zip(numbers, shown, strict=True):
        when = f" at {clock_time(mock.seconds_to_pass)}" if mock.seconds_to_pass else ""
        counts = ("–" if n is None else str(n) for n in (mock.submissions, mock.hints, mock.caught))
        table.add_row(number, str(mock.day), mock.round or "–", _MET[mock.passed] + when, *counts)
    yield table
    if trends := found.rubric_trends:
        table = _table("rubric, by mock", *numbers)
        for line, results in trends.items():
            table.add_row(line, *(_MET[met] for met in results[-_MAX_MOCKS:]))
        yield table


def kept_attempts(kept: Sequence[KeptAttempt]) -> RenderableType:
    if not kept:
        return "No attempt has been kept: one is kept at each reset."
    table = _table("attempt", "kept", "lines", f"in {short_path(kept[0].file.parent)}")
    for each in kept:
        when = f"{each.kept_at.astimezone():%Y-%m-%d %H:%M}"
        table.add_row(str(each.number), when, str(each.lines), each.file.name)
    return table


def _against_budget(seconds: float | None, minutes: int) -> Text:
    if seconds is None:
        return Text("–", "dim")
    return Text(clock_time(seconds), "green" if seconds <= 60 * minutes else "red")


def _name(kata: Kata) -> str:
    return f"{kata.number:2} {kata.name}"


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, header_style="dim", pad_edge=False)
