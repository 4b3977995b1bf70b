"""The `watch` command."""

from collections.abc import Iterable

import click
from rich.console import RenderableType
from rich.text import Text

from bpekata.app.practice import CheckResult
from bpekata.app.watching import Watch
from bpekata.terminal.commands.options import session
from bpekata.terminal.keys import keys_pressed
from bpekata.terminal.output import console, show_all
from bpekata.terminal.screens.board import listing, short_listing
from bpekata.terminal.screens.checking import screen
from bpekata.terminal.screens.lessons import hints

_QUIT = ("q", "\x03", "\x04")  # q, Ctrl-C and Ctrl-D
_FOOTER = Text("Watching kata/ for saves.   h hint   l list   r grade again   q quit", "reverse")


@click.command()
def watch() -> None:
    """Grade on every save."""
    watching = Watch(session())

    def on_key(key: str) -> None:
        if key in _QUIT:
            watching.stop()
        elif key == "r":
            watching.grade_again()
        else:
            watching.post(key)

    result, is_listing = None, False
    with keys_pressed(on_key):
        for event in watching:
            if isinstance(event, CheckResult):
                result, is_listing = event, False
                _redraw(screen(result, then="save"))
            elif result and event == "l":
                is_listing = not is_listing
                _redraw([_listing(result)] if is_listing else screen(result, then="save"))
            elif result and result.next_up and event == "h":
                is_listing = False
                if chosen := watching.next_hints(result.next_up):
                    _redraw([*screen(result, then="save"), hints(chosen)])


def _listing(result: CheckResult) -> RenderableType:
    is_too_long = console().is_terminal and console().height < len(result.board) + 8
    return short_listing(result.board) if is_too_long else listing(result.board)


def _redraw(paragraphs: Iterable[RenderableType]) -> None:
    if console().is_terminal:
        console().clear()
    else:
        click.echo()
    show_all([*paragraphs, _FOOTER])
