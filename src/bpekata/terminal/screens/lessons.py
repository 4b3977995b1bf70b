"""A kata's task, its hints, and its note with the reference."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bpekata.app.lessons import Explanation, Task
from bpekata.text import printable

if TYPE_CHECKING:
    from bpekata.app.hints import Hint

_SIDE_BY_SIDE = 150  # columns


def task(shown: Task) -> RenderableType:
    kata = shown.kata
    heading = f"{kata.track} track  ·  about {kata.minutes} minutes  ·  kata/{kata.filename}\n"
    return Group(Text(heading, "bold"), _code(shown.stub))


def hints(chosen: Sequence["Hint"]) -> RenderableType:
    parts: list[RenderableType] = []
    if len(chosen) > 1:
        parts.append(Text("You have seen every hint. Here they are again.\n", "dim"))
    for hint in chosen:
        parts.append(Text(f"Kata {hint.kata.number}, {hint.kata.name}: {hint.title}", "bold"))
        body = [Text(f"  {printable(hint.code)}")] if hint.code else []
        body += [coloured_diff(hint.diff)] if hint.diff else []
        parts.append(Padding(Group(*body, markdown(hint.text)), (0, 0, 0, 2)))
    return Group(*parts)


def explanation(shown: Explanation, width: int) -> RenderableType:
    """Return the reference beside the learner's code, or under it if narrow, and then the note."""
    sources = {"Yours": shown.yours, "The reference": shown.reference}
    panes = [Group(Text(title, "bold"), _code(code), "") for title, code in sources.items() if code]
    grid = Table.grid(padding=(0, 3))
    for row in [panes] if width >= _SIDE_BY_SIDE else [[pane] for pane in panes]:
        grid.add_row(*row)
    heading = Text(f"Kata {shown.kata.number}, {shown.kata.name}\n", "bold")
    return Group(grid, heading, markdown(shown.kata.note))


def coloured_diff(diff: str) -> Text:
    styles = {"-": "red", "+": "green"}
    lines = printable(diff).split("\n")
    return Text("\n").join(Text(line, styles.get(line[:1], "dim")) for line in lines)


def markdown(text: str) -> RenderableType:
    from rich.markdown import Markdown  # It is slow to import, and `check` does not need it.

    return Markdown(text, code_theme="ansi_dark", hyperlinks=False)


def _code(source: str) -> RenderableType:
    from rich.syntax import Syntax

    return Syntax(printable(source.strip()), "python", theme="ansi_dark", word_wrap=True)
