"""What an interviewer says during a mock."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.interview.mock import Status
from bpekata.app.interview.steps import Submission
from bpekata.app.results import ExampleRun, Failure
from bpekata.invocation import short_path
from bpekata.terminal.screens.board import MARKS
from bpekata.terminal.screens.lessons import markdown
from bpekata.terminal.screens.report import comparison, details, printed
from bpekata.text import clock_time, printable

Screen = Iterator[RenderableType]


def time_left(seconds: float) -> str:
    return f"{clock_time(abs(seconds))} {'left' if seconds >= 0 else 'over'}"


def opening(now: Status) -> Screen:
    yield Text(f"Mock interview: {now.round}, {time_left(now.seconds_left)}", "bold")
    yield markdown(now.prompt)
    yield Text.assemble("Work in ", (short_path(now.file), "cyan"), ", and ask me anything.")


def status(now: Status) -> RenderableType:
    parts = [_mark(state, part) for part, state in now.parts.items()]
    clock = Text(time_left(now.seconds_left), "bold")
    return Text("   ").join([clock, *parts, Text(short_path(now.file))])


def example_run(result: ExampleRun) -> Screen:
    for call, expected, actual, output in result.calls:
        if expected == actual:
            yield _mark("passed", f"{call} is {expected}")
        else:
            yield Group(_mark("failing", call), comparison(expected, actual))
        if output:
            yield printed(output)
    if result.failure:
        yield _failure("the example", result.failure)


def submission(result: Submission) -> Screen:
    if result.overtime:
        yield Text("This submission is in overtime.", "yellow")
    if passed := [_mark("passed", f"{part} passes.") for part, ok in result.parts.items() if ok]:
        yield Group(*passed)
    if result.failure:
        yield _failure(next(part for part, ok in result.parts.items() if not ok), result.failure)


def what_next(now: Status, prefix: str) -> Screen:
    """Yield the open question, or say that all is done. `prefix` goes before each step's name."""
    if question := now.question:
        choices = [f"  {letter}) {text}" for letter, text in (question.choices or {}).items()]
        how = f"{prefix}answer {'LETTER' if choices else 'YOUR WORDS'}"
        yield Group(Text(question.text, "bold"), *choices, Text(how, "cyan"))
    elif set(now.parts.values()) == {"passed"}:
        yield Text(f"That is all I have. For the debrief: {prefix}finish", "cyan")


def _failure(where: str, failure: Failure) -> RenderableType:
    return Group(_mark("failing", f"{where}: {failure.message}"), details(failure))


def _mark(state: str, words: str) -> Text:
    sign, style = MARKS[state]
    return Text(f"{sign} {printable(words)}", style)
