"""The interview rounds: their parts, hints, questions and changes of requirement."""

from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from bpekata.course.catalogue import find, read_toml
from bpekata.course.questions import Question, questions

_SCRIPT = read_toml(Path(__file__).with_suffix(".toml"))
_STAGES = read_toml(Path(__file__).with_name("stages.toml"))

RUBRIC: dict[str, str] = _SCRIPT["rubric"]
NUDGES: dict[str, str] = _SCRIPT["nudges"]  # by rule: a hint that leads to asking about it
TESTED_IN: dict[str, str] = _SCRIPT["tested-in"]  # by rule: the part that depends on it
COMMON_MISTAKES: dict[str, list[str]] = _SCRIPT["common-mistakes"]  # by part
RIGHT_UNDER: dict[str, str] = _SCRIPT["right-under"]

CHANGE = "change"  # the name of the part that a changed requirement adds
START = "start"  # A question that is asked "after" this comes before the first part.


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
class Stage:
    """A part that is revealed only when the one before it has passed. It is about one function."""

    text: str  # Markdown
    function: str
    examples: list[str]  # calls; the first is shown with the part, and the rest on request
    mistakes: list[str]  # those that the candidate's own tests should catch
    hints: list[Hint]
    tests: str = ""  # a test file in grading/, instead of the kata's
    select: str = ""  # which of the tests to run, as pytest's -k takes it
    scope: str = ""  # a name in grading/mock_stages.py, if the part is about only some inputs
    timed: bool = False  # whether the kata's speed tests run too


@dataclass(frozen=True)
class Round:
    name: str
    summary: str  # one line, to choose a round by
    minutes: int
    subject: str  # what the interviewer knows about: a folder in interviewer/subjects
    question: str
    task: str
    topics: list[str]  # the rules that matter in this round
    house: bool  # whether they are always the house rules
    hints: dict[str, list[Hint]]  # for each part, in the order of the parts
    questions: list[Question]  # Of those that are due, the first is asked.
    changes: list[Change]
    kata: str  # the kata whose code the candidate writes
    handout: str  # the file in handouts/ that the candidate starts from
    plants_bugs: bool = False
    as_fast_as: str = ""  # the kata whose speed tests the part "speed" runs
    stages: dict[str, Stage] = field(default_factory=dict)  # by part; empty if all come at once
    answer_module: str = ""  # the right answer, if the kata's reference lacks some of it
    given_mistakes: list[str] = field(default_factory=list)  # those that the handout always has
    in_the_handout: list[str] = field(default_factory=list)  # the topics that its code settles
    avoidable: list[str] = field(default_factory=list)  # topics on which code need assume nothing

    @property
    def parts(self) -> list[str]:
        return list(self.hints)

    @property
    def opens_with_a_question(self) -> bool:
        return any(question.after == START for question in self.questions)

    def reference(self) -> ModuleType:
        """Import the right answer."""
        return import_module(self.answer_module or find(self.kata).reference_name)


@cache
def rounds() -> dict[str, Round]:
    """Return every round, by name."""
    return {name: _round(name, entry) for name, entry in _SCRIPT["rounds"].items()}


def _round(name: str, entry: dict[str, Any]) -> Round:
    def hints(listed: list[dict[str, Any]]) -> list[Hint]:
        return [Hint(each["text"], tuple(each.get("until_asked", ()))) for each in listed]

    stages = {
        f"part {number}": Stage(**_STAGES[key] | {"hints": hints(_STAGES[key]["hints"])})
        for number, key in enumerate(entry.get("stages", []), 1)
    }
    at_once = {part: hints(_SCRIPT["hints"][key]) for part, key in entry.get("parts", {}).items()}
    looked_up = {
        "stages": stages,
        "question": _SCRIPT["subjects"][entry["subject"]],
        "hints": at_once or {part: stage.hints for part, stage in stages.items()},
        "questions": [replace(questions()[q], after=at) for q, at in entry["questions"].items()],
        "changes": [Change(key, **_SCRIPT["changes"][key]) for key in entry.get("changes", [])],
    }
    return Round(name, **{key: entry[key] for key in entry if key != "parts"} | looked_up)
