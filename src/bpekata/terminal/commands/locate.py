"""The `locate` command."""

from pathlib import Path

import click

from bpekata.app import locating
from bpekata.terminal.commands.options import EXISTING_FILE, json_option, session
from bpekata.terminal.output import show, show_json
from bpekata.terminal.screens.location import screen


@click.command()
@click.argument("kata", required=False)
@click.option("--file", type=EXISTING_FILE, help="Search this file. Needs no workspace.")
@json_option
def locate(kata: str | None, file: Path | None, as_json: bool) -> int:
    """Find the bug in your own code, in up to 30 seconds. Your file is not changed."""
    verdict, found = locating.locate(session(), kata, file)
    if as_json:
        show_json(vars(found))
    else:
        show(screen(verdict, found))
    return int(verdict.state != "passed")
