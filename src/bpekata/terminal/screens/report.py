"""One kata's verdict: what happened, where, and what to do."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bpekata.app.results import Failure, Kata, Loop, TrainingRow, Verdict, mistakes
from bpekata.invocation import command, init_command, short_path
from bpekata.terminal.screens.board import MARKS
from bpekata.terminal.screens.tables import table, timings
from bpekata.text import VALUE_WIDTH, clip, join_words, printable, side_by_side

_OUTPUT_LINES = 3
_CALL_WIDTH = 300


def report(verdict: Verdict, in_workspace: bool = True) -> RenderableType:
    """Return the heading, and under it the paragraphs that apply."""
    kata, failure = verdict.kata, verdict.failure
    sign, style = MARKS[verdict.state]
    outcome = "passed." if verdict.state == "passed" else "not started."
    message = printable(failure.message if failure else outcome)
    heading = Text.assemble((f"{sign} Kata {kata.number}, {kata.name}: ", style), (message, "bold"))
    paragraphs = list(_failure(failure)) if failure else []
    if verdict.timings:
        paragraphs += timings(verdict)
    if verdict.stand_ins:
        paragraphs.append(Text(_stand_ins(verdict.stand_ins, in_workspace), "dim"))
    if in_workspace:
        paragraphs.append(Text("   ·   ".join(_next_steps(verdict)), "cyan"))
    return Group(heading, indented(paragraphs))


def details(failure: Failure) -> RenderableType:
    """Return what goes under a failure's heading."""
    return indented(_failure(failure))


def indented(paragraphs: Iterable[RenderableType]) -> RenderableType:
    return Group(*(Padding(each, (1, 0, 0, 2), expand=False) for each in paragraphs))


def _failure(failure: Failure) -> Iterator[RenderableType]:
    if failure.call:
        yield Text(printable(clip(failure.short_call, _CALL_WIDTH)))
    if failure.table:
        yield table(failure)
    is_in_table = failure.kind == "wrong-answer" and any(
        isinstance(row, TrainingRow) for row in failure.table
    )
    if (failure.expected or failure.actual) and not is_in_table:
        yield comparison(failure.expected, failure.actual)
    if failure.loop:
        yield Text("This loop never ends:")
    if failure.file and failure.line:
        yield source_line(failure.file, failure.line, failure.code)
    if failure.loop and failure.loop.variables:
        yield _loop_variables(failure.loop)
    if failure.output:
        yield printed(failure.output)
    named = [mistakes()[name] for name in failure.mistakes]
    shown_here = [each for each in named if failure.message == f"{each.headline}."]
    if advice := [*filter(None, [failure.advice]), *(each.rule for each in shown_here)]:
        yield Text(printable("\n".join(advice)))
    if others := [each.headline for each in named if each not in shown_here]:
        yield Text("\n".join(f"Also: {headline}." for headline in others), "yellow")


def source_line(file: Path | str, line: int, code: str) -> Text:
    place = (f"{short_path(file)}:{line}", "cyan")
    return Text.assemble(place, f"\n    {printable(clip(code, 200))}".rstrip())


def _loop_variables(loop: Loop) -> Table:
    words = {"stays": "stays at", "grows": "only grows", "changes": "changes"}
    grid = Table.grid(padding=(0, 2))
    for each in sorted(loop.variables, key=lambda each: list(words).index(each.trend))[:8]:
        values = " → ".join([*each.values, *(["…"] if each.trend != "stays" else [])])
        grid.add_row(printable(each.name), Text(words[each.trend], "dim"), _value(values))
    return grid


def printed(output: str) -> Text:
    lines = output.splitlines()[-_OUTPUT_LINES:]
    shown = "".join(f"\n  {clip(printable(line), 72)}" for line in lines)
    return Text(f"The last lines that your code printed:{shown}", "dim")


def comparison(expected: str | None, actual: str | None) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    expected, actual = side_by_side(expected, actual)
    if expected:
        grid.add_row("expected", Text(expected, "green"))
    if actual:
        grid.add_row("yours", Text(actual, "red"))
    return grid


def _stand_ins(katas: Sequence[Kata], in_workspace: bool) -> str:
    numbers = join_words([str(kata.number) for kata in katas])
    which, verb = (f"katas {numbers}", "have") if len(katas) > 1 else (f"kata {numbers}", "has")
    why = f", because yours {verb} not passed" if in_workspace else ""
    return f"The reference stood in for {which}{why}."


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


def _value(text: str) -> str:
    return printable(clip(text, VALUE_WIDTH))
