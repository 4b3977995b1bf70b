"""watch."""

from collections.abc import Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue

import click
from rich.console import RenderableType
from rich.text import Text

from bpekata.cli.common import grading, history_of, print_paragraphs
from bpekata.cli.keys import keys_pressed
from bpekata.display.board import listing, short_listing
from bpekata.display.checking import screen
from bpekata.display.lessons import hints
from bpekata.display.terminal import console
from bpekata.grading.children import CHILDREN, Cancelled
from bpekata.practice import saves
from bpekata.practice.checking import Checkup, check_all
from bpekata.practice.hints import next_hints
from bpekata.practice.workspace import Workspace

_QUIT = ("q", "\x03", "\x04")
_FOOTER = Text("Watching kata/ for saves.   h hint   l list   r grade again   q quit", "reverse")


@click.command()
def watch() -> None:
    """Grade on every save."""
    workspace = Workspace.required()
    # A key, or the names of saved files. Whatever outdates a run also stops it.
    events: SimpleQueue[str | set[str]] = SimpleQueue()

    def hear(event: str | set[str]) -> None:
        if isinstance(event, set) or event in _QUIT:
            CHILDREN.cancel()
        events.put(event)

    events.put("r")
    with saves.noticed(workspace.answers, hear), keys_pressed(hear):
        try:
            _serve(workspace, events)
        finally:
            CHILDREN.dismiss()


def _serve(workspace: Workspace, events: SimpleQueue[str | set[str]]) -> None:
    history, saved = history_of(workspace), set[str]()
    checkup: Checkup | None = None
    is_stale = is_listing = False
    while (event := _next(events)) not in _QUIT:
        saved = event if isinstance(event, set) else saved
        is_stale = is_stale or isinstance(event, set) or event == "r"
        CHILDREN.cancelled.clear()
        if is_stale and events.empty():
            with suppress(Cancelled), grading(workspace, retime=event == "r") as progress:
                checkup = check_all(progress, history, saved)
                is_stale = is_listing = False
                _redraw(screen(checkup, then="save"))
                CHILDREN.prepare()
        if checkup and event == "l":
            is_listing = not is_listing
            is_low = console().is_terminal and console().height < len(checkup.board) + 8
            names = (short_listing if is_low else listing)(checkup.board)
            _redraw([names] if is_listing else screen(checkup, then="save"))
        elif checkup and checkup.upcoming and event == "h":
            hint = hints(checkup.upcoming.kata, next_hints(checkup.upcoming, history))
            is_listing = False
            _redraw([*screen(checkup, then="save"), hint])


def _next(events: SimpleQueue[str | set[str]]) -> str | set[str]:
    while True:
        with suppress(Empty):  # Waiting without end would not hear Ctrl-C on Windows.
            return events.get(timeout=1)


def _redraw(paragraphs: Iterable[RenderableType]) -> None:
    if console().is_terminal:
        click.clear()
    else:
        click.echo()
    print_paragraphs([*paragraphs, _FOOTER])
