"""What a run of the learner's own code gave."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from bpekata.app.results import OwnTest
from bpekata.app.running import CodeRun
from bpekata.terminal.screens.board import mark
from bpekata.terminal.screens.report import details, labelled_values
from bpekata.text import plural, printable

_BEFORE, _AFTER = 14, 2  # steps


def screen(run: CodeRun) -> Iterator[RenderableType]:
    if run.failing_call:
        yield Text(printable(f"The failing call: {run.failing_call}"))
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


def _steps(run: CodeRun) -> Iterator[Text]:
    """Yield each line, after the variables that have changed since the line before it.

    If the state parts from the oracle's, only the steps around that place are shown.
    """
    steps, parting, opening = run.call.steps, run.call.parting, run.opening_step
    first, end = (max(opening - _BEFORE, 0), opening + _AFTER) if opening else (0, len(steps))
    if first:
        yield Text(f"{'':6}({plural(first, 'earlier step')}; --json has them all)", "dim")
    for number, step in enumerate(steps[first:end], first):
        indent = "  " * (step.depth - 1)
        for name in step.variables if number == first else step.changed:
            yield Text(printable(f"{'':6}{indent}{name} = {step.variables[name]}"), "cyan")
        if parting and number == parting.step:
            yield Text(printable(f"{'✗':>4}  {parting.message}"), "red")
        if not step.leaves:
            yield Text(printable(f"{step.line:4}  {indent}{run.source.line(step.line)}"))
    if later := len(steps[end:]):
        yield Text(f"{'':6}({plural(later, 'later step')})", "dim")
