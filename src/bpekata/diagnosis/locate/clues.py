"""Say where a bug is without repairing it: from an exception, or from the first wrong state.

Each function returns None unless it has evidence: silence is better than a wrong line.
"""

import re
from dataclasses import replace

from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.helper_calls import FunctionCall, right_result
from bpekata.diagnosis.locate.code import Code
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.suspects import follow, main_suspect, wrong_vocab
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure


def best_clue(comparison: Comparison, kata: Kata, failure: Failure) -> Location | None:
    code = Code(comparison.answer.snapshot.source.text)
    raised = _from_failure(code, failure)
    if not isinstance(call := failure.call, Call):
        return raised
    follower = follow(comparison, call, kata.trains_on)
    calls = follower.recorder.calls
    if comparison.right is not None:  # The checks below know only the house rules.
        return raised or main_suspect(calls, set())
    parting = follower.first_parting() if failure.kind != "bad-return" else None
    state = parting and Location(parting.message, parting.function, parting.line, "state")
    told = _telltale_line(code, failure, calls)
    if state and state.function:
        is_there = told and told.function == state.function
        return replace(state, line=told.line) if told and is_there else state
    if told:
        return told
    reference = comparison.answer.snapshot.reference()
    judged = [(each, right_result(each, reference)) for each in follower.recorder.finished()]
    right = {each.function for each, result in judged if result == each.result}
    right -= {each.function for each, result in judged if result != each.result}
    vocab = wrong_vocab(comparison, call, calls, right)
    # A wrong vocab explains a later crash. Otherwise the line that raises says most.
    if clue := vocab if vocab and vocab.proof else raised or vocab:
        return clue
    if "instances-share-state" in failure.mistakes:  # That is declared outside any function.
        return state
    suspect = main_suspect(calls, right)
    return replace(state, function=suspect.function if suspect else None) if state else suspect


def _from_failure(code: Code, failure: Failure) -> Location | None:
    """Return what the failure's own line shows, if anything."""
    line, raised = failure.line, failure.actual or ""
    if line is None:
        return None
    function = code.function_at(line)
    if not failure.call:
        return Location(f"This line fails: {failure.message}", function, line, "exception")
    if failure.kind == "too-slow":  # The cause may be another line, which lets a list grow.
        return Location(f"Most of the time is spent on line {line}.", function)
    if failure.kind not in ("exception", "missing") or raised.startswith("RecursionError"):
        return None
    if failure.expected == "ValueError":
        message = f"This line raises {raised}, but this input should raise ValueError."
    else:
        message = f"This line raises {raised}. The bug is here, or in the values that reach it."
    return Location(message, function, line, "exception")


def _telltale_line(code: Code, failure: Failure, calls: list[FunctionCall]) -> Location | None:
    """Return the line of a named mistake, if just one that ran does what the mistake is about."""
    mistake = mistakes().get(failure.main_mistake or "")
    if not (mistake and mistake.telltale):
        return None
    ran = {line for call in calls for line in call.lines}
    match [line for line in ran if re.search(mistake.telltale, code.line(line))]:
        case [line]:
            message = f"The results show that {mistake.headline}. Start with this line."
            return Location(message, code.function_at(line), line)
    return None
