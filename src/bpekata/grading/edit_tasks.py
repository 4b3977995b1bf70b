"""What the children do while a bug is being located."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import hangs
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.cases import Case, Cases
from bpekata.diagnosis.locate.clues import best_clue
from bpekata.diagnosis.locate.code import CodeEdit
from bpekata.diagnosis.locate.helper_repair import mend_helper
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.ranking import Tried
from bpekata.diagnosis.locate.search import Search
from bpekata.diagnosis.registry import sample_probes
from bpekata.diagnosis.tracing import StepGuard
from bpekata.grading.tasks import optional_diagnosis
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.confinement import Refused
from bpekata.runner.failure import Failure

SEARCHERS = 2  # children, which share out the edits
_MAX_PROBES = 100
_MAX_PROBE_SIZE = 30


@dataclass(frozen=True)
class RepairTarget:
    """What an answer has to match: a kata's reference and tests, or else the module `right`."""

    kata: Kata
    right: object = None
    narrow: Callable[[Answer], Answer] | None = None  # restricts the answer to one part of a mock

    def comparison(self, answer: Answer) -> Comparison:
        return Comparison(self.narrow(answer) if self.narrow else answer, self.right)


def find_clue(answer: Answer, standard: RepairTarget, failure: Failure) -> Iterator[Location]:
    with optional_diagnosis(answer):
        if clue := best_clue(standard.comparison(answer), standard.kata, failure):
            yield clue


def try_the_helper(
    answer: Answer, standard: RepairTarget, failure: Failure, clue: Location
) -> Iterator[Location]:
    comparison = standard.comparison(answer)
    probes = _short_probes(comparison, standard)
    calls = [failure.call] if isinstance(failure.call, Call) else []
    with optional_diagnosis(answer):
        if found := mend_helper(comparison, clue, [*calls, *probes[:: len(probes) // 30 + 1]]):
            yield found


def find_refusal(answer: Answer, failure: Failure) -> Iterator[str]:
    """Yield what the answer does, even unedited, that an edited copy is not allowed to do."""
    try:
        spy = Spy.on(answer, guard=StepGuard(answer, hangs.STEPS))
        if isinstance(failure.call, Call):
            outcome(spy.run, failure.call)
    except Refused as refusal:
        yield str(refusal)


def try_edits(
    answer: Answer,
    standard: RepairTarget,
    failures: Sequence[Failure],
    tried: set[CodeEdit],
    searcher: int,
) -> Iterator[Tried]:
    """Report each edit before it is run, so that it counts as tried even if it kills the child."""
    if (cases := _cases(standard.comparison(answer), standard, failures)) is None:
        return
    for kind, edit in Search(cases).edits():
        if edit not in tried and hash(edit) % SEARCHERS == searcher:
            tried.add(edit)
            yield Tried(edit, kind)
            if effect := cases.effect(cases.code.apply(edit), edit.line):
                yield Tried(edit, kind, effect)


def _cases(
    comparison: Comparison, standard: RepairTarget, failures: Sequence[Failure]
) -> Cases | None:
    from bpekata.grading.suite import quick_tests  # Only the child imports pytest.

    def case_of(call: Call) -> Case:
        check = partial(_check_call, call, comparison.expected(call))
        spare_steps = len(repr(call)) ** 2 // 8 + 200 * call.size
        return Case(check, is_test=False, spare_steps=spare_steps)

    named = [failure.test for failure in failures if failure.test]
    tests = {} if standard.right else quick_tests(standard.kata, also=named)
    required = []
    for failure in failures:
        if failure.test in tests:
            required.append(Case(tests[failure.test], is_test=True, spare_steps=50_000))
        elif isinstance(failure.call, Call):
            required.append(case_of(failure.call))
    if not required:
        return None
    optional = [Case(test, is_test=True) for name, test in tests.items() if name not in named]
    short = _short_probes(comparison, standard)
    if standard.right:  # A part that is not written yet must not rule out a repair of this one.
        short = [call for call in short if call[-1].name == _last_name(failures[0])]
    optional += map(case_of, short[:: len(short) // _MAX_PROBES + 1])
    return Cases(comparison.answer, required, optional, failures[0].kind in ("timeout", "memory"))


def _short_probes(comparison: Comparison, standard: RepairTarget) -> list[Call]:
    probes = sample_probes(standard.kata, comparison.right_code())
    return [call for call in probes if call.size <= _MAX_PROBE_SIZE]


def _last_name(failure: Failure) -> str:
    return failure.call[-1].name if isinstance(failure.call, Call) else ""


def _check_call(call: Call, expected: object, spy: Spy) -> None:
    assert outcome(spy.run, call) == expected
