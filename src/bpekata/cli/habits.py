"""init, reset, restore, review and stats."""

from datetime import date
from pathlib import Path

import click

from bpekata.cli.common import history_of, json_option, print_json, print_paragraphs
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import write_missing
from bpekata.display import habits as screens
from bpekata.display.report import nearby
from bpekata.display.text import command, plural
from bpekata.errors import InputError
from bpekata.files import write_atomically
from bpekata.practice import attempts, schedule
from bpekata.practice.history import MOCK, RESTORED
from bpekata.practice.workspace import Workspace


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Make a workspace in DIR. Nothing is overwritten."""
    written = write_missing(Workspace(folder).answers)
    if not (ignored := folder / ".gitignore").exists():
        write_atomically(ignored, ".bpekata/\n__pycache__/\n")
    there = len(katas()) - len(written)
    left = f", and left {plural(there, 'file')} alone" if there else ""
    click.echo(f"Wrote {plural(len(written), 'stub')} in {nearby(folder / 'kata')}{left}.")
    click.echo(f"Go to {nearby(folder)}, and run: bpekata check")


@click.command()
@click.argument("kata", required=False)
@click.option("--all", "everything", is_flag=True, help="Reset every kata.")
def reset(kata: str | None, everything: bool) -> None:
    """Start KATA again from its stub. Your code is kept."""
    if bool(kata) == everything:
        raise InputError(f"name one kata, as in `{command('reset', 4)}`, or give --all")
    workspace = Workspace.required()
    history = history_of(workspace)
    for each in [find(kata)] if kata else katas():
        if kept := attempts.reset(workspace, each):
            back = command("restore", each.number)
            click.echo(f"Kata {each.number} is reset. Your code is attempt {kept.number}: {back}")
        elif kata:
            click.echo(f"Kata {each.number} is a fresh stub. There was no code of yours to keep.")
        history.record(each.id, "reset")
        if kata:
            history.record(each.id, "opened")
    if everything:
        click.echo("Every kata is a fresh stub.")


@click.command()
@click.argument("kata")
@click.argument("attempt", type=int, required=False)
@click.option("--list", "listing", is_flag=True, help="List the attempts, and change nothing.")
def restore(kata: str, attempt: int | None, listing: bool) -> None:
    """Bring back a kept ATTEMPT at KATA, or the latest."""
    workspace, chosen = Workspace.required(), find(kata)
    if listing:
        print_paragraphs([screens.attempts(attempts.attempts(workspace, chosen))])
        return
    back, kept = attempts.restore(workspace, chosen, attempt)
    history_of(workspace).record(chosen.id, "reset", RESTORED)
    click.echo(f"Attempt {back.number} is back in {nearby(workspace.file(chosen))}.")
    if kept and kept != back:
        click.echo(f"What was there is attempt {kept.number}.")
    click.echo(f"To see them all: bpekata restore {chosen.number} --list")


@click.command()
@json_option
def review(as_json: bool) -> None:
    """See which katas to redo today."""
    reviews, today = schedule.reviews(history_of(Workspace.required()).events()), date.today()
    if as_json:
        rows = [{"id": r.kata.id, "due": str(r.due), "reason": r.reason} for r in reviews]
        print_json({"due": [r.kata.id for r in reviews if r.due <= today], "schedule": rows})
    else:
        print_paragraphs(screens.review(reviews, today))


@click.command()
@json_option
def stats(as_json: bool) -> None:
    """See your times, and the mistakes that keep coming back."""
    events = history_of(Workspace.required()).events()
    checked = {event.subject for event in events if event.what in ("failing", "passed")}
    goes = [(kata, schedule.goes(events, kata)) for kata in katas() if kata.id in checked]
    recurring = schedule.recurring(events)
    mocks = [event.what == "passed" for event in events if event.subject == MOCK]
    if not as_json:
        print_paragraphs(screens.stats(goes, recurring, mocks))
        return
    rows = [
        {
            "id": kata.id,
            "budget_minutes": kata.minutes,
            "seconds_to_pass": [go.seconds for go in each if go.passed],
            "hints": sum(go.hints for go in each),
        }
        for kata, each in goes
    ]
    sat = {"sat": len(mocks), "passed": sum(mocks)}
    print_json({"katas": rows, "mistakes": dict(recurring), "mocks": sat})
