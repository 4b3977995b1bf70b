"""Compare an answer with right code, one call at a time."""

from dataclasses import dataclass, field, replace
from typing import Any

from bpekata.checks.outcomes import TOO_DEEP, VALUE_ERROR, Raised, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis.shrink import shrink
from bpekata.runner.answer import Answer
from bpekata.runner.calls import LONG, Call
from bpekata.runner.failure import Failure
from bpekata.runner.guard import Guard


@dataclass(frozen=True)
class Comparison:
    """Each call runs on a new import of the answer, so it gives what it would give alone."""

    answer: Answer
    right: object = None  # a module; by default the kata's reference
    strict: bool = True  # whether changing an argument counts as a difference
    guard: Guard | None = None  # by default the answer's own
    _expected: dict[str, Any] = field(default_factory=dict)
    _wrong: dict[str, Any] = field(default_factory=dict)  # what each failing call last gave

    def yours(self) -> Spy:
        return Spy.on(self.answer, self.strict, self.guard)

    def right_code(self) -> Spy:
        reference = self.answer.snapshot.reference()
        return Spy(self.right or reference, reference, Guard())

    def expected(self, call: Call) -> Any:
        if (key := str(call)) not in self._expected:
            self._expected[key] = outcome(self.right_code().run, call)
        return self._expected[key]

    def actual(self, call: Call) -> Any:
        return outcome(self.yours().run, call)

    def fails(self, call: Call) -> bool:
        return self._way_it_fails(call) is not None

    def smallest(self, call: Call) -> Call | None:
        """Shrink a call for as long as it fails in the same way. Return None if it passes."""
        original, reference = self._way_it_fails(call), self.answer.snapshot.reference()
        if original is None:
            return None
        small = shrink(call, reference, lambda c: self._way_it_fails(c) == original)
        # An input that only just overflows the stack here would pass when it is pasted elsewhere.
        is_borderline = original[1] == TOO_DEEP and small.size >= LONG
        return call if is_borderline else small

    def describe(self, call: Call) -> Failure:
        """Run a failing call, and say what it gives and what it should give."""
        expected, actual = self.expected(call), self.actual(call)
        if is_erratic := actual == expected:
            actual = self._wrong[str(call)]
        if isinstance(actual, Raised) and actual.error:
            failure = self.answer.describe(actual.error)
        else:
            message = (
                "it must raise ValueError." if expected == VALUE_ERROR else "the result is wrong."
            )
            output = self.answer.guard.output
            failure = Failure("wrong-answer", message, actual=repr(actual), output=output)
        if is_erratic:
            advice = "The same call gave the right result in another run."
            failure = replace(failure, advice=advice)
        elif len(last := call.last_alone()) < len(call) and self._is_right_alone(last, expected):
            advice = "The last call is right when it runs alone, so the earlier ones affect it."
            failure = replace(failure, advice=advice)
        return replace(failure, call=call, expected=failure.expected or show_outcome(expected))

    def _is_right_alone(self, last: Call, expected: object) -> bool:
        return bool(self.expected(last) == expected == self.actual(last))

    def _way_it_fails(self, call: Call) -> tuple[object, object] | None:
        expected, actual = self.expected(call), self.actual(call)
        if call[-1].target and not isinstance(actual, Raised):
            # The call only creates an object, and objects of two classes cannot be compared.
            return None
        # Right code raises nothing but ValueError, so any other error means a malformed call.
        if actual == expected or (isinstance(expected, Raised) and expected != VALUE_ERROR):
            return None
        self._wrong[str(call)] = actual
        return expected == VALUE_ERROR, isinstance(actual, Raised) and actual
