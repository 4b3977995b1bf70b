"""What an interviewer has prepared: the rounds, their questions and hints, and the answers."""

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


@dataclass(frozen=True)
class Question:
    """Asked once the part `after` has passed. One with choices is marked: `right` is a letter."""

    name: str
    after: str
    text: str
    model: str
    choices: dict[str, str] | None = None
    right: str | None = None


@dataclass(frozen=True)
class Round:
    name: str
    minutes: int
    task: str
    topics: list[str]  # the rules that matter in this round
    house: bool  # whether they are always the house rules
    hints: dict[str, list[str]]  # for each part, in the order of the parts
    questions: list[Question]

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
