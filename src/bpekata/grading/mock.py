"""Try a candidate's code on the visible example, or on the interviewer's hidden tests."""

from dataclasses import dataclass, field, replace

from bpekata.grading.assumptions import Assumptions, find_assumptions
from bpekata.grading.mock_tests import ExampleCall, run_example, run_parts
from bpekata.grading.sources import with_code
from bpekata.interviewer.interviewer import Interviewer
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot


@dataclass(frozen=True)
class Judgement:
    """The candidate is told `passed` and `failure`. The rest is kept for the debrief."""

    passed: list[str]  # parts
    failure: Failure | None
    assumed: dict[str, str] = field(
        default_factory=dict
    )  # the rule that the code follows, by topic
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ExampleRun:
    """What the visible example gave, as far as it got."""

    calls: list[ExampleCall]
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return not self.failure and all(each.expected == each.actual for each in self.calls)


def judge(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Judgement:
    """Run the hidden tests."""
    with runner.start(find_assumptions, snapshot, interviewer) as finding:
        results, crash = runner.run(run_parts, snapshot, interviewer)
        passed = interviewer.round.parts[: results.count(None)]
        if passed == interviewer.round.parts:
            return Judgement(passed, None, interviewer.values)
        *_, found = Assumptions({}, []), *finding
    failure = next(filter(None, [*results, crash]))
    return Judgement(passed, with_code(replace(failure, mistakes=[]), snapshot), *found)


def try_example(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> ExampleRun:
    """Run the prompt's example, and a round trip. Neither gives away more than the prompt does."""
    calls, crash = runner.run(run_example, snapshot, interviewer)
    if crash is None or (calls and crash.kind == "missing"):  # Part 2 may not be written yet.
        return ExampleRun(calls, None)
    return ExampleRun(calls, with_code(crash, snapshot))
