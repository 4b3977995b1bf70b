"""Print screens, JSON, warnings and a line of progress."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

import click
from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means that graded work fails.


def console(*, stderr: bool = False, file: TextIO | None = None) -> Console:
    """Return a console that ignores markup, and has no colour if piped or if NO_COLOR is set."""
    plain = bool(os.environ.get("NO_COLOR"))
    return _Console(
        file=file,
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if plain else "auto",
        force_interactive=False if plain else None,
    )


def show_progress(line: str = "") -> None:
    """On a terminal, replace the line of progress. Printing anything else erases it."""
    if (screen := console(stderr=True)).is_interactive:
        screen.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 2)))
        screen.print(line[: screen.width - 1], end="", soft_wrap=True)


def show(*paragraphs: RenderableType) -> None:
    show_all(paragraphs)


def show_all(paragraphs: Iterable[RenderableType]) -> None:
    """Print with blank lines in between. A closed pipe must not change the command's exit code."""
    show_progress()
    screen = console()
    with suppress(BrokenPipeError):
        for number, paragraph in enumerate(paragraphs):
            if number:
                screen.line()
            screen.print(paragraph, soft_wrap=isinstance(paragraph, str))


def show_json(data: object) -> None:
    show_progress()
    with suppress(BrokenPipeError):
        click.echo(json.dumps(data))


def warn(message: str) -> None:
    show_progress()
    console(stderr=True).print(message, style="yellow", soft_wrap=True)
