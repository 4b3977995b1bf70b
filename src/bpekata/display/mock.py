"""What an interviewer says during a mock."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.display.board import MARKS
from bpekata.display.markdown import rendered
from bpekata.display.report import comparison, details, nearby, printed
from bpekata.display.text import clock_time, printable
from bpekata.grading.verdict import Failure
from bpekata.mock.judging import Tryout
from bpekata.mock.script import Question
from bpekata.mock.sitting import Sitting
from bpekata.mock.steps import Submission, open_question, passed_parts

Screen = Iterator[RenderableType]


def time_left(sitting: Sitting) -> str:
    return f"{clock_time(abs(sitting.left))} {'left' if sitting.left >= 0 else 'over'}"


def opening(sitting: Sitting) -> Screen:
    yield Text(f"Mock interview: {sitting.terms.round}, {time_left(sitting)}", "bold")
    yield rendered(sitting.interviewer.prompt)
    yield Text.assemble("Work in ", (nearby(sitting.file), "cyan"), ", and ask me anything.")


def status(sitting: Sitting) -> Screen:
    passed, rest = passed_parts(sitting), "failing" if sitting.events("submitted") else "todo"
    parts = [
        _mark("passed" if part in passed else rest, part)
        for part in sitting.interviewer.round.parts
    ]
    yield Text("   ").join([Text(time_left(sitting), "bold"), *parts, Text(nearby(sitting.file))])


def tryout(result: Tryout) -> Screen:
    for tried, expected, actual in result.results:
        if expected == actual:
            yield _mark("passed", f"{tried} is {expected}")
        else:
            yield Group(_mark("failing", tried), comparison(expected, actual))
    if result.output:
        yield printed(result.output)
    if result.accident:
        yield _failure("the example", result.accident)


def submission(result: Submission) -> Screen:
    if result.overtime:
        yield Text("This submission is in overtime.", "yellow")
    if passed := [_mark("passed", f"{part} passes.") for part, ok in result.parts.items() if ok]:
        yield Group(*passed)
    if result.failure:
        yield _failure(next(part for part, ok in result.parts.items() if not ok), result.failure)


def what_next(sitting: Sitting, prefix: str) -> Screen:
    """Yield the open question, or else say when all is done. `prefix` begins every command."""
    if question := open_question(sitting):
        yield _question(question, prefix)
    elif len(passed_parts(sitting)) == len(sitting.interviewer.round.parts):
        yield Text(f"That is all I have. For the debrief: {prefix}finish", "cyan")


def _question(question: Question, prefix: str) -> RenderableType:
    choices = [f"  {letter}) {text}" for letter, text in (question.choices or {}).items()]
    how = f"{prefix}answer {'LETTER' if choices else 'YOUR WORDS'}"
    return Group(Text(question.text, "bold"), *choices, Text(how, "cyan"))


def _failure(where: str, failure: Failure) -> RenderableType:
    return Group(_mark("failing", f"{where}: {failure.message}"), details(failure))


def _mark(state: str, words: str) -> Text:
    sign, style = MARKS[state]
    return Text(f"{sign} {printable(words)}", style)
