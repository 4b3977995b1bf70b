"""The screen of `locate`."""

from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.reports import UNCHANGED, where_to_look
from bpekata.app.results import Location, Verdict
from bpekata.invocation import program
from bpekata.terminal.screens.lessons import coloured_diff
from bpekata.terminal.screens.report import indented, source_line
from bpekata.text import diff, printable


def screen(verdict: Verdict, found: Location) -> RenderableType:
    if verdict.failure is None:
        return found.message
    kata = verdict.kata
    paragraphs = [Text(printable(found.message))]
    if found.line and verdict.failure:
        code = (
            verdict.snapshot.source.line(found.line) if verdict.snapshot else verdict.failure.code
        )
        paragraphs.insert(0, source_line(verdict.path, found.line, "" if found.fixed else code))
    if found.fixed and verdict.snapshot:
        paragraphs.append(coloured_diff(diff(verdict.snapshot.source.text, found.fixed)))
        paragraphs.append(Text(UNCHANGED))
    elif not found.line:
        paragraphs.append(
            Text(f"To step through it: {program()} run {kata.number} --steps", "cyan")
        )
    heading = Text(printable(f"Kata {kata.number}, {kata.name}: {where_to_look(found)}"), "bold")
    return Group(heading, indented(paragraphs))
