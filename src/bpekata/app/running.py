"""Run a learner's kata as they choose. It is not graded, and nothing is recorded."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bpekata.app import reports
from bpekata.app.practice import current
from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, find
from bpekata.diagnosis.line_steps import MAX_STEPS
from bpekata.errors import InputError, check_length
from bpekata.grading.own_calls import CallRun, run_call
from bpekata.grading.own_tests import FileRun, run_own_code
from bpekata.invocation import program
from bpekata.runner.failure import Failed
from bpekata.runner.snapshot import Source

MAX_CALL_CHARS = 10_000


@dataclass(frozen=True)
class KataRun:
    source: Source
    call: CallRun = field(default_factory=CallRun)
    own: FileRun = field(default_factory=FileRun)  # the file's own code and tests, if no call
    stand_ins: tuple[Kata, ...] = ()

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
        if not (self.output or self.values or self.own.tests or self.fails or self.call.steps):
            yield "It printed nothing, and ran no test. Give a call to see its result."
        if self.stand_ins:
            yield reports.stand_ins(self.stand_ins)

    @property
    def fails(self) -> bool:
        return bool(self.call.failure) or any(test.state == "failing" for test in self.own.tests)


def run_kata(session: Session, name: str, code: str = "", with_steps: bool = False) -> KataRun:
    """Run some code in a kata's namespace, or with none, the file itself and its own tests."""
    kata, code = find(name) if name else current(session, None).kata, code.strip()
    check_length(MAX_CALL_CHARS, code, "call")
    if with_steps and not code:
        raise InputError("give a call to step through")
    if kata.is_a_test_file and not code:
        how = f"{program()} check {kata.number}"
        raise InputError(f"kata {kata.number}'s tests are given their tokenizers by `{how}`")
    try:
        snapshot, stand_ins = Progress(session).snapshot(kata)
    except Failed as error:
        return KataRun(Source(session.workspace.file(kata), ""), CallRun(failure=error.failure))
    if code:
        call = run_call(session.runner, snapshot, code, with_steps)
        return KataRun(snapshot.source, call, stand_ins=stand_ins)
    own = run_own_code(session.runner, snapshot)
    return KataRun(snapshot.source, own=own, stand_ins=stand_ins)
