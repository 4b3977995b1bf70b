"""What several commands share."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import RenderableType

from bpekata.display.terminal import console, passing_status
from bpekata.practice.history import History
from bpekata.practice.progress import Progress
from bpekata.practice.workspace import Workspace

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def print_json(data: object) -> None:
    click.echo(json.dumps(data))


def print_paragraphs(paragraphs: Iterable[RenderableType]) -> None:
    """Print with a blank line between one and the next."""
    screen = console()
    for number, paragraph in enumerate(paragraphs):
        if number:
            screen.line()
        screen.print(paragraph)


def warn(message: str) -> None:
    console(stderr=True).print(message, style="yellow", soft_wrap=True)


def history_of(workspace: Workspace) -> History:
    return History(workspace, warn)


@contextmanager
def grading(workspace: Workspace, retime: bool = False) -> Iterator[Progress]:
    """Give the workspace's progress, and say meanwhile which kata is being graded."""
    with passing_status() as say:
        yield Progress(workspace, lambda kata: say(f"Checking kata {kata.number}…"), retime)
