"""What an interviewer says during a mock."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.interview.mock import Status
from bpekata.app.interview.steps import Run, Submission
from bpekata.app.results import Failure, Question
from bpekata.invocation import short_path
from bpekata.terminal.screens.board import mark
from bpekata.terminal.screens.lessons import markdown
from bpekata.terminal.screens.report import comparison, details, printed
from bpekata.terminal.screens.running import own_test
from bpekata.text import clip, clock_time, printable

Screen = Iterator[RenderableType]


def time_left(seconds: float) -> str:
    return f"{clock_time(abs(seconds))} {'left' if seconds >= 0 else 'over'}"


def opening(now: Status) -> Screen:
    yield Text(f"Mock interview: {now.round}, {time_left(now.seconds_left)}", "bold")
    if now.model_notice:
        yield Text(now.model_notice, "yellow")
    yield markdown(now.prompt)
    yield Text.assemble("Work in ", (short_path(now.file), "cyan"), ", and ask me anything.")
    if now.blind:
        yield "This mock is blind: I will not say what passes until you finish."


def speech(text: str) -> RenderableType:
    """Return what the interviewer says, with each of its lines kept apart."""
    return markdown(text.replace("\n", "  \n"))


def status(now: Status) -> Screen:
    parts = [mark(state, part) for part, state in now.parts.items()]
    clock = Text(time_left(now.seconds_left), "bold")
    yield Text("   ").join([clock, *parts, Text(short_path(now.file))])
    if now.failure:
        yield _failure("your latest submission", now.failure)


def run(result: Run) -> Screen:
    for call, expected, actual, output in result.example.calls:
        if expected is None:
            yield Text(printable(f"{clip(call, 100)} is {clip(actual, 2000)}"))
        elif expected == actual:
            yield mark("passed", f"{call} is {expected}")
        else:
            yield Group(mark("failing", call), comparison(expected, actual))
        if output:
            yield printed(output)
    if result.example.failure:
        yield _failure("your code", result.example.failure)
    if result.own.output:
        yield Group(Text("Your file printed:", "dim"), Text(printable(result.own.output.rstrip())))
    if result.own.tests:
        yield Group(*map(own_test, result.own.tests))


def submission(result: Submission) -> Screen:
    if result.overtime:
        yield Text("This submission is in overtime.", "yellow")
    if result.passed is None:
        yield "Submitted. You may go on working: the last version saved in time is graded."
    if passed := [mark("passed", f"{part} passes.") for part, ok in result.parts.items() if ok]:
        yield Group(*passed)
    if result.failure:
        yield _failure(next(part for part, ok in result.parts.items() if not ok), result.failure)


def key_points(question: Question) -> RenderableType:
    points = (f"{number}. {point}" for number, point in enumerate(question.points, 1))
    return markdown("\n".join(["The key points:", *points]))


def _proposal(quotes: dict[int, str], prefix: str) -> Screen:
    for number, quote in quotes.items():
        yield Text(f"The model heard point {number} in “{printable(' '.join(quote.split()))}”")
    ticks = " ".join(map(str, quotes)) or "none"
    yield Text(f"The model proposes: {prefix}tick {ticks}. That stands unless you overrule it.")


def what_next(now: Status, prefix: str) -> Screen:
    """Yield whatever waits for the candidate. `prefix` goes before each step's name."""
    if now.to_tick:
        how = f"Which points did your answer cover? {prefix}tick NUMBERS, or all, or none"
        proposal = [] if now.quotes is None else _proposal(now.quotes, prefix)
        yield Group(key_points(now.to_tick), *proposal, Text(how, "cyan"))
    if now.question:
        how = f"{prefix}answer YOUR WORDS, or {prefix}skip"
        lead = "Next: " if now.to_tick else ""
        yield Group(markdown(f"**{lead}{now.question.text}**"), Text(how, "cyan"))
    elif now.task and not now.to_tick:
        yield Group(markdown(now.task), Text(f"When you are ready: {prefix}submit", "cyan"))
    elif now.is_done and not now.to_tick:
        yield Text(f"That is all I have. For the debrief: {prefix}finish", "cyan")
    elif now.change and not now.is_done:
        how = f"What has passed stays passed. When you are ready: {prefix}submit"
        lead = "The change was" if "failing" in now.parts.values() else "One requirement changes"
        yield Group(markdown(f"**{lead}:** {now.change.text}"), Text(how, "cyan"))


def _failure(where: str, failure: Failure) -> RenderableType:
    return Group(mark("failing", f"{where}: {failure.message}"), details(failure))
