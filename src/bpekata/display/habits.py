"""The screens of `review`, `stats` and `restore --list`."""

from collections.abc import Iterator, Sequence
from datetime import date

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.display.report import nearby
from bpekata.display.text import clock_time, command, plural
from bpekata.practice.attempts import Attempt
from bpekata.practice.schedule import Go, Review

Screen = Iterator[RenderableType]

_MOST_MISTAKES = 8


def review(reviews: Sequence[Review], today: date) -> Screen:
    if not reviews:
        yield f"Nothing to review yet: a kata comes here once it has passed. {command('check')}"
        return
    due = [each for each in reviews if each.due <= today]
    yield Text("To redo today" if due else "Nothing is due today.", "bold")
    table = _table("kata", "budget", "due", "why")
    for each in due or reviews[:5]:
        days = (each.due - today).days
        when = {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
        when = f"{plural(-days, 'day')} ago" if days < 0 else when
        why = each.reason + "; under way" * each.under_way
        table.add_row(_name(each.kata), f"{each.kata.minutes} min", when, why)
    yield table
    if fresh := [each for each in due if not each.under_way]:
        yield Text(
            f"For a fresh stub, your code kept: {command('reset', fresh[0].kata.number)}", "cyan"
        )


def stats(
    goes: Sequence[tuple[Kata, list[Go]]],
    recurring: Sequence[tuple[str, int]],
    mocks: Sequence[bool],
) -> Screen:
    table = _table("kata", "passes", "latest", "best", "budget", "hints")
    for kata, each in goes:
        passes = [go for go in each if go.passed]
        latest = passes[-1].seconds if passes else None
        best = min(filter(None, (go.seconds for go in passes)), default=None)
        times = [_against(seconds, kata.minutes) for seconds in (latest, best)]
        hints = sum(go.hints for go in each)
        table.add_row(_name(kata), str(len(passes)), *times, f"{kata.minutes}:00", str(hints))
    yield table if goes else f"The history shows no checks: {command('check')}"
    if mocks:
        yield f"Mock interviews: {sum(mocks)} of {len(mocks)} passed."
    if recurring:
        table = _table("times", "mistake", "")
        for name, count in recurring[:_MOST_MISTAKES]:
            table.add_row(str(count), name, mistakes()[name].headline)
        yield table


def attempts(kept: Sequence[Attempt]) -> RenderableType:
    if not kept:
        return "No attempt has been kept: one is kept at each reset."
    table = _table("attempt", "kept", "lines", f"in {nearby(kept[0].file.parent)}")
    for each in kept:
        lines = len(each.file.read_bytes().splitlines())
        when = f"{each.kept_at.astimezone():%Y-%m-%d %H:%M}"
        table.add_row(str(each.number), when, str(lines), each.file.name)
    return table


def _against(seconds: float | None, minutes: int) -> Text:
    if seconds is None:
        return Text("–", "dim")
    return Text(clock_time(seconds), "green" if seconds <= 60 * minutes else "red")


def _name(kata: Kata) -> str:
    return f"{kata.number:2} {kata.name}"


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, header_style="dim", pad_edge=False)
