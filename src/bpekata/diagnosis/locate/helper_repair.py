"""Mend a helper by itself, on the arguments that it really gets. No other bug can interfere."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import Any

from bpekata.checks.spy import Spy
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.helper_calls import FunctionCall, right_result
from bpekata.diagnosis.locate.cases import Case, Cases
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.ranking import Strength, Tried
from bpekata.diagnosis.locate.search import Search
from bpekata.diagnosis.locate.suspects import follow
from bpekata.runner.calls import Call

_MIN_CALLS = 10  # An edit may fit fewer by luck.
_MAX_FROM_ONE_RUN = 5  # An endless loop makes the same kind of call again and again.
_MAX_EDITS = 1_000


def mend_helper(comparison: Comparison, clue: Location, calls: Iterable[Call]) -> Location | None:
    """Return an edit of the clue's function that mends it where these calls use it."""
    answer, reference = comparison.answer, comparison.answer.snapshot.reference()
    own: dict[str, FunctionCall] = {}
    for call in calls:
        made = follow(comparison, call).recorder.finished()
        of_the_helper = [e for e in made if e.function == clue.function and e.is_helper]
        own |= {repr(each.args): each for each in of_the_helper[:_MAX_FROM_ONE_RUN]}
    judged = [(each, right_result(each, reference)) for each in own.values()]
    judged = [(call, right) for call, right in judged if right is not NotImplemented]
    judged.sort(key=lambda each: each[0].result == each[1])  # A wrong one comes first.
    if len(judged) < _MIN_CALLS or not judged[0][0].is_plain or judged[0][0].result == judged[0][1]:
        return None
    first, *others = (Case(partial(_check, *each), False, spare_steps=500) for each in judged)
    cases = Cases(answer, [first], others, hangs=False)
    tried = []
    for kind, edit in islice(Search(cases).edits(), _MAX_EDITS):
        tried.append(Tried(edit, kind, effect := cases.effect(cases.code.apply(edit), edit.line)))
        if effect and effect.left == effect.broken == 0:
            break
    best = max(tried, key=lambda each: each.rank, default=None)
    if not (best and best.effect and best.strength == Strength.MENDS_THE_FAILURE):
        return None
    message = (
        f"{clue.message} Of {len(judged)} calls of it, one small edit here makes"
        f" {best.effect.mended} right and breaks none. There is more to fix after it."
    )
    return Location(message, clue.function, best.edit.line, "progress", cases.code.apply(best.edit))


def _check(call: FunctionCall, right: Any, spy: Spy) -> None:
    with spy.unchecked(call.function) as module:
        result = getattr(module, call.function)(*deepcopy(call.args))
        assert (list(result) if call.yielded else result) == right
