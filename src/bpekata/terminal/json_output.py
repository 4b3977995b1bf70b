"""Verdicts as JSON. These keys are a contract: add to them, and rename none."""

from dataclasses import asdict

from bpekata.app.report_tables import failure_table
from bpekata.app.results import Failure, OwnTest, Verdict

Json = dict[str, object]


def own_tests_json(tests: list[OwnTest]) -> list[Json]:
    return [{"name": test.name, "state": test.state, "error": test.error or None} for test in tests]


def verdict_json(verdict: Verdict) -> Json:
    return {
        "id": verdict.kata.id,
        "name": verdict.kata.name,
        "state": verdict.state,
        "failure": failure_json(verdict.failure),
        "stand_ins": [kata.id for kata in verdict.stand_ins],
        "failing_own_tests": list(verdict.failing_own_tests),
        "timings": [timing._asdict() for timing in verdict.timings],
    }


def failure_json(failure: Failure | None) -> Json | None:
    if failure is None:
        return None
    fields = {name: value for name, value in vars(failure).items() if name != "main_mistake"}
    return fields | {
        "call": failure.call and str(failure.call),
        "table": cells(failure),
        "loop": failure.loop and asdict(failure.loop),
    }


def cells(failure: Failure) -> list[list[str]]:
    """Return the headings of a failure's table, and then its rows. It may have no table."""
    if (table := failure_table(failure)) is None:
        return []
    return [table.headings, *([cell.text for cell in row.cells] for row in table.rows)]
