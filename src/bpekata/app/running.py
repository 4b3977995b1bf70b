"""Run a learner's code as they choose. It is not graded, and nothing is recorded."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bpekata.app import reports
from bpekata.app.practice import in_hand
from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find
from bpekata.diagnosis.line_steps import MAX_STEPS
from bpekata.errors import InputError, check_length
from bpekata.grading.own_calls import CallRun, run_call
from bpekata.grading.own_tests import FileRun, run_own_code
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failed
from bpekata.runner.snapshot import Source

MAX_CALL_CHARS = 10_000


@dataclass(frozen=True)
class CodeRun:
    source: Source
    call: CallRun = field(default_factory=CallRun)
    own: FileRun = field(default_factory=FileRun)  # the file's own code and tests, if no call
    stand_ins: tuple[Kata, ...] = ()
    failing_call: str = ""  # the call that was stepped through because none was given

    @property
    def opening_step(self) -> int:
        """The step at which the state first parts from the oracle's, or else the first."""
        parting = self.call.parting
        return parting.step if parting and parting.step < len(self.call.steps) else 0

    @property
    def output(self) -> str:
        return self.own.output or self.call.output

    @property
    def values(self) -> dict[str, str]:
        """The two results. There is no verdict, since a Counter and a dict may both be right."""
        values = {"yours": self.call.result, "reference": self.call.expected}
        return {label: value for label, value in values.items() if value is not None}

    @property
    def notes(self) -> Iterator[str]:
        if self.call.has_more_steps:
            yield f"The run went on, but only its first {MAX_STEPS:,} steps are kept."
        if (parting := self.call.parting) and parting.step >= len(self.call.steps):
            yield f"It goes wrong after those. {parting.message}"
        if not (self.output or self.values or self.own.tests or self.fails or self.call.steps):
            yield "It printed nothing, and ran no test. Give a call to see its result."
        if self.stand_ins:
            yield reports.stand_ins(self.stand_ins)

    @property
    def fails(self) -> bool:
        return bool(self.call.failure) or any(test.state == "failing" for test in self.own.tests)


def run_kata(session: Session, name: str, code: str = "", with_steps: bool = False) -> CodeRun:
    """Run some code in a kata's namespace, or with none, the file itself and its own tests."""
    progress, code, failing_call = Progress(session), code.strip(), ""
    kata = find(name) if name else in_hand(session, progress.board()).kata
    check_length(MAX_CALL_CHARS, code, "call")
    if with_steps and not code:
        failure = progress.verdict(kata).failure
        if not (failure and isinstance(failure.call, Call)):
            raise InputError("no failing call is known, so give a call to step through")
        code = failing_call = str(failure.call)
    if kata.is_a_test_file and not code:
        raise InputError(f"kata {kata.number}'s tests get their tokenizers only when it is checked")
    try:
        snapshot, stand_ins = progress.snapshot(kata)
    except Failed as error:
        return CodeRun(Source(session.workspace.file(kata), ""), CallRun(failure=error.failure))
    if code:
        call = run_call(session.runner, snapshot, code, with_steps, kata)
        return CodeRun(snapshot.source, call, stand_ins=stand_ins, failing_call=failing_call)
    own = run_own_code(session.runner, snapshot)
    return CodeRun(snapshot.source, own=own, stand_ins=stand_ins)
