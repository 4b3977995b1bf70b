"""The screens of `review`, `stats` and `restore --list`."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.results import Kata, KeptAttempt, mistakes
from bpekata.app.review import ReviewPlan, Stats
from bpekata.invocation import command, short_path
from bpekata.text import clock_time, plural

Screen = Iterator[RenderableType]

_MOST_MISTAKES = 8


def review(plan: ReviewPlan) -> Screen:
    if not plan.reviews:
        yield f"Nothing to review yet: a kata comes here once it has passed. {command('check')}"
        return
    due = plan.due
    yield Text("To redo today" if due else "Nothing is due today.", "bold")
    table = _table("kata", "budget", "due", "why")
    for each in due or plan.reviews[:5]:
        days = (each.due - plan.today).days
        when = {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
        when = f"{plural(-days, 'day')} ago" if days < 0 else when
        why = each.reason + "; under way" * each.under_way
        table.add_row(_name(each.kata), f"{each.kata.minutes} min", when, why)
    yield table
    if fresh := [each for each in due if not each.under_way]:
        yield Text(
            f"To keep your code and get a fresh stub: {command('reset', fresh[0].kata.number)}",
            "cyan",
        )


def stats(found: Stats) -> Screen:
    table = _table("kata", "passes", "latest", "best", "budget", "hints")
    for each in found.katas:
        kata, times = each.kata, each.seconds_to_pass
        latest, best = times[-1] if times else None, min(filter(None, times), default=None)
        shown = [_against_budget(seconds, kata.minutes) for seconds in (latest, best)]
        table.add_row(_name(kata), str(len(times)), *shown, f"{kata.minutes}:00", str(each.hints))
    yield table if found.katas else f"Nothing has been checked yet. Start with: {command('check')}"
    if found.mocks_sat:
        yield f"Mock interviews: {found.mocks_passed} of {found.mocks_sat} passed."
    if found.mistakes:
        table = _table("times", "mistake", "")
        for name, count in list(found.mistakes.items())[:_MOST_MISTAKES]:
            table.add_row(str(count), name, mistakes()[name].headline)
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
