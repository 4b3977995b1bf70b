"""The board: every kata's state at a glance, and the longer list."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.results import INTERVIEW, Verdict

MARKS = {"passed": ("✓", "green"), "failing": ("✗", "bold red"), "todo": ("·", "dim")}


def board(verdicts: Sequence[Verdict]) -> RenderableType:
    """Return a few lines: the interview track by name, the later tracks by number."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    for track, members in _tracks(verdicts):
        named = track == INTERVIEW
        marks = [_mark(each, f" {each.kata.name}" if named else "") for each in members]
        rows = [marks[:4], marks[4:]] if named else [marks]
        lines = Text("\n").join(Text("  ").join(row) for row in rows)
        grid.add_row(Text(track, "bold" if named else "dim"), lines)
    return grid


def listing(verdicts: Sequence[Verdict]) -> RenderableType:
    """Return a line for each kata, with its task and its time budget."""
    parts: list[RenderableType] = []
    width = max(len(each.kata.name) for each in verdicts)
    for track, members in _tracks(verdicts):
        aside = "  all that the interview itself needs" if track == INTERVIEW else ""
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


def _tracks(verdicts: Sequence[Verdict]) -> Iterator[tuple[str, Iterator[Verdict]]]:
    return groupby(verdicts, lambda verdict: verdict.kata.track)


def _mark(verdict: Verdict, label: str) -> Text:
    sign, style = MARKS[verdict.state]
    return Text(f"{sign} {verdict.kata.number}{label}", style)
