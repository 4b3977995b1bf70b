"""Work out which rules a candidate's code follows, and which mistakes it makes."""

from collections.abc import Iterator, Sequence
from itertools import product

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import find
from bpekata.course.mistakes import mistakes
from bpekata.diagnosis import inputs
from bpekata.diagnosis.diagnose import faults
from bpekata.diagnosis.tokenizer import READ_MERGES, decode, encode, trained
from bpekata.oracle.rules import TOPICS, Rules
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.subjects.bpe.hidden_tests import oracle
from bpekata.subjects.bpe.mistakes import IN_ENCODING
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.subject import Findings


def find_assumptions(answer: Answer, interviewer: Interviewer, encodes: bool) -> Iterator[Findings]:
    """Yield the findings so far after each step, because the answer may hang in the next."""
    spy = Spy.on(answer, strict=False)
    training = [trained(*each, READ_MERGES) for each in inputs.training_inputs()]
    rules = _fit(spy, ["overlap", "ties", "direction"], training)
    yield Findings(rules, [])
    rules |= _fit(spy, ["ids"], [trained("cab", 9, encode("abc"))])
    bad_input = [encode("aza"), decode([0, 9]), decode([-1])]
    rules |= _fit(spy, ["unknown"], [trained("a", 9, step) for step in bad_input])
    yield Findings(rules, [])
    names = (name for fault in faults(find(interviewer.round.kata), spy) for name in fault.mistakes)
    ungraded = [] if encodes else [each.name for each in IN_ENCODING]
    made = [n for n in dict.fromkeys(names) if interviewer.is_mistake(n) and n not in ungraded]
    # Code with another bug fits no set of rules, but a mistake may still show one of them.
    shown = dict(filter(None, (mistakes()[name].right_under for name in made)))
    yield Findings(shown | rules, made)


def _fit(spy: Spy, topics: Sequence[str], calls: Sequence[Call]) -> dict[str, str]:
    """Return the values under which the oracle agrees with the answer on every call, if any."""
    evidence = [(call, outcome(spy.run, call)) for call in calls]
    for values in product(*(TOPICS[topic] for topic in topics)):
        assumed = dict(zip(topics, values, strict=True))
        right = oracle(Rules(**assumed))
        if all(outcome(call.run, right) == result for call, result in evidence):
            return assumed
    return {}
