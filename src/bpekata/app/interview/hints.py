"""Choose a hint from what the candidate has asked, and from what their code gets wrong."""

from collections.abc import Iterator
from dataclasses import replace

from bpekata.app.interview.mock import Mock
from bpekata.app.interview.steps import judge_code
from bpekata.course.mistakes import mistakes
from bpekata.course.rounds import CHANGE, NUDGES, TESTED_IN
from bpekata.diagnosis.wrong_tokenizers import IN_ENCODING
from bpekata.grading.mock import Judgement
from bpekata.grading.sources import Reader
from bpekata.oracle.rules import HOUSE

_NOTHING_WRONG = "I see nothing wrong in your file as it stands. Submit it."


def hint(mock: Mock) -> str:
    """Return the most useful hint that has not been given. When none is left, repeat the last."""
    if mock.is_done:
        return "Every part has passed, so there is nothing to hint at."
    at = mock.record.elapsed
    given = {event.data.get("text") for event in mock.record.events("hint")}
    hints = list(_hints(mock))
    for part, text in hints:
        if text not in given:
            mock.record.add("hint", at, part=part, text=text)
            return text
    return "That was my last hint for {}: {}".format(*hints[-1])


def _hints(mock: Mock) -> Iterator[tuple[str, str]]:
    """Yield the hints that fit, each with its part, the most useful first."""
    round = mock.interviewer.round
    if mock.change:
        yield CHANGE, mock.change.hint
        return
    if mock.interviewer.revealed == 0:
        yield (
            round.parts[0],
            "Work two or three short inputs through the code by hand, line by line.",
        )
        return
    if round.stages:
        yield from _for_the_latest_stage(mock)
        return
    if mock.record.terms.blind:  # A hint must not tell what passes.
        yield from ((part, text) for part in round.parts for text in _scripted_hints(mock, part))
        return
    if round.as_fast_as:  # Timing the code would keep the candidate waiting.
        current = next(part for part in round.parts if part not in mock.reached_parts)
        yield from ((current, text) for text in _scripted_hints(mock, current))
        return
    judged = judge_code(mock, Reader())
    part = next((part for part in round.parts if part not in judged.passed), None)
    if part is None:
        yield round.parts[-1], _NOTHING_WRONG
        return
    pointed, prepared = list(_hints_from_mistakes(mock, judged, part)), _scripted_hints(mock, part)
    # Where finding the bugs is the task, naming one is the last resort.
    for text in [*prepared, *pointed] if round.plants_bugs else pointed or prepared:
        yield part, text


def _for_the_latest_stage(mock: Mock) -> Iterator[tuple[str, str]]:
    """Yield hints that tell nothing about a part that has not been revealed."""
    round, given = mock.interviewer.round, mock.interviewer.parts
    part, pointed = given[-1], []
    if not mock.record.terms.blind:
        if any(stage.timed for stage in round.stages.values()):  # Timing the code takes too long.
            last = [event.data for event in mock.record.events("submitted")[-1:]]
            found = (Judgement(d["passed"], None, d["assumed"], d["mistakes"]) for d in last)
            judged = next(found, Judgement([], None))
        else:
            judged = judge_code(mock, Reader())
        if set(given) <= set(judged.passed):
            yield part, _NOTHING_WRONG
            return
        part = given[len(judged.passed)]
        # A wrong guess at an open rule is not named, since that would give the rule away.
        names = [name for name in judged.mistakes if name not in judged.assumed.values()]
        pointed = list(_hints_from_mistakes(mock, replace(judged, mistakes=names), part))
    yield from ((part, text) for text in [*pointed, *_scripted_hints(mock, part)])


def _scripted_hints(mock: Mock, part: str) -> list[str]:
    known = {*mock.asked_topics, *mock.interviewer.settled}
    hints = mock.interviewer.round.hints[part]
    return [each.text for each in hints if not each.until_asked or {*each.until_asked} - known]


def _hints_from_mistakes(mock: Mock, judged: Judgement, part: str) -> Iterator[str]:
    """Yield hints about the code's mistakes, without stating a rule that was not asked about."""
    interviewer = mock.interviewer
    rules = {t: value for t, value in interviewer.values.items() if TESTED_IN[t] == part}
    wrong = [topic for topic, value in rules.items() if judged.assumed.get(topic, value) != value]
    for topic in wrong:
        if topic in mock.asked_topics:
            yield f"Your code does not yet do what I told you. {interviewer.answer_on(topic)}"
        else:
            yield NUDGES[topic]
    for name in judged.mistakes:
        if name in IN_ENCODING and not (judged.passed or interviewer.round.stages):
            continue  # It belongs to a later part.
        if interviewer.rules == HOUSE:  # The advice for a mistake assumes the house rules.
            yield f"I think {mistakes()[name].headline}. {mistakes()[name].hint}"
        elif not wrong:
            yield f"I think {mistakes()[name].headline}."
    failure = judged.failure
    if failure and failure.kind not in ("missing", "too-slow", "wrong-answer") and not wrong:
        place = f" Look at line {failure.line}." if failure.line else ""
        yield f"First make it run: {failure.message}{place}"
