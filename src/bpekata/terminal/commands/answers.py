"""The commands `init`, `reset` and `restore`."""

from pathlib import Path

import click

from bpekata.app import answers
from bpekata.errors import InputError
from bpekata.invocation import command, program, short_path
from bpekata.terminal.commands.options import session
from bpekata.terminal.output import show
from bpekata.terminal.screens.review import kept_attempts
from bpekata.text import plural


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Make a workspace in DIR, or add the stubs that it lacks. Nothing is overwritten."""
    made = answers.init(folder)
    left = f", and left {plural(made.left_alone, 'file')} alone" if made.left_alone else ""
    show(f"Wrote {plural(made.written, 'stub')} in {short_path(made.answers)}{left}.")
    start = "Now" if folder.resolve() == Path.cwd() else f"Go to {short_path(folder)}, and"
    show(f"{start} run: {program(relative=False)} check")


@click.command()
@click.argument("kata", required=False)
@click.option("--all", "everything", is_flag=True, help="Reset every kata.")
def reset(kata: str | None, everything: bool) -> None:
    """Start KATA again from its stub. Your code is kept."""
    if bool(kata) == everything:
        raise InputError(f"name one kata, or run: {program()} reset --all")
    for each in [answers.reset(session(), kata)] if kata else answers.reset_all(session()):
        number = each.kata.number
        if each.kept:
            undo = command("restore", number)
            show(f"Kata {number} is reset. Your code is kept as attempt {each.kept.number}.")
            show(f"To bring it back: {undo}")
        elif kata:
            show(f"Kata {number} is a fresh stub. There was no code of yours to keep.")
    if everything:
        show("Every kata is a fresh stub.")


@click.command()
@click.argument("kata")
@click.argument("attempt", type=int, required=False)
@click.option("--list", "listing", is_flag=True, help="List the attempts, and change nothing.")
def restore(kata: str, attempt: int | None, listing: bool) -> None:
    """Bring back a kept ATTEMPT at KATA, or the latest."""
    if listing:
        show(kept_attempts(answers.kept_attempts(session(), kata)))
        return
    restored = answers.restore(session(), kata, attempt)
    show(f"Attempt {restored.attempt.number} is back in {short_path(restored.path)}.")
    if restored.kept:
        show(f"The code that it replaced is attempt {restored.kept.number}.")
    show(f"To see them all: {program()} restore {restored.kata.number} --list")
