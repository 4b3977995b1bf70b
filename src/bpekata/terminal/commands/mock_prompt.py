"""The whole mock in one terminal: a prompt that counts down, and takes the steps as typed."""

import re
import shlex
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from typing import Any

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.text import Text

from bpekata.app.interview.mock import Mock, find_open
from bpekata.app.interview.steps import time_warning
from bpekata.app.session import Session
from bpekata.background import in_background
from bpekata.errors import GraderError, InputError
from bpekata.invocation import command
from bpekata.terminal.output import show, show_progress, warn
from bpekata.terminal.screens.mock import time_left

_HELP = Text(
    "Type anything to say it to me, or a step:\n"
    "run (your file and its tests) · run TEXT [THRESHOLD] · submit (my tests) · hint\n"
    "ask TEXT · answer TEXT · tick NUMBERS · skip · status · finish · quit (the clock runs on)",
    "cyan",
)
_BARE_STEPS = ("", "hint", "run", "submit", "skip", "status", "finish", "quit", "help")
_TICKS = re.compile(r"(?i)all|none|\d(?:[\s,]+\d)*")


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
                now = mock.status()  # Another terminal may move on while this one waits.
                line = _read_line(prompt, mock)
                name, arguments = parse_line(line, bool(now.question), bool(now.to_tick))
                shown = {"answer": now.question, "skip": now.question, "tick": now.to_tick}.get(
                    name
                )
                arguments |= {"meant_for": shown.name} if shown else {}
            except (EOFError, KeyboardInterrupt):
                name, arguments = "quit", {}
            if name == "quit":
                show(f"The mock stays open, and its clock runs. To go on: {command('mock')}")
                return
            if name == "help":
                show(_HELP)
            elif name:
                try:
                    context.invoke(steps.commands[name], **arguments)
                except (InputError, GraderError, OSError) as error:
                    warn(str(error))


def parse_line(line: str, question_is_open: bool, can_tick: bool) -> tuple[str, dict[str, Any]]:
    """Return the step that a line asks for, and its arguments. A sentence needs no step before it.

    >>> parse_line("run time?", False, False), parse_line("quadratic", True, False)
    (('ask', {'text': ['run time?']}), ('answer', {'text': ['quadratic']}))
    >>> parse_line("run 'a b' 1", False, False), parse_line("1 3", True, True)
    (('run', {'text': 'a b', 'threshold': 1}), ('tick', {'text': ['1 3']}))
    """
    line = line.strip()
    first, _, rest = line.partition(" ")
    if line.lower() in _BARE_STEPS:
        return line.lower(), {}
    if line.lower() == "exit":
        return "quit", {}
    if first.lower() in ("ask", "answer", "tick") and rest:
        return first.lower(), {"text": [rest]}
    if first.lower() == "run" and not line.endswith("?") and (arguments := _input_to_run(rest)):
        return "run", arguments
    if can_tick and _TICKS.fullmatch(line):
        return "tick", {"text": [line]}
    if line == "?" or get_close_matches(line.lower(), [*_BARE_STEPS, "answer", "tick"], cutoff=0.8):
        return "help", {}  # A mistyped step must not be taken for an answer.
    return "answer" if question_is_open else "ask", {"text": [line]}


def _input_to_run(words: str) -> dict[str, Any]:
    if re.fullmatch(r"\w+\(.+\)", words):  # a call, in a round that asks for functions
        return {"text": words}
    with suppress(ValueError):
        match shlex.split(words):
            case [text]:
                return {"text": text}
            case [text, threshold]:
                return {"text": text, "threshold": int(threshold)}
    return {}


def _read_line(prompt: PromptSession[str] | None, mock: Mock) -> str:
    def clock() -> str:
        return f"[{time_left(mock.record.seconds_left)}] "

    click.echo()
    if prompt is None:
        return input(clock())
    with patch_stdout(raw=True):
        return prompt.prompt(clock)


@contextmanager
def _keeping_time(session: Session) -> Iterator[None]:
    """Twice a second, note any save of the file, and print any warning about the time."""

    def poll(stop: threading.Event) -> None:
        while not stop.wait(0.5):
            with suppress(OSError, InputError):
                if (mock := find_open(session)) and (warning := time_warning(mock)):
                    show_progress()
                    print(f"\a{warning}")

    with in_background(poll):
        yield
