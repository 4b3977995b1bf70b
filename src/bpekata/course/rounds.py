"""The interview rounds: their parts, hints, questions and changes of requirement."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from bpekata.course.catalogue import read_toml
from bpekata.course.questions import Question, questions

_SCRIPT = read_toml(Path(__file__).with_suffix(".toml"))

RUBRIC: dict[str, str] = _SCRIPT["rubric"]
NUDGES: dict[str, str] = _SCRIPT["nudges"]  # by rule: a hint that leads to asking about it
TESTED_IN: dict[str, str] = _SCRIPT["tested-in"]  # by rule: the part that depends on it
COMMON_MISTAKES: dict[str, list[str]] = _SCRIPT["common-mistakes"]  # by part
RIGHT_UNDER: dict[str, str] = _SCRIPT["right-under"]

CHANGE = "change"  # the name of the part that a changed requirement adds


@dataclass(frozen=True)
class Hint:
    text: str
    until_asked: tuple[str, ...] = ()  # It is pointless once all of these rules are known.


@dataclass(frozen=True)
class Change:
    """A requirement that changes once everything else is done."""

    name: str
    text: str
    hint: str
    affects: list[str]  # the topics whose usual answers it overrides


@dataclass(frozen=True)
class Round:
    name: str
    minutes: int
    subject: str  # what the interviewer knows about: a folder in interviewer/subjects
    question: str
    task: str
    topics: list[str]  # the rules that matter in this round
    house: bool  # whether they are always the house rules
    hints: dict[str, list[Hint]]  # for each part, in the order of the parts
    questions: list[Question]  # Of those that are due, the first is asked.
    changes: list[Change]
    kata: str  # the kata whose class the candidate writes
    handout: str  # the file in handouts/ that the candidate starts from
    plants_bugs: bool = False
    as_fast_as: str = ""  # the kata whose speed tests the part "speed" runs

    @property
    def parts(self) -> list[str]:
        return list(self.hints)


@cache
def rounds() -> dict[str, Round]:
    """Return every round, by name."""
    return {name: _round(name, entry) for name, entry in _SCRIPT["rounds"].items()}


def _round(name: str, entry: dict[str, Any]) -> Round:
    def hints(key: str) -> list[Hint]:
        listed = _SCRIPT["hints"][key]
        return [Hint(each["text"], tuple(each.get("until_asked", ()))) for each in listed]

    looked_up = {
        "question": _SCRIPT["subjects"][entry["subject"]],
        "hints": {part: hints(key) for part, key in entry["parts"].items()},
        "questions": [replace(questions()[q], after=at) for q, at in entry["questions"].items()],
        "changes": [Change(key, **_SCRIPT["changes"][key]) for key in entry.get("changes", [])],
    }
    return Round(name, **{key: entry[key] for key in entry if key != "parts"} | looked_up)
