"""Work out which rules a candidate's code follows, and which mistakes it makes."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import find
from bpekata.course.rounds import RIGHT_UNDER
from bpekata.diagnosis import inputs
from bpekata.diagnosis.diagnose import faults
from bpekata.diagnosis.tokenizer import READ_MERGES, decode, encode, trained
from bpekata.diagnosis.wrong_tokenizers import IN_ENCODING
from bpekata.grading.mock_tests import oracle
from bpekata.interviewer.interviewer import Interviewer
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call


class Assumptions(NamedTuple):
    rules: dict[str, str]  # by topic; a topic is left out if the code fits none of its values
    mistakes: list[str]


def find_assumptions(answer: Answer, interviewer: Interviewer) -> Iterator[Assumptions]:
    """Yield the findings so far after each step, because the answer may hang in the next."""
    spy = Spy.on(answer, strict=False)
    training = [trained(*each, READ_MERGES) for each in inputs.training_inputs()]
    rules = _fit(spy, ["overlap", "ties", "direction"], training)
    yield Assumptions(rules, [])
    rules |= _fit(spy, ["ids"], [trained("cab", 9, encode("abc"))])
    bad_input = [encode("aza"), decode([0, 9]), decode([-1])]
    rules |= _fit(spy, ["unknown"], [trained("a", 9, step) for step in bad_input])
    yield Assumptions(rules, [])
    names = (name for fault in faults(find(interviewer.round.kata), spy) for name in fault.mistakes)
    ungraded = [] if "part 2" in interviewer.round.parts else IN_ENCODING
    mistakes = [n for n in dict.fromkeys(names) if interviewer.is_mistake(n) and n not in ungraded]
    yield Assumptions(_rules_shown_by(mistakes) | rules, mistakes)


def _rules_shown_by(mistakes: Sequence[str]) -> dict[str, str]:
    """Code with another bug fits no set of rules, but a mistake may still show one of them."""
    shown = {RIGHT_UNDER.get(name) for name in mistakes}
    return {topic: value for topic in TOPICS for value in TOPICS[topic] if value in shown}


def _fit(spy: Spy, topics: Sequence[str], calls: Sequence[Call]) -> dict[str, str]:
    """Return the values under which the oracle agrees with the answer on every call, if any."""
    evidence = [(call, outcome(spy.run, call)) for call in calls]
    for values in product(*(TOPICS[topic] for topic in topics)):
        assumed = dict(zip(topics, values, strict=True))
        right = oracle(Rules(**assumed))
        if all(outcome(call.run, right) == result for call, result in evidence):
            return assumed
    return {}
