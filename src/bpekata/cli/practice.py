"""check, list, show, hint, debug and explain."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from bpekata.cli.common import (
    EXISTING_FILE,
    grading,
    history_of,
    json_option,
    print_json,
    print_paragraphs,
)
from bpekata.course.catalogue import find, katas
from bpekata.display.board import listing
from bpekata.display.checking import screen
from bpekata.display.report import report
from bpekata.display.terminal import console
from bpekata.display.text import command, printable
from bpekata.errors import InputError
from bpekata.grading.sources import read_source
from bpekata.grading.verdict import Failed, Verdict
from bpekata.practice.checking import check_all, note
from bpekata.practice.hints import next_hints
from bpekata.practice.progress import Progress, grade_file, next_up
from bpekata.practice.replay import replay_call, replay_test
from bpekata.practice.workspace import Workspace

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
    if kata or file:
        verdict, path = _check_one(kata, file)
        if as_json:
            print_json({"katas": [verdict.as_json()]})
        else:
            print_paragraphs([report(verdict, path, in_workspace=file is None)])
        return int(verdict.state != "passed")
    workspace = Workspace.required()
    with grading(workspace, retime=True) as progress:
        checkup = check_all(progress, history_of(workspace))
    if as_json:
        board, references = checkup.board, checkup.references
        print_json(
            {"katas": [v.as_json() for v in board], "references": [v.as_json() for v in references]}
        )
    else:
        print_paragraphs(screen(checkup))
    return int(checkup.fails)


def _check_one(kata: str | None, file: Path | None) -> tuple[Verdict, Path]:
    if file:
        if not kata and file.stem not in (each.stem for each in katas()):
            raise InputError(f"say which kata {file.name} answers, as in: check 4 --file FILE")
        return grade_file(find(kata or file.stem), file.absolute()), file
    chosen, workspace = find(kata or ""), Workspace.required()
    with grading(workspace, retime=True) as progress:
        verdict = progress.verdict(chosen)
    note(verdict, workspace, history_of(workspace))
    return verdict, workspace.file(chosen)


@click.command("list")
@json_option
def list_katas(as_json: bool) -> None:
    """List the katas, and where you stand."""
    verdicts = [Verdict(kata, "todo") for kata in katas()]
    if workspace := Workspace.nearest():
        with grading(workspace) as progress:
            verdicts = progress.board()
    if as_json:
        print_json({"katas": [verdict.as_json() for verdict in verdicts]})
    else:
        print_paragraphs([listing(verdicts)])


@click.command()
@optional_kata
def show(kata: str | None) -> None:
    """Show the task of KATA, or of the one you are on."""
    from bpekata.display.lessons import task

    print_paragraphs([task(find(kata) if kata else _current(None)[1].kata)])


@click.command()
@optional_kata
def hint(kata: str | None) -> None:
    """Get the next hint, for your current mistake if it has a name."""
    from bpekata.display.lessons import hints

    progress, verdict = _current(kata)
    print_paragraphs([hints(verdict.kata, next_hints(verdict, history_of(progress.workspace)))])


@click.command()
@optional_kata
def debug(kata: str | None) -> int:
    """Replay the failing input here, with no time limit, so print and breakpoint() work."""
    progress, verdict = _current(kata)
    failure = verdict.failure
    if failure is None or not (failure.call or failure.line) or failure.kind == "syntax":
        path = progress.workspace.file(verdict.kata)
        print_paragraphs([report(verdict, path), "There is no failing input to replay."])
        return int(failure is not None)
    answer = progress.answer(verdict.kata)
    if failure.test:
        replay_test(answer, failure.test)
        return 1
    click.echo(printable(f">>> {failure.call or f'import {verdict.kata.stem}'}"))
    if failure.kind in ("timeout", "memory"):
        click.echo("There is no time limit here. Ctrl-C stops it, and shows where it was.")
    click.echo(printable(replay_call(answer, failure.call)))
    if failure.expected:
        click.echo(printable(f"expected  {failure.expected}"))
    return 1


@click.command()
@optional_kata
@click.option("--yes", "-y", is_flag=True, help="Show the answer although you have not passed.")
def explain(kata: str | None, yes: bool) -> None:
    """Read a kata's note, and the reference solution beside yours."""
    from bpekata.display.lessons import explanation

    progress, verdict = _current(kata, prefer_passed=True)
    chosen, yours = verdict.kata, None
    if verdict.state != "passed":
        if not (
            yes or _agrees(f"Kata {chosen.number} has not passed yet. Show the answer anyway?")
        ):
            click.echo(f"Not shown. For a nudge instead: {command('hint', chosen.number)}")
            return
        history_of(progress.workspace).record(chosen.id, "hint", "answer")
    if verdict.state != "todo":
        with suppress(Failed):
            yours = read_source(progress.workspace.file(chosen))
    print_paragraphs([explanation(chosen, yours, console().width)])


def _current(kata: str | None, prefer_passed: bool = False) -> tuple[Progress, Verdict]:
    """Return the verdict on the kata that was named, or else on the one that the learner is at."""
    with grading(Workspace.required()) as progress:
        if kata:
            return progress, progress.verdict(find(kata))
        board = progress.board()
    passed = [each for each in board if each.state == "passed"]
    return progress, passed[-1] if passed and prefer_passed else next_up(board) or board[-1]


def _agrees(question: str) -> bool:
    click.echo(f"{question} [y/N] ", nl=False)
    reply = sys.stdin.readline()
    if not (reply and sys.stdin.isatty()):
        click.echo()
    return reply.strip().lower() in ("y", "yes")
