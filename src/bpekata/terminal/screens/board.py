"""The board: every kata's state at a glance, and the longer list."""

from collections.abc import Iterable, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.results import INTERVIEW, Verdict
from bpekata.text import printable

MARKS = {"passed": ("✓", "green"), "failing": ("✗", "bold red"), "todo": ("·", "dim")}


def mark(state: str, words: str) -> Text:
    sign, style = ("?", "yellow") if state == "submitted" else MARKS[state]
    return Text(f"{sign} {printable(words)}", style)


def board(verdicts: Sequence[Verdict]) -> RenderableType:
    """Return a few lines: the interview track by name, the later tracks by number."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    for track, members in _tracks(verdicts):
        named = track == INTERVIEW
        first = [each for each in members if not each.kata.optional]
        marks = [_mark(each, f" {each.kata.name}" if named else "") for each in first]
        rows = [marks[:4], marks[4:]] if named else [marks]
        rows += [
            [_mark(each, f" {each.kata.name} (optional)")] for each in members if each.kata.optional
        ]
        lines = Text("\n").join(Text("  ").join(row) for row in rows if row)
        grid.add_row(Text(track, "bold" if named else "dim"), lines)
    return grid


def listing(verdicts: Sequence[Verdict]) -> RenderableType:
    """Return a line for each kata, with its task and its time budget."""
    parts: list[RenderableType] = []
    width = max(len(each.kata.name) for each in verdicts)
    for track, members in _tracks(verdicts):
        needed = [each.kata.number for each in members if each.kata.is_essential]
        aside = (
            f"  {needed[0]}–{needed[-1]} are all that the interview itself needs" if needed else ""
        )
        parts.append(Text.assemble((track, "bold"), (aside, "dim")))
        for each in members:
            kata, (sign, style) = each.kata, MARKS[each.state]
            name = f"  {sign} {kata.number:2} {kata.name:{width}}"
            parts.append(Text.assemble((name, style), f" {kata.minutes:2} min  {kata.summary}"))
    return Group(*parts)


def short_listing(verdicts: Sequence[Verdict]) -> RenderableType:
    """Return every kata's name, for a screen that `listing` would overflow."""
    parts: list[RenderableType] = []
    for track, members in _tracks(verdicts):
        names = [_mark(each, f" {each.kata.name}") for each in members]
        parts += [Text(track, "bold"), Columns(names, width=23)]
    return Group(*parts)


def _tracks(verdicts: Sequence[Verdict]) -> Iterable[tuple[str, list[Verdict]]]:
    tracks: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        tracks.setdefault(verdict.kata.track, []).append(verdict)
    return tracks.items()


def _mark(verdict: Verdict, label: str) -> Text:
    sign, style = MARKS[verdict.state]
    return Text(f"{sign} {verdict.kata.number}{label}", style)
