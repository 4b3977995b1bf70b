"""Score a mock. Each line cites moments of the timeline, and None means that it was not reached."""

from collections.abc import Callable
from typing import NamedTuple

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.story import Exchange
from bpekata.interviewer.questions import Question
from bpekata.store.mock_events import Asked, Changed, Ran, Submitted
from bpekata.text import clock_time, join_words, plural

RUBRIC = {
    "Clarifies": "Asks about each open rule before relying on it",
    "Plans": "States a plan",
    "Correct": "Every part passes in time",
    "Tests": "Writes and runs tests that would catch a mistake",
    "Traces": "Works a case by hand",
    "Analyses": "Gets the complexity right",
    "Explains": "Makes the key points",
    "Adapts": "Meets the changed requirement",
    "Independent": "Needs no hint",
}
ENOUGH_CAUGHT = 3  # mistakes; a round trip alone catches fewer


class Score(NamedTuple):
    met: bool | None
    evidence: str


def rubric(debrief: Debrief) -> dict[str, Score]:
    """Return the score on each line that applies to the round."""
    scores = {name: score(debrief) for name, score in _LINES.items()}
    return {name: score for name, score in scores.items() if score is not None}


def _clarifies(debrief: Debrief) -> Score:
    if debrief.interviewer.round.house:
        return Score(None, "the rules were in your file from the start")
    guesses = [rule for rule in debrief.rules if rule.guessed]
    if not guesses:
        last = max(rule.asked_at or 0 for rule in debrief.rules)
        if not any(rule.asked_at is not None for rule in debrief.rules):
            return Score(None, f"had not yet needed to ask about a rule {_by_the_end(debrief)}")
        return Score(True, f"knew each rule before relying on it; last asked at {clock_time(last)}")
    settled = debrief.interviewer.settled
    never = [rule.topic for rule in guesses if rule.asked_at is None and rule.topic not in settled]
    faults = [f"had not asked about {join_words(never)} {_by_the_end(debrief)}"] if never else []
    for rule in guesses:
        if rule.asked_at is not None:
            faults.append(f"guessed {rule.topic}, and asked only {rule.asked}")
        elif rule.topic in settled:
            faults.append(f"did not follow the rule on {rule.topic} in {debrief.source_of_rules}")
    return Score(False, "; ".join(faults))


def _plans(debrief: Debrief) -> Score:
    plans = [event.at for event in debrief.story.all(Asked) if event.plan]
    if not plans:
        return Score(False, f"had stated no plan {_by_the_end(debrief)}")
    stated = f"stated a plan at {clock_time(plans[0])}"
    if debrief.submissions and (first := debrief.submissions[0].at) < plans[0]:
        return Score(False, f"{stated}, after submitting at {clock_time(first)}")
    return Score(True, stated)


def _correct(debrief: Debrief) -> Score:
    said = []
    for part in debrief.interviewer.round.parts:
        passes = [e.at for e in debrief.story.in_time(Submitted) if part in e.passed]
        if part in debrief.judgement.passed:
            when = f"at {clock_time(passes[0])}" if passes else _by_the_end(debrief)
            said.append(f"{part} passed {when}")
        elif passes:
            said.append(f"{part} passed at {clock_time(passes[0])}, but a later edit broke it")
        else:
            said.append(f"{part} had not passed {_by_the_end(debrief)}")
    return Score(debrief.passed, "; ".join(said))


def _tests(debrief: Debrief) -> Score:
    review, runs = debrief.own_tests, debrief.story.all(Ran)
    if not review.count:
        ran = f", though you ran the code at {clock_time(runs[0].at)}" if runs else ""
        return Score(False, f"had no test of your own {_by_the_end(debrief)}{ran}")
    with_tests = [event.at for event in runs if event.tests]
    if not with_tests:
        unrun = f"not run by {clock_time(debrief.ended)}"
        return Score(False, f"wrote {plural(review.count, 'test')}, {unrun}")
    ran = f"ran your own tests at {clock_time(with_tests[0])}"
    if debrief.is_unwritten:
        return Score(False, f"{ran}, but there was no code to test")
    caught = f"they catch {len(review.caught)} of {len(review.caught + review.missed)} mistakes"
    wrong = f"; {plural(len(review.wrong), 'wrong test')}" if review.wrong else ""
    return Score(len(review.caught) >= ENOUGH_CAUGHT, f"{ran}; {caught}{wrong}")


def _marked(debrief: Debrief, is_of_the_kind: Callable[[Question], object]) -> Score | None:
    if not (questions := list(filter(is_of_the_kind, debrief.interviewer.round.questions))):
        return None
    asked = [answer for answer in debrief.answers if is_of_the_kind(answer.question)]
    if not asked:
        return Score(None, f"not reached {_by_the_end(debrief)}")
    said = (_outcome(answer, debrief) for answer in asked)
    if len(questions) > 1:
        said = (f"{answer.question.name}: {_outcome(answer, debrief)}" for answer in asked)
    return Score(all(answer.is_good for answer in asked), "; ".join(said))


def _outcome(answer: Exchange, debrief: Debrief) -> str:
    if answer.answer is None:
        return f"not answered by {clock_time(debrief.ended)}"
    at = f"at {clock_time(answer.answer.at)}"
    if not answer.text:
        return f"skipped {at}"
    if answer.question.points:
        return f"{len(answer.ticked or ())} of {len(answer.question.points)} points {at}"
    return f"gave {'the right' if answer.right else 'a wrong'} answer {at}"


def _adapts(debrief: Debrief) -> Score | None:
    if not debrief.interviewer.round.changes or debrief.record.terms.blind:
        return None
    if not debrief.change:
        return Score(None, f"not reached {_by_the_end(debrief)}")
    asked = f"the requirement changed at {clock_time(debrief.story.all(Changed)[0].at)}"
    met = debrief.change_failure is None
    return Score(
        met, f"{asked}; your code {'met' if met else 'had not met'} it {_by_the_end(debrief)}"
    )


def _independent(debrief: Debrief) -> Score:
    if debrief.hints:
        times = join_words(list(dict.fromkeys(clock_time(event.at) for event in debrief.hints)))
        return Score(False, f"{plural(len(debrief.hints), 'hint')}, at {times}")
    if debrief.passed:
        return Score(True, f"took no hint {_by_the_end(debrief)}")
    return Score(None, f"took no hint, but had no solution {_by_the_end(debrief)}")


def _by_the_end(debrief: Debrief) -> str:
    return f"by {clock_time(min(debrief.ended, debrief.record.terms.seconds))}"


_LINES: dict[str, Callable[[Debrief], Score | None]] = {
    "Clarifies": _clarifies,
    "Plans": _plans,
    "Correct": _correct,
    "Tests": _tests,
    "Traces": lambda d: _marked(d, lambda question: question.exercise),
    "Analyses": lambda d: _marked(d, lambda question: question.accepts),
    "Explains": lambda d: _marked(d, lambda question: question.points),
    "Adapts": _adapts,
    "Independent": _independent,
}
