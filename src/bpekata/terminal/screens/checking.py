"""The screen of `check`: the board, then the one next thing to do."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from bpekata.app.practice import CheckResult
from bpekata.app.results import Verdict
from bpekata.invocation import command, init_command, short_path
from bpekata.terminal.screens.board import board
from bpekata.terminal.screens.report import own_tests_line, report
from bpekata.text import join_words, plural


def screen(result: CheckResult, then: str) -> Iterator[RenderableType]:
    """Yield the paragraphs of the screen. `then` says what to do after an edit."""
    upcoming = result.next_up
    yield board(result.in_view)
    if folded := len(result.board) - len(result.in_view):
        yield Text(f"{plural(folded, 'more kata')} can wait: {command('list')}", "dim")
    if absent := result.not_in_workspace:
        yield _how_to_add(absent)
    if result.references:
        yield from _references(result.references)
    reported = (result.just_passed, upcoming)
    yield from (
        own_tests_line(v) for v in result.board if v.failing_own_tests and v not in reported
    )
    if result.just_passed:
        yield report(result.just_passed)
    if upcoming and upcoming.failure:
        yield report(upcoming)
        return
    if result.is_ready_for_a_mock:
        yield Text(f"The interview track is done. Now try a mock interview: {command('mock')}")
    if upcoming:
        kata, opening = upcoming.kata, "Start here" if result.references else "Next"
        task = f"{opening}: kata {kata.number}, {kata.name}. {kata.summary} ({kata.minutes} min)."
        file = (short_path(upcoming.path), "cyan")
        verb = "Open" if upcoming.path.exists() else "Add"
        yield Text.assemble((task, "bold"), f"\n{verb} ", file, f", edit it, then {then}.")
    else:
        yield Text(f"Every kata in your plan passes. For what is next: {command('today')}", "bold")


def _references(verdicts: Sequence[Verdict]) -> Iterator[RenderableType]:
    yield Text("You have not started a kata yet, so none of your code was graded.")
    if broken := next((each for each in verdicts if each.failure), None):
        yield Text("A reference solution fails, so this copy of bpekata is broken:")
        yield report(broken, in_workspace=False)
    else:
        solutions = plural(len(verdicts), "reference solution")
        yield Text(f"The set-up works: the {solutions} pass. That is our code, not yours.")


def _how_to_add(absent: Sequence[Verdict]) -> Text:
    numbers = join_words([str(each.kata.number) for each in absent])
    which = f"Katas {numbers} are" if len(absent) > 1 else f"Kata {numbers} is"
    how = init_command(absent[0].path.parents[1])
    return Text(f"{which} newer than this workspace.\nTo add what is missing: {how}", "dim")
