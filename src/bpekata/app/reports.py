"""The words for a verdict, a failure and a located bug. The front ends only lay them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bpekata.app.report_tables import ReportTable, failure_table
from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.diagnosis.locate.location import Location
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failure, Loop, TrainingRow
from bpekata.text import VALUE_WIDTH, clip, join_words, printable, side_by_side

PRINTED = "The last lines that your code printed:"
UNCHANGED = "Your file is unchanged."

_ABOUT_A_LOOP = {True: "This loop never ends:", False: "This loop was still running:"}
_CALL_WIDTH = 300
_MAX_VARIABLES = 8
_TRENDS = {"stays": "stays at", "grows": "only grows", "changes": "changes"}  # in the order shown


class ComparedValue(NamedTuple):
    label: str
    text: str
    is_right: bool


class VariableTrend(NamedTuple):
    name: str
    trend: str
    values: str


@dataclass(frozen=True)
class FailureReport:
    """What goes under a failure's heading, in order. A part that does not apply is empty."""

    call: str
    table: ReportTable | None
    compares: bool  # whether to show the expected value beside the actual one
    about_the_line: str
    variables: list[VariableTrend]
    advice: list[str]
    other_mistakes: list[str]


def outcome(verdict: Verdict) -> str:
    if verdict.failure:
        return verdict.failure.message
    return "every test passes." if verdict.state == "passed" else "not started."


def stand_ins(katas: Sequence[Kata], in_workspace: bool = True) -> str:
    """Say for which earlier katas the reference was used."""
    numbers = join_words([str(kata.number) for kata in katas])
    which, verb = (f"katas {numbers}", "have") if len(katas) > 1 else (f"kata {numbers}", "has")
    why = f", because yours {verb} not passed" if in_workspace else ""
    return f"The reference stood in for {which}{why}."


def own_tests(verdict: Verdict) -> str:
    """Say in one line that some of the learner's own tests fail."""
    names = verdict.failing_own_tests
    which = (
        f"Your own `{names[0]}` fails"
        if len(names) == 1
        else f"{len(names)} of your own tests fail"
    )
    return f"{which} in kata {verdict.kata.number}, which does not affect its verdict."


def failure_report(failure: Failure) -> FailureReport:
    has_rounds = any(isinstance(row, TrainingRow) for row in failure.table)
    table_compares = has_rounds and failure.kind == "wrong-answer"
    rules = [mistakes()[name].rule for name in failure.mistakes if name == failure.main_mistake]
    others = [mistakes()[name] for name in failure.mistakes if name != failure.main_mistake]
    return FailureReport(
        call=printable(clip(failure.short_call, _CALL_WIDTH)),
        table=failure_table(failure),
        compares=bool(failure.expected or failure.actual) and not table_compares,
        about_the_line=_ABOUT_A_LOOP[failure.loop.is_endless] if failure.loop else "",
        variables=_trends(failure.loop) if failure.loop else [],
        advice=[*printable(failure.advice).splitlines(), *rules],
        other_mistakes=[f"Also: {each.headline}." for each in others],
    )


def compared_values(expected: str | None, actual: str | None) -> list[ComparedValue]:
    expected, actual = side_by_side(expected, actual)
    values = [ComparedValue("expected", expected, True), ComparedValue("yours", actual, False)]
    return [each for each in values if each.text]


def where_to_look(found: Location) -> str:
    if found.line:
        return f"look at {found.place}."
    return f"look {found.place}." if found.function else "no line was found."


def _trends(loop: Loop) -> list[VariableTrend]:
    trends = []
    in_order = sorted(loop.variables, key=lambda each: list(_TRENDS).index(each.trend))
    for each in in_order[:_MAX_VARIABLES]:
        values = " → ".join(each.values if each.trend == "stays" else [*each.values, "…"])
        shown = printable(clip(values, VALUE_WIDTH))
        trends.append(VariableTrend(printable(each.name), _TRENDS[each.trend], shown))
    return trends
