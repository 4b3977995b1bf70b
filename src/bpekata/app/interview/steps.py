"""Run and submit a candidate's code, and keep the time. Each step is recorded for the debrief."""

from dataclasses import dataclass

from bpekata.app.interview.mock import Mock
from bpekata.app.interview.talking import validate_text
from bpekata.course.rounds import CHANGE
from bpekata.grading.mock import ExampleRun, Judgement, judge, judge_change, try_example, try_input
from bpekata.grading.own_tests import FileRun, run_own_code
from bpekata.grading.sources import Reader
from bpekata.runner.failure import Failed, Failure


@dataclass(frozen=True)
class Run:
    example: ExampleRun
    own: FileRun  # the file's own code and tests

    @property
    def passed(self) -> bool:
        return self.example.passed and all(test.state != "failing" for test in self.own.tests)

    @property
    def output(self) -> str:
        """What the file printed, or else what the calls did."""
        return self.own.output or "".join(call.output for call in self.example.calls)


@dataclass(frozen=True)
class Submission:
    parts: dict[str, bool | None]  # whether each passed; None in a blind mock
    failure: Failure | None
    overtime: bool
    has_next_part: bool = False  # All that had been revealed passed, and now there is more.

    @property
    def passed(self) -> bool | None:
        return None if None in self.parts.values() else not (self.failure or self.has_next_part)


def run(mock: Mock) -> Run:
    """Try the example, and run the file's own code and tests."""
    at, runner = mock.record.elapsed, mock.session.runner
    try:
        snapshot = mock.snapshot(Reader())
        result = Run(
            try_example(runner, snapshot, mock.interviewer), run_own_code(runner, snapshot)
        )
    except Failed as error:
        result = Run(ExampleRun([], error.failure), FileRun())
    tests = [test.state == "passed" for test in result.own.tests if test.counts]
    mock.record.add("ran", at, example=result.example.passed, tests=len(tests), passing=sum(tests))
    return result


def run_on(mock: Mock, text: str, threshold: int) -> Run:
    """Show what the candidate's code makes of one input. It is not compared with anything."""
    at, arguments = mock.record.elapsed, (text and validate_text(text, "text"), threshold)
    try:
        tried = try_input(mock.session.runner, mock.snapshot(Reader()), mock.interviewer, arguments)
    except Failed as error:
        tried = ExampleRun([], error.failure)
    mock.record.add("ran", at, own_input=True)
    return Run(tried, FileRun())


def submit(mock: Mock) -> Submission:
    at = mock.record.elapsed  # The time that grading takes is not the candidate's.
    mock.session.on_progress("Running my tests…")
    parts, overtime = mock.interviewer.parts, at > mock.record.seconds
    if mock.change:  # The original parts stay passed; only the change is tested.
        failure = judge_changed_code(mock, Reader())
        mock.record.add("resubmitted", at, passed=not failure)
        return Submission({**dict.fromkeys(parts, True), CHANGE: not failure}, failure, overtime)
    result = judge_code(mock, Reader())
    with mock.record.transaction():
        found = {"passed": result.passed, "assumed": result.assumed, "mistakes": result.mistakes}
        mock.record.add("submitted", at, **found)
        mock.move_on()
    if mock.record.terms.blind:
        return Submission(dict.fromkeys(parts), None, overtime)
    # If every revealed part passed, the failure is in a part that the candidate has not seen yet.
    if result.failure and set(parts) <= set(result.passed):
        return Submission(dict.fromkeys(result.passed, True), None, overtime, has_next_part=True)
    parts = max(parts, result.passed, key=len)
    return Submission({part: part in result.passed for part in parts}, result.failure, overtime)


def judge_code(mock: Mock, reader: Reader) -> Judgement:
    """Run the hidden tests on the candidate's file, as `reader` gives it."""
    try:
        return judge(mock.session.runner, mock.snapshot(reader), mock.interviewer)
    except Failed as error:
        return Judgement([], error.failure)


def judge_changed_code(mock: Mock, reader: Reader) -> Failure | None:
    """Run the hidden tests of the changed requirement."""
    change = mock.interviewer.change(mock.record.terms.seed)
    assert change, "only a round that has changes can have offered one"
    try:
        return judge_change(mock.session.runner, mock.snapshot(reader), mock.interviewer, change)
    except Failed as error:
        return error.failure


def time_warning(mock: Mock) -> str | None:
    """Return the latest warning about the time that is due, unless it has been given."""
    record = mock.record
    warnings = {record.seconds / 2: "Half of the time has gone."}  # by the seconds left
    if record.seconds > 300:
        warnings[300] = "Five minutes left."
    warnings[0] = "Time is up. You may go on, but only what you saved in time counts."
    due = min((left for left in warnings if record.seconds_left <= left), default=None)
    if due is None or any(event.data["left"] == due for event in record.events("warned")):
        return None
    record.add("warned", left=due)
    return warnings[due]
