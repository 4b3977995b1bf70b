"""What there is to read about a kata: its task, its hints, its note and its reference."""

import ast
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from bpekata.course.catalogue import Kata
from bpekata.course.stubs import stub
from bpekata.display.markdown import rendered
from bpekata.display.text import printable
from bpekata.practice.hints import Hint

_SIDE_BY_SIDE = 150  # columns


def task(kata: Kata) -> RenderableType:
    heading = f"{kata.track} track  ·  about {kata.minutes} minutes  ·  kata/{kata.filename}\n"
    return Group(Text(heading, "bold"), _code(stub(kata)))


def hints(kata: Kata, chosen: Sequence[Hint]) -> RenderableType:
    parts: list[RenderableType] = []
    if len(chosen) > 1:
        parts.append(Text("You have seen every hint. Here they are again.\n", "dim"))
    for hint in chosen:
        parts.append(Text(f"Kata {kata.number}, {kata.name}: {hint.title}", "bold"))
        parts.append(Padding(rendered(hint.text), (0, 0, 0, 2)))
    return Group(*parts)


def explanation(kata: Kata, yours: str | None, width: int) -> RenderableType:
    """Return the reference beside the learner's code, or under it if narrow, and then the note."""
    sources = {"Yours": yours, "The reference": kata.solution.read_text(encoding="utf-8")}
    panes = [
        Group(Text(title, "bold"), _code(_without_docstrings(source)), "")
        for title, source in sources.items()
        if source
    ]
    grid = Table.grid(padding=(0, 3))
    for row in [panes] if width >= _SIDE_BY_SIDE else [[pane] for pane in panes]:
        grid.add_row(*row)
    heading = Text(f"Kata {kata.number}, {kata.name}\n", "bold")
    return Group(grid, heading, rendered(kata.note))


def _code(source: str) -> Syntax:
    return Syntax(printable(source.strip()), "python", theme="ansi_dark", word_wrap=True)


def _without_docstrings(source: str) -> str:
    """Leave out the task, which is the same on both sides."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return source
    skipped: set[int] = set()
    for node in nodes:
        match node:
            case ast.Expr(value=ast.Constant(value=str()), end_lineno=int(last)):
                skipped.update(range(node.lineno, last + 1))
    lines = enumerate(source.split("\n"), 1)
    return "\n".join(line for number, line in lines if number not in skipped)
