"""One kata's verdict: what happened, where, and what to do."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bpekata.app import reports
from bpekata.app.report_tables import timings_table
from bpekata.app.results import Failure, Verdict
from bpekata.invocation import command, init_command, short_path
from bpekata.terminal.screens import tables
from bpekata.terminal.screens.board import MARKS
from bpekata.text import clip, printable

_OUTPUT_LINES = 3


def report(verdict: Verdict, in_workspace: bool = True) -> RenderableType:
    """Return the heading, and under it the paragraphs that apply."""
    kata, failure = verdict.kata, verdict.failure
    sign, style = MARKS[verdict.state]
    message = printable(reports.outcome(verdict))
    heading = Text.assemble((f"{sign} Kata {kata.number}, {kata.name}: ", style), (message, "bold"))
    paragraphs = list(_failure(failure)) if failure else []
    if verdict.timings:
        paragraphs += tables.timings(timings_table(verdict.timings))
    if verdict.stand_ins:
        paragraphs.append(Text(reports.stand_ins(verdict.stand_ins, in_workspace), "dim"))
    if verdict.failing_own_tests:
        paragraphs.append(own_tests_line(verdict))
    if in_workspace:
        paragraphs.append(Text("   ·   ".join(_next_steps(verdict)), "cyan"))
    return Group(heading, indented(paragraphs))


def own_tests_line(verdict: Verdict) -> Text:
    how = command("run", verdict.kata.number)
    return Text(printable(f"{reports.own_tests(verdict)} To see why: {how}"), "yellow")


def details(failure: Failure) -> RenderableType:
    """Return what goes under a failure's heading."""
    return indented(_failure(failure))


def indented(paragraphs: Iterable[RenderableType]) -> RenderableType:
    return Group(*(Padding(each, (1, 0, 0, 2), expand=False) for each in paragraphs))


def _failure(failure: Failure) -> Iterator[RenderableType]:
    words = reports.failure_report(failure)
    if words.call:
        yield Text(words.call)
    if words.table:
        yield tables.rounds(words.table)
    if words.compares:
        yield comparison(failure.expected, failure.actual)
    if words.about_the_line:
        yield Text(words.about_the_line)
    if failure.file and failure.line:
        yield source_line(failure.file, failure.line, failure.code)
    if words.variables:
        yield _loop_variables(words.variables)
    if failure.output:
        yield printed(failure.output)
    if words.advice:
        yield Text("\n".join(words.advice))
    if words.other_mistakes:
        yield Text("\n".join(words.other_mistakes), "yellow")


def source_line(file: Path | str, line: int, code: str) -> Text:
    place = (f"{short_path(file)}:{line}", "cyan")
    return Text.assemble(place, f"\n    {printable(clip(code, 200))}".rstrip())


def _loop_variables(variables: Sequence[reports.VariableTrend]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for each in variables:
        grid.add_row(each.name, Text(each.trend, "dim"), each.values)
    return grid


def printed(output: str) -> Text:
    lines = output.splitlines()[-_OUTPUT_LINES:]
    shown = "".join(f"\n  {clip(printable(line), 72)}" for line in lines)
    return Text(reports.PRINTED + shown, "dim")


def comparison(expected: str | None, actual: str | None) -> Table:
    return labelled_values(
        (each.label, Text(each.text, "green" if each.is_right else "red"))
        for each in reports.compared_values(expected, actual)
    )


def labelled_values(rows: Iterable[tuple[str, Text]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for label, value in rows:
        grid.add_row(label, value)
    return grid


def _next_steps(verdict: Verdict) -> list[str]:
    number = verdict.kata.number
    if verdict.state == "passed":
        return [f"Why it works, and the reference: {command('explain', number)}"]
    if verdict.state == "todo" and not verdict.path.exists():
        return [
            f"It is newer than this workspace. To add it: {init_command(verdict.path.parents[1])}"
        ]
    if not verdict.path.exists():
        return [f"For a fresh stub: {command('reset', number)}"]
    steps = [short_path(verdict.path), command("hint", number)]
    if verdict.failure and verdict.failure.kind not in ("syntax", "missing", "too-slow"):
        steps.append(command("debug", number))
    return steps
