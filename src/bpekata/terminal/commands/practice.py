"""The commands `check`, `list`, `show`, `hint`, `debug` and `explain`."""

import sys
from pathlib import Path

import click

from bpekata.app import lessons, practice
from bpekata.app.results import Kata
from bpekata.invocation import command
from bpekata.terminal.commands.options import EXISTING_FILE, json_option, session
from bpekata.terminal.json_output import verdict_json
from bpekata.terminal.output import console, show, show_all, show_json, show_progress
from bpekata.terminal.screens import board, checking
from bpekata.terminal.screens import lessons as lesson_screens
from bpekata.terminal.screens.report import report
from bpekata.text import printable

optional_kata = click.argument("kata", required=False)


@click.command()
@optional_kata
@click.option(
    "--file",
    type=EXISTING_FILE,
    help="Grade this file as KATA. Needs no workspace, and records nothing.",
)
@json_option
def check(kata: str | None, file: Path | None, as_json: bool) -> int:
    """Grade the katas you have started, or one KATA."""
    if file:
        verdict = practice.check_file(session(), kata, file)
    elif kata:
        verdict = practice.check_one(session(), kata)
    else:
        return _check_all(as_json)
    if as_json:
        show_json({"katas": [verdict_json(verdict)]})
    else:
        show(report(verdict, in_workspace=file is None))
    return int(verdict.state != "passed")


def _check_all(as_json: bool) -> int:
    result = practice.check_all(session())
    if as_json:
        groups = {"katas": result.board, "references": result.references}
        show_json({key: [*map(verdict_json, verdicts)] for key, verdicts in groups.items()})
    else:
        show_all(checking.screen(result, then=f"run {command('check')}"))
    return int(result.fails)


@click.command("list")
@json_option
def list_katas(as_json: bool) -> None:
    """List the katas, and where you stand."""
    verdicts = practice.board(session())
    if as_json:
        show_json({"katas": [*map(verdict_json, verdicts)]})
    else:
        show(board.listing(verdicts))


@click.command("show")
@optional_kata
def show_task(kata: str | None) -> None:
    """Show the task of KATA, or of the one you are on."""
    show(lesson_screens.task(lessons.task(session(), kata)))


@click.command()
@optional_kata
def hint(kata: str | None) -> None:
    """Get the next hint.

    For a bug, the hints give its function, then its line, and then an edit.
    """
    from bpekata.app import hints  # Its imports would delay the start of `check`.

    show(lesson_screens.hints(hints.next_hints(session(), practice.current(session(), kata))))


@click.command()
@optional_kata
def debug(kata: str | None) -> int:
    """Replay the failing call, so that print and breakpoint() work."""
    from bpekata.app import debugging

    verdict = practice.current(session(), kata)
    if not ((failure := verdict.failure) and debugging.can_replay(verdict)):
        show(report(verdict), "There is no failing input to replay.")
        return int(verdict.state == "failing")
    if not failure.test:
        show(printable(f">>> {failure.call or f'import {verdict.kata.stem}'}"))
    if failure.kind in ("timeout", "memory"):
        show("There is no time limit here. Ctrl-C stops it, and shows where it was.")
    show_progress()
    replayed = debugging.replay(verdict)
    if replayed.result or replayed.traceback:
        show(printable(replayed.traceback or f"yours     {replayed.result}"))
    if failure.expected and not failure.test:
        show(printable(f"expected  {failure.expected}"))
    return 1


@click.command()
@optional_kata
@click.option("--yes", "-y", is_flag=True, help="Show the answer although you have not passed.")
def explain(kata: str | None, yes: bool) -> None:
    """Read a kata's note, and the reference solution beside yours."""
    if explanation := lessons.explain(session(), kata, lambda kata: yes or _confirms(kata)):
        show(lesson_screens.explanation(explanation, console().width))


def _confirms(kata: Kata) -> bool:
    show_progress()
    click.echo(f"Kata {kata.number} has not passed yet. Show the answer anyway? [y/N] ", nl=False)
    reply = sys.stdin.readline()
    if not (reply and sys.stdin.isatty()):
        click.echo()
    if reply.strip().lower() in ("y", "yes"):
        return True
    show(f"Not shown. For a hint instead: {command('hint', kata.number)}")
    return False
