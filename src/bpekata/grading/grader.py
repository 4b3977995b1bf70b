"""Grade one answer."""

from dataclasses import replace

from bpekata.grading.answer import Answer
from bpekata.grading.process import Job, Report, started
from bpekata.grading.verdict import Failure


def first_failure(answer: Answer) -> Failure | None:
    """Return the one thing to fix in an answer that compiles, or None if it passes."""
    with (
        started(Job("bpekata.grading.tasks:examine", answer)) as examination,
        started(Job("bpekata.grading.tasks:sample", answer, hash_seed=1)) as second_opinion,
    ):
        first = examination()
        failure = Failure(**found) if (found := first.findings.get("failure")) else first.accident
        if "sample" in first.findings:
            second = second_opinion()
            failure = _disagreement(first, second, failure) or failure or second.accident
    return failure and replace(failure, file=failure.file or str(answer.path))


def _disagreement(first: Report, second: Report, failure: Failure | None) -> Failure | None:
    ours, theirs = first.findings["sample"], second.findings.get("sample", {})
    differing = [call for call in ours if ours[call] != theirs.get(call, ours[call])]
    if not differing:
        return None
    if failure and failure.mistakes:
        return failure.also("not-deterministic")
    call = min(differing, key=len)
    return Failure(
        "wrong-answer",
        "two runs disagree.",
        call=call,
        expected="the same result in every run",
        actual=f"{ours[call]} in one run, {theirs[call]} in another",
    ).named("not-deterministic")
