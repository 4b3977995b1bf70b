"""Compare an answer with right code, one call at a time."""

from dataclasses import dataclass, replace
from typing import Any

from bpekata.checks.outcomes import REFUSED, Raised, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis.shrink import shrink
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure
from bpekata.runner.guard import Guard


@dataclass(frozen=True)
class Comparison:
    """Each call runs on a new import of the answer, so it gives what it would give alone."""

    answer: Answer
    right: object = None  # a module; by default the kata's reference
    strict: bool = True  # whether changing an argument counts as a difference

    def expected(self, call: Call) -> Any:
        reference = self.answer.snapshot.reference()
        return outcome(Spy(self.right or reference, reference, Guard()).run, call)

    def actual(self, call: Call) -> Any:
        return outcome(Spy.on(self.answer, self.strict).run, call)

    def smallest(self, call: Call) -> Call | None:
        """Shrink a call for as long as it fails in the same way. Return None if it passes."""
        original, reference = self._way_it_fails(call), self.answer.snapshot.reference()
        return original and shrink(call, reference, lambda c: self._way_it_fails(c) == original)

    def describe(self, call: Call) -> Failure:
        """Run a failing call, and say what it gives and what it should give."""
        expected, actual = self.expected(call), self.actual(call)
        if isinstance(actual, Raised) and actual.error:
            failure = self.answer.describe(actual.error)
        else:
            message = "this should be refused." if expected == REFUSED else "the result is wrong."
            output = self.answer.guard.output
            failure = Failure("wrong-answer", message, actual=repr(actual), output=output)
        return replace(failure, call=call, expected=failure.expected or show_outcome(expected))

    def _way_it_fails(self, call: Call) -> tuple[object, object] | None:
        expected, actual = self.expected(call), self.actual(call)
        # Right code raises nothing but ValueError, so any other error means a malformed call.
        if actual == expected or (isinstance(expected, Raised) and expected != REFUSED):
            return None
        return expected == REFUSED, isinstance(actual, Raised) and actual
