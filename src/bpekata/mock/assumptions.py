"""Work out, in the guarded child, which rules an answer follows and which mistakes it makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from bpekata.diagnosis import probes
from bpekata.diagnosis.doctor import all_names
from bpekata.diagnosis.tokenizer import MERGES, decode, encode, trained
from bpekata.grading.calls import Call, outcome
from bpekata.grading.spy import Spy
from bpekata.grading.trial import Trial
from bpekata.mock.hidden import oracle
from bpekata.oracle.rules import HOUSE, TOPICS, Rules

# These are mistakes under the house rules, but just what an interviewer with this value wants.
WANTED_BY = {
    "count-non-overlapping": "non-overlapping",
    "tie-joined": "smallest-joined",
    "tie-largest": "largest-pair",
    "tie-first-seen": "first-seen",
    "merge-right-to-left": "right-to-left",
    "ids-first-seen": "first-seen-chars",
    "unseen-dropped": "skip",
    "unknown-id-dropped": "skip",
}


def study(trial: Trial, rules: Rules) -> Iterator[dict[str, object]]:
    """Yield the value that the answer follows in each topic, where one fits, and its mistakes."""
    spy = trial.spy(strict=False)
    training = [trained(*each, MERGES) for each in probes.training_inputs()]
    assumed = _fit(spy, ["overlap", "ties", "direction"], training)
    yield {"assumed": assumed}
    assumed |= _fit(spy, ["ids"], [trained("cab", 9, encode("abc"))])
    bad_input = [encode("aza"), decode([0, 9]), decode([-1])]
    assumed |= _fit(spy, ["unknown"], [trained("a", 9, step) for step in bad_input])
    yield {"assumed": assumed}
    names = [name for name in all_names(trial) if WANTED_BY.get(name) not in vars(rules).values()]
    yield {"mistakes": names}


def _fit(spy: Spy, topics: Sequence[str], calls: Sequence[Call]) -> dict[str, str]:
    """Return the values under which the oracle gives all that the answer gives, if any."""
    evidence = [(call, outcome(call.run, spy)) for call in calls]
    for values in product(*(TOPICS[topic] for topic in topics)):
        assumed = dict(zip(topics, values, strict=True))
        right = oracle(replace(HOUSE, **assumed))
        if all(outcome(call.run, right) == result for call, result in evidence):
            return assumed
    return {}
