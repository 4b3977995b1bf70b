"""What a run of the learner's own code gave."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from bpekata.app.results import OwnTest
from bpekata.app.running import KataRun
from bpekata.terminal.screens.board import mark
from bpekata.terminal.screens.report import details, labelled_values
from bpekata.text import printable


def screen(run: KataRun) -> Iterator[RenderableType]:
    if run.call.steps:
        yield Group(*_steps(run))
    if run.output:
        yield Text(printable(run.output.rstrip()))
    if failure := run.call.failure:
        yield Group(mark("failing", failure.message), details(failure))
    if run.values:
        yield labelled_values((label, Text(printable(text))) for label, text in run.values.items())
    if run.own.tests:
        yield Group(*map(own_test, run.own.tests))
    yield from (Text(note, "dim") for note in run.notes)


def own_test(test: OwnTest) -> RenderableType:
    if test.state == "failing":
        report = Padding(Text(printable(test.error)), (0, 0, 0, 4), expand=False)
        return Group(mark("failing", test.name), report)
    if test.state == "skipped":
        return mark("todo", f"{test.name} did not run. {test.error}")
    return mark("passed", test.name)


def _steps(run: KataRun) -> Iterator[Text]:
    """Yield each line, after the variables that have changed since the line before it."""
    for step in run.call.steps:
        indent = "  " * (step.depth - 1)
        for name in step.changed:
            yield Text(printable(f"{'':6}{indent}{name} = {step.variables[name]}"), "cyan")
        if not step.leaves:
            yield Text(printable(f"{step.line:4}  {indent}{run.source.line(step.line)}"))
