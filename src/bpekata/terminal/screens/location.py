"""The screen of `locate`."""

from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.locating import diff
from bpekata.app.results import Location, Verdict
from bpekata.invocation import command
from bpekata.terminal.screens.lessons import coloured_diff
from bpekata.terminal.screens.report import indented, source_line
from bpekata.text import printable


def screen(verdict: Verdict, found: Location) -> RenderableType:
    if verdict.failure is None:
        return found.message
    kata = verdict.kata
    where = (
        f"look {'at ' * bool(found.line)}{found.place}." if found.place else "no line was found."
    )
    paragraphs = [Text(printable(found.message))]
    if found.line and verdict.failure:
        code = (
            verdict.snapshot.source.line(found.line) if verdict.snapshot else verdict.failure.code
        )
        paragraphs.insert(0, source_line(verdict.path, found.line, "" if found.fixed else code))
    if found.fixed:
        paragraphs.append(coloured_diff(diff(verdict, found)))
        paragraphs.append(Text("Your file is unchanged."))
    elif not found.line:
        paragraphs.append(Text(f"To step through it: {command('debug', kata.number)}", "cyan"))
    heading = Text(printable(f"Kata {kata.number}, {kata.name}: {where}"), "bold")
    return Group(heading, indented(paragraphs))
