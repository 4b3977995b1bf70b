"""The whole mock in one terminal: a prompt that counts down, and takes the steps as typed."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.text import Text

from bpekata.cli.common import print_paragraphs, warn
from bpekata.display.mock import time_left
from bpekata.display.text import command
from bpekata.errors import InputError
from bpekata.mock import steps
from bpekata.mock.sitting import Sitting

_HELP = Text(
    "ask QUESTION · hint · run (the example) · submit (my tests) · answer TEXT\n"
    "status · finish (the debrief) · quit (the clock runs on)",
    "cyan",
)


def converse(sitting: Sitting, mock: click.Group, context: click.Context) -> None:
    """Take steps until the mock is finished, or the candidate leaves."""
    click.echo()
    print_paragraphs([_HELP])
    with _prompt(sitting) as read:
        while sitting.is_open:
            try:
                click.echo()
                name, text = step_of(read(), steps.open_question(sitting) is not None)
            except (EOFError, KeyboardInterrupt):
                name, text = "quit", ""
            if name == "quit":
                click.echo(f"The mock stays open, and its clock runs. To go on: {command('mock')}")
                return
            if name == "help":
                print_paragraphs([_HELP])
            elif name:
                try:
                    context.invoke(mock.commands[name], **({"text": [text]} if text else {}))
                except (InputError, OSError) as error:
                    warn(str(error))


def step_of(line: str, question_is_open: bool) -> tuple[str, str]:
    """Return the step that a line asks for, and its text. A sentence needs no step before it.

    >>> step_of("run", False), step_of("run time?", False), step_of("b", True)
    (('run', ''), ('ask', 'run time?'), ('answer', 'b'))
    """
    line = line.strip()
    first, _, rest = line.partition(" ")
    if line.lower() in ("", "hint", "run", "submit", "status", "finish", "quit"):
        return line.lower(), ""
    if first.lower() in ("ask", "answer") and rest:
        return first.lower(), rest
    if line.endswith("?") and len(line) > 1:
        return "ask", line
    if rest or (question_is_open and len(line) == 1 and line.isalnum()):
        return ("answer" if question_is_open else "ask"), line
    return ("quit" if line == "exit" else "help"), ""


@contextmanager
def _prompt(sitting: Sitting) -> Iterator[Callable[[], str]]:
    """Give a function that reads a line. Meanwhile the file is watched, and warnings are given."""
    over = threading.Event()

    def keep_time() -> None:
        while not over.wait(0.5) and sitting.is_open:
            with suppress(OSError):
                sitting.look()
                if warning := steps.warning(sitting):
                    print(f"\a{warning}")

    def read_from_terminal() -> str:
        with patch_stdout(raw=True):
            return session.prompt(lambda: f"[{time_left(sitting)}] ", refresh_interval=0.5)

    timekeeper = threading.Thread(target=keep_time, daemon=True)
    timekeeper.start()
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            session: PromptSession[str] = PromptSession()
            yield read_from_terminal
        else:
            yield lambda: input(f"[{time_left(sitting)}] ")
    finally:
        over.set()
        timekeeper.join()
