"""The screen of `check`: the board, then the one next thing to do."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from bpekata.course.catalogue import INTERVIEW
from bpekata.display.board import board
from bpekata.display.report import invitation, report
from bpekata.display.text import command, plural
from bpekata.grading.verdict import Verdict
from bpekata.practice.checking import Checkup


def screen(checkup: Checkup, then: str = "") -> Iterator[RenderableType]:
    """Yield the paragraphs of the screen. `then` is what to do after an edit, if not to check."""
    file, upcoming = checkup.workspace.file, checkup.upcoming
    yield board(checkup.board)
    if checkup.references:
        yield from _references(checkup.references)
    for verdict in checkup.just_passed:
        yield report(verdict, file(verdict.kata))
    if upcoming and upcoming.failure:
        yield report(upcoming, file(upcoming.kata))
        return
    if all(each.state == "passed" for each in checkup.board if each.kata.track == INTERVIEW):
        yield Text(f"The interview track is done. Now sit one against the clock: {command('mock')}")
    if upcoming:
        opening = "Start here" if checkup.references else "Next"
        yield invitation(
            upcoming.kata, file(upcoming.kata), opening, then or f"run {command('check')}"
        )
    else:
        yield Text(f"Every kata passes. To keep them fresh: {command('review')}", "bold")


def _references(verdicts: Sequence[Verdict]) -> Iterator[RenderableType]:
    yield Text("You have not started a kata yet, so none of your code was graded.")
    if broken := next((each for each in verdicts if each.failure), None):
        yield Text("A reference solution fails, so this copy of bpekata is broken:")
        yield report(broken, broken.kata.solution, in_workspace=False)
    else:
        solutions = plural(len(verdicts), "reference solution")
        yield Text(f"The set-up works: the {solutions} pass. That is our code, not yours.")
