"""Verdicts as JSON. These keys are a contract: add to them, and rename none."""

from dataclasses import asdict

from bpekata.app.results import Failure, Verdict
from bpekata.terminal.screens.tables import cells

Json = dict[str, object]


def verdict_json(verdict: Verdict) -> Json:
    return {
        "id": verdict.kata.id,
        "name": verdict.kata.name,
        "state": verdict.state,
        "failure": failure_json(verdict.failure),
        "stand_ins": [kata.id for kata in verdict.stand_ins],
        "timings": [timing._asdict() for timing in verdict.timings],
    }


def failure_json(failure: Failure | None) -> Json | None:
    if failure is None:
        return None
    return vars(failure) | {
        "call": failure.call and str(failure.call),
        "table": cells(failure),
        "loop": failure.loop and asdict(failure.loop),
    }
