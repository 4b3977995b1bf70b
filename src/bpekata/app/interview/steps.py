"""Run and submit a candidate's code, and keep the time. Each step is recorded for the debrief."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bpekata.app.interview import with_model
from bpekata.app.interview.judging import judge_file
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.story import as_shown
from bpekata.app.interview.talking import validate_text
from bpekata.app.running import CodeRun
from bpekata.errors import InputError
from bpekata.grading.own_calls import CallRun, run_call
from bpekata.grading.own_tests import FileRun, run_own_code
from bpekata.grading.sources import Reader, with_code
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.snapshot import Snapshot, Source
from bpekata.store.mock_events import Ran, Resubmitted, Submitted, Warned
from bpekata.subjects.subject import ExampleCall, Tried
from bpekata.text import clock_time

_FIVE_MINUTES = 300


@dataclass(frozen=True)
class ExampleRun:
    """What the visible example gave, as far as it got."""

    calls: list[ExampleCall]
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return not self.failure and all(each.expected in (None, each.actual) for each in self.calls)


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
    has_next_part: bool  # All that had been revealed passed, and now there is more.

    @property
    def passed(self) -> bool | None:
        return None if None in self.parts.values() else not (self.failure or self.has_next_part)


def run(mock: Mock) -> Run:
    """Try the example, and run the file's own code and tests."""
    at, runner, interviewer = mock.record.elapsed, mock.session.runner, mock.story.interviewer
    example, snapshot = _try(
        mock, lambda code: interviewer.round.subject.run_example(runner, code, interviewer)
    )
    own = run_own_code(runner, snapshot) if snapshot else FileRun()
    tests = [test.state == "passed" for test in own.tests if test.counts]
    mock.record.add(Ran(at, example=example.passed, tests=len(tests), passing=sum(tests)))
    return Run(example, own)


def run_on(mock: Mock, text: str, threshold: int | None = None) -> Run:
    """Show what the candidate's code makes of one input. It is not compared with anything."""
    at, runner, interviewer = mock.record.elapsed, mock.session.runner, mock.story.interviewer
    subject, text = interviewer.round.subject, text and validate_text(text, "text")
    usual = subject.setting.usual if subject.setting else 0
    number = usual if threshold is None else threshold
    tried, _ = _try(mock, lambda code: subject.run_input(runner, code, interviewer, text, number))
    mock.record.add(Ran(at, own_input=True))
    return Run(tried, FileRun())


def step_through(mock: Mock, text: str, threshold: int | None = None) -> CodeRun:
    """Step through a call, or through training on a text. No oracle is shown."""
    at, setting = mock.record.elapsed, mock.story.interviewer.round.subject.setting
    code = validate_text(text, "text").strip()
    if not re.search(r"\w\(.*\)$", code, re.DOTALL):
        if setting is None:
            raise InputError("to step through it, give a whole call")
        code = f"Tokenizer().train{text, setting.usual if threshold is None else threshold}"
    try:
        snapshot = mock.snapshot(Reader())
    except Failed as error:
        return CodeRun(Source(mock.record.file, ""), CallRun(failure=error.failure))
    call = run_call(mock.session.runner, snapshot, code, with_steps=True, oracle=None)
    mock.record.add(Ran(at, own_input=True))
    return CodeRun(snapshot.source, call)


def _try(mock: Mock, attempt: Callable[[Snapshot], Tried]) -> tuple[ExampleRun, Snapshot | None]:
    """Return what an attempt gives, and the code that it was made on if that compiles."""
    try:
        snapshot = mock.snapshot(Reader())
    except Failed as error:
        return ExampleRun([], error.failure), None
    calls, crash = attempt(snapshot)
    if crash and crash.kind == "missing":  # Its advice is about the katas' stubs.
        crash = replace(crash, advice="")
    return ExampleRun(calls, crash and with_code(crash, snapshot)), snapshot


def submit(mock: Mock) -> Submission:
    record = mock.record
    at = record.elapsed  # The time that grading takes is not the candidate's.
    mock.session.on_progress("Running my tests…")
    is_after_a_change = mock.story.interviewer.change is not None
    result = judge_file(mock, Reader())
    with record.transaction():
        if is_after_a_change:
            record.add(Resubmitted(at, not result.failure, as_shown(result.failure)))
        else:
            shown = as_shown(result.failure)
            record.add(Submitted(at, result.passed, result.assumed, result.mistakes, shown))
    with_model.after_submission(mock)  # This also moves the mock on.
    story = mock.story
    results = {"passed": True, "failing": False, "submitted": None}
    parts = {part: results[state] for part, state in story.parts.items() if state != "todo"}
    # If no part is failing, the failure is in one that the candidate had not been given.
    failure = result.failure if False in parts.values() else None
    has_next_part = bool(result.failure and not failure and not record.terms.blind)
    return Submission(parts, failure, at > record.terms.seconds, has_next_part)


def time_warning(mock: Mock) -> str | None:
    """Return the latest warning about the time that is due, unless it has been given."""
    record, left = mock.record, mock.record.seconds_left
    marks = {record.terms.seconds / 2: "Half of the time has gone."}  # by the seconds left
    if record.terms.seconds > _FIVE_MINUTES:
        marks[_FIVE_MINUTES] = "Five minutes left."
    marks[0] = "Time is up. You may go on, but only what you saved in time counts."
    due = min((mark for mark in marks if left <= mark), default=None)
    if due is None or any(event.left == due for event in mock.story.all(Warned)):
        return None
    record.add(Warned(record.elapsed, due))
    return marks[due] if due == 0 or due - left < 5 else f"You have {clock_time(left)} left."
