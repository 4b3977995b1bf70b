"""One kata's verdict: what happened, where, and what to do."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.display.board import MARKS
from bpekata.display.text import clip, command, printable, spaced
from bpekata.grading.sources import read_source
from bpekata.grading.verdict import Failed, Failure, Verdict

_VALUE_WIDTH = 400
_OUTPUT_LINES = 6


def report(verdict: Verdict, path: Path, in_workspace: bool = True) -> RenderableType:
    """Return the heading, and under it the paragraphs that apply."""
    kata, failure = verdict.kata, verdict.failure
    sign, style = MARKS[verdict.state]
    said = (
        failure.message if failure else {"passed": "passed.", "todo": "not started."}[verdict.state]
    )
    heading = Text.assemble(
        (f"{sign} Kata {kata.number}, {kata.name}: ", style), (printable(said), "bold")
    )
    paragraphs = list(_failure(failure)) if failure else []
    if verdict.stand_ins:
        paragraphs.append(Text(_stand_ins(verdict.stand_ins, in_workspace), "dim"))
    if in_workspace:
        paragraphs.append(Text("   ·   ".join(_next_steps(verdict, path)), "cyan"))
    return Group(heading, _indented(paragraphs))


def details(failure: Failure) -> RenderableType:
    """Return what goes under a failure's heading."""
    return _indented(_failure(failure))


def _indented(paragraphs: Iterable[RenderableType]) -> RenderableType:
    return Group(*(Padding(each, (1, 0, 0, 2), expand=False) for each in paragraphs))


def invitation(kata: Kata, path: Path, opening: str, then: str) -> Text:
    """Return the lines that send a learner to a kata."""
    task = f"{opening}: kata {kata.number}, {kata.name}. {kata.summary} ({kata.minutes} min)."
    return Text.assemble(
        (task, "bold"), "\nOpen ", (nearby(path), "cyan"), f", edit it, then {then}."
    )


def nearby(path: Path | str) -> str:
    """Return a path as it would be typed here."""
    with suppress(ValueError):  # On Windows it may be on another drive.
        path = min(str(path), os.path.relpath(path), key=len)
    return printable(str(path))


def _failure(failure: Failure) -> Iterator[RenderableType]:
    if failure.call:
        yield Text(_value(failure.call))
    if failure.table:
        yield _table(failure.table)
    if failure.actual and "expected" not in next(iter(failure.table), []):
        yield comparison(failure.expected, failure.actual)
    if failure.file and failure.line:
        yield _source_line(Path(failure.file), failure.line)
    if failure.output:
        yield printed(failure.output)
    named = [mistakes()[name] for name in failure.mistakes]
    shown_here = [each for each in named if failure.message == f"{each.headline}."]
    if advice := [*filter(None, [failure.advice]), *(each.rule for each in shown_here)]:
        yield Text(printable("\n".join(advice)))
    if others := [each.headline for each in named if each not in shown_here]:
        yield Text("\n".join(f"Also: {headline}." for headline in others), "yellow")


def _table(table: list[list[str]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for _ in range(len(table[0]) + 1):
        grid.add_column(overflow="fold")
    headings, *rows, last = table
    grid.add_row(*headings, style="dim")
    for row in rows:
        grid.add_row(*row)
    grid.add_row(*last[:-1], Text(last[-1], "red"), Text("←", "bold red"))
    return grid


def printed(output: str) -> Text:
    lines = output.splitlines()[-_OUTPUT_LINES:]
    shown = "".join(f"\n  {clip(printable(line), 72)}" for line in lines)
    return Text(f"The last that it printed:{shown}", "dim")


def comparison(expected: str | None, actual: str) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    if expected:
        # Long values are cut so that the place where they part stays in view.
        start = max(0, len(os.path.commonprefix([expected, actual])) - _VALUE_WIDTH // 4)  # noqa: RUF071
        expected, actual = (("…" if start else "") + each[start:] for each in (expected, actual))
        grid.add_row("expected", Text(_value(expected), "green"))
    grid.add_row("yours", Text(_value(actual), "red"))
    return grid


def _source_line(file: Path, number: int) -> Text:
    code = ""
    with suppress(Failed, IndexError):
        code = clip(printable(read_source(file).split("\n")[number - 1].strip()), 200)
    return Text.assemble((f"{nearby(file)}:{number}", "cyan"), f"\n    {code}".rstrip())


def _stand_ins(numbers: tuple[int, ...], in_workspace: bool) -> str:
    most = numbers[1:]
    which = f"{'katas' if most else 'kata'} {spaced([str(number) for number in numbers])}"
    why = f", where yours {'have' if most else 'has'} not passed" if in_workspace else ""
    return f"The reference stood in for {which}{why}."


def _next_steps(verdict: Verdict, path: Path) -> list[str]:
    number = verdict.kata.number
    if verdict.state == "passed":
        return [f"Why it works, and the reference: {command('explain', number)}"]
    if not path.exists():
        return [f"For a fresh stub: {command('reset', number)}"]
    replayable = verdict.failure and verdict.failure.kind not in ("syntax", "missing", "too-slow")
    return [
        nearby(path),
        command("hint", number),
        *([command("debug", number)] if replayable else []),
    ]


def _value(text: str) -> str:
    return printable(clip(text, _VALUE_WIDTH))
