"""The interview rounds: their tasks, hints and questions, and what the interviewer answers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bpekata.course.catalogue import read_toml

_SCRIPT = read_toml(Path(__file__).with_suffix(".toml"))

QUESTION: str = _SCRIPT["question"]
RULE_ANSWERS: dict[str, dict[str, str]] = _SCRIPT["rules"]  # by topic, then by value
FIXED_ANSWERS: dict[str, str] = _SCRIPT["fixed"]  # by topic; the same from every interviewer
TITLES: dict[str, str] = _SCRIPT["titles"]  # each rule's topic, as a question
RUBRIC: dict[str, str] = _SCRIPT["rubric"]
COMMON_MISTAKES: dict[str, list[str]] = _SCRIPT["common-mistakes"]  # by part
RIGHT_UNDER: dict[str, str] = _SCRIPT["right-under"]


@dataclass(frozen=True)
class Question:
    """A question that is asked once the part `after` has passed. `model` is a model answer."""

    name: str
    after: str
    text: str
    model: str
    choices: dict[str, str] | None = None
    right: str | None = None  # the letter of the right choice


@dataclass(frozen=True)
class Round:
    name: str
    minutes: int
    task: str
    topics: list[str]  # the rules that matter in this round
    house: bool  # whether they are always the house rules
    hints: dict[str, list[str]]  # for each part, in the order of the parts
    questions: list[Question]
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
    return {name: _round(name, **entry) for name, entry in _SCRIPT["rounds"].items()}


def _round(name: str, parts: dict[str, str], questions: dict[str, str], **rest: Any) -> Round:
    return Round(
        name,
        hints={part: _SCRIPT["hints"][key] for part, key in parts.items()},
        questions=[
            Question(key, after, **_SCRIPT["questions"][key]) for key, after in questions.items()
        ],
        **rest,
    )
