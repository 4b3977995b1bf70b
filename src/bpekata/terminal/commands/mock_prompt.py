"""The whole mock in one terminal: a prompt that counts down, and takes the steps as typed."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.text import Text

from bpekata.app.interview.mock import Mock, find_open
from bpekata.app.interview.steps import time_warning
from bpekata.app.session import Session
from bpekata.errors import GraderError, InputError
from bpekata.invocation import command
from bpekata.terminal.output import show, warn
from bpekata.terminal.screens.mock import time_left

_HELP = Text(
    "ask QUESTION · hint · run (the example) · submit (my tests) · answer TEXT\n"
    "status · finish (the debrief) · quit (the clock runs on)",
    "cyan",
)


def converse(session: Session, steps: click.Group, context: click.Context) -> None:
    """Take steps until the mock is finished, or the candidate leaves."""
    click.echo()
    show(_HELP)
    with _keeping_time(session):
        prompt: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            prompt = PromptSession(refresh_interval=0.5)
        while mock := find_open(session):
            try:
                name, text = step_of(_read_line(prompt, mock), mock.open_question is not None)
            except (EOFError, KeyboardInterrupt):
                name, text = "quit", ""
            if name == "quit":
                show(f"The mock stays open, and its clock runs. To go on: {command('mock')}")
                return
            if name == "help":
                show(_HELP)
            elif name:
                try:
                    context.invoke(steps.commands[name], **({"text": [text]} if text else {}))
                except (InputError, GraderError, OSError) as error:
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


def _read_line(prompt: PromptSession[str] | None, mock: Mock) -> str:
    def clock() -> str:
        return f"[{time_left(mock.seconds_left)}] "

    click.echo()
    if prompt is None:
        return input(clock())
    with patch_stdout(raw=True):
        return prompt.prompt(clock)


@contextmanager
def _keeping_time(session: Session) -> Iterator[None]:
    """Twice a second, note any save of the file, and print any warning about the time."""
    stop = threading.Event()

    def poll() -> None:
        while not stop.wait(0.5):
            with suppress(OSError, InputError):
                if (mock := find_open(session)) and (warning := time_warning(mock)):
                    print(f"\a{warning}")

    thread = threading.Thread(target=poll, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
