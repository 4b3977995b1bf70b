"""What the grader's two children do. Each step is reported at once, since the next may hang."""

from collections.abc import Iterator

from bpekata.diagnosis.aspect import spread
from bpekata.diagnosis.aspects import aspects_of
from bpekata.diagnosis.doctor import diagnose
from bpekata.grading.calls import Raised, outcome
from bpekata.grading.trial import Trial


def examine(trial: Trial) -> Iterator[dict[str, object]]:
    """Run the kata's tests, and diagnose the first failure."""
    from bpekata.grading.suite import first_failure  # The other child can do without pytest.

    if lead := first_failure(trial):
        if lead.failure.kind not in ("wrong-answer", "exception", "bad-return", "missing"):
            yield {"failure": lead.failure}
            return
        for failure in diagnose(trial, lead.failure, lead.calls):
            yield {"failure": failure}
    yield from sample(trial)


def run_tests(trial: Trial) -> Iterator[dict[str, object]]:
    """Run the kata's tests, for one who wants no diagnosis."""
    from bpekata.grading.suite import first_failure

    if lead := first_failure(trial):
        yield {"failure": lead.failure}


def sample(trial: Trial) -> Iterator[dict[str, object]]:
    """Report some results, to be compared with those under another hash seed."""
    spy = trial.spy(strict=False)
    results = {}
    for aspect in aspects_of(trial.answer.kata, spy):
        for call in spread(aspect.probes):
            result = outcome(call.run, spy)
            if isinstance(result, dict):
                result = dict(sorted(result.items()))  # Only its order may vary.
            results[str(call)] = result.sort if isinstance(result, Raised) else repr(result)
        yield {"sample": results}
