"""The first lines of a debrief. They sum up the rubric, and predict nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.rubric import Score
from bpekata.course.mistakes import mistakes
from bpekata.text import join_words

# What to do about each line of the rubric, the weightiest first.
_LESSONS = {
    "Clarifies": "Ask about each open rule before you rely on it",
    "Independent": "Get there without a hint",
    "Tests": "Test your code on exact results before you hand it in",
    "Adapts": "Keep your code easy to change, and test the new requirement",
    "Analyses": "Be ready to say what your code costs",
    "Traces": "Practise working a small case by hand",
    "Explains": "Practise the follow-up questions aloud",
    "Plans": "Say your plan before you code",
}
_SPOKEN = ("Analyses", "Traces", "Explains")  # Not to reach one of these is not to show it.
_NEEDED = {"Clarifies", "Independent"}


class OverallReading(NamedTuple):
    level: str  # "ready", "close" or "not yet"
    why: str


def reading(debrief: Debrief, scores: Mapping[str, Score]) -> OverallReading:
    lacking = _lacking(scores)
    passed, parts = len(debrief.judgement.passed), len(debrief.interviewer.round.parts)
    code = "Every part passed" if debrief.passed else f"Parts passed: {passed} of {parts}"
    why = f"{code}. Not shown: {join_words(lacking)}." if lacking else f"{code}."
    if debrief.passed and len(lacking) <= 1 and _NEEDED.isdisjoint(lacking):
        return OverallReading("ready", why)
    missed = sum(scores[line].met is False for line in lacking)
    is_close = debrief.passed or (2 * passed >= parts and missed <= 2)
    return OverallReading("close" if is_close else "not yet", why)


def matters_most(debrief: Debrief, scores: Mapping[str, Score]) -> str:
    """Return the one thing to do better, with the evidence for it."""
    if debrief.passed:
        missed_first = sorted(_lacking(scores), key=lambda line: scores[line].met is None)
        lessons = (f"{_LESSONS[line]} ({scores[line].evidence})." for line in missed_first)
        return next(lessons, "Nothing stands out. Do the same with another interviewer.")
    if guesses := debrief.costly_guesses:
        return f"{_LESSONS['Clarifies']}: your code has a wrong guess on {join_words(guesses)}."
    part = debrief.failed_parts[0]
    for name in debrief.judgement.mistakes[:1]:
        if name in debrief.given_mistakes:
            return f"Get {part} to pass: your colleague's bug `{name}` is still there."
        return f"Get {part} to pass: {mistakes()[name].headline}."
    failure = debrief.judgement.failure
    if part not in debrief.interviewer.parts or (failure and failure.kind == "missing"):
        return f"Get as far as working code for {part}, even if it is slow and plain."
    return f"Get {part} to pass, by running your code on small cases as you write it."


def _lacking(scores: Mapping[str, Score]) -> list[str]:
    met = {line: scores[line].met for line in _LESSONS if line in scores}
    return [line for line in met if met[line] is False or (met[line] is None and line in _SPOKEN)]
