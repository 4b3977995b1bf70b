"""The rounds and the spoken questions of every subject, read from the subjects' folders."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from itertools import product
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from bpekata.course.catalogue import read_toml
from bpekata.course.mistakes import SUBJECTS
from bpekata.interviewer.knowledge import Knowledge, load_knowledge
from bpekata.interviewer.questions import Exercise, Question

if TYPE_CHECKING:
    from bpekata.subjects.subject import Subject

CHANGE = "change"  # the name of the part that a changed requirement adds
START = "start"  # A question that is asked "after" this comes before the first part.


@dataclass(frozen=True)
class ScriptedHint:
    text: str
    until_asked: list[str] = field(default_factory=list)  # It is pointless once these are known.


@dataclass(frozen=True)
class Change:
    """A requirement that changes once everything else is done: [changes.NAME] in rounds.toml."""

    name: str
    text: str
    details: str  # told to a candidate who asks about it
    hint: str
    affects: list[str]  # the topics whose usual answers it overrides


@dataclass(frozen=True)
class Part:
    """What one pass of the hidden tests is about: [parts.KEY] in rounds.toml."""

    function: str  # the function or the class that the candidate writes
    hints: list[ScriptedHint]
    text: str = ""  # Markdown: how it is given, in a round that gives one part at a time
    examples: list[str] = field(default_factory=list)  # calls; the first is given with the part
    tests: Mapping[str, str] = field(default_factory=dict)  # for its subject's `test_part`
    timed: bool = False  # whether its tests include speed
    mistakes: list[str] = field(default_factory=list)  # those that a candidate's tests should catch
    common_mistakes: list[str] = field(default_factory=list)  # for the kit
    kit_facts: list[str] = field(default_factory=list)
    facts: Mapping[str, str] = field(default_factory=dict)  # those that change once it is given


@dataclass(frozen=True)
class Round:
    """[rounds.NAME] in a subject's rounds.toml. The keys at the top of that file apply to all."""

    name: str
    folder: Path  # its subject's
    question: str  # how the interviewer opens
    in_a_sentence: str  # the question, for a friend who does not know tokenizers
    kit_facts: list[str]  # the facts in answers.toml that this friend is given
    summary: str  # one line, to choose a round by
    minutes: int
    task: str
    kata: str  # the kata whose code the candidate writes
    handout: str  # the file that the candidate starts from
    parts: dict[str, Part]  # in order
    questions: list[Question]  # Of those that are due, the first is asked.
    changes: list[Change]
    topics: list[str]  # the rules that matter in this round; by default, all
    drills: Mapping[str, int]  # the kata for each rule, part and question; by default, `kata`
    one_at_a_time: bool = False  # whether a part is given only when the one before it has passed
    waits_for: Mapping[str, str] = field(default_factory=dict)  # by part, a question to ask first
    newer_questions: list[str] = field(default_factory=list)  # than records of versions 1 and 2
    house: bool = False  # whether the rules are always the katas', and are in the handout
    plants_bugs: bool = False
    answer_module: str = ""  # the right answer, if the kata's reference lacks some of it
    given_mistakes: list[str] = field(default_factory=list)  # those that the handout always has
    in_the_handout: list[str] = field(default_factory=list)  # the topics that its code settles
    avoidable: list[str] = field(default_factory=list)  # topics on which code need assume nothing

    @property
    def subject(self) -> "Subject":
        subject: Subject = import_module(f"{__package__}.{self.folder.name}.subject").SUBJECT
        return subject

    @property
    def knowledge(self) -> Knowledge:
        return load_knowledge(self.folder)

    @property
    def all_rules(self) -> list[dict[str, str]]:
        """Every combination of its subject's rules, the katas' first."""
        rules = self.knowledge.rules
        combinations = product(*(rule.answers for rule in rules.values()))
        return [dict(zip(rules, values, strict=True)) for values in combinations]

    @property
    def opens_with_a_question(self) -> bool:
        return any(question.after == START for question in self.questions)


@cache
def rounds() -> dict[str, Round]:
    """Return every round, by name."""
    found: dict[str, Round] = {}
    for file in sorted(SUBJECTS.glob("*/rounds.toml")):
        script = read_toml(file)
        found |= {name: _round(name, file.parent, script) for name in script["rounds"]}
    return found


@cache
def questions() -> dict[str, Question]:
    """Return every spoken question, by name."""
    found = {}
    for file in sorted(SUBJECTS.glob("*/questions.toml")):
        for name, entry in read_toml(file).items():
            entry.setdefault("model", " ".join(entry.get("points", [])))
            if "exercise" in entry:
                entry["exercise"] = partial(_exercise, file.parent.name, entry["exercise"])
            found[name] = Question(name, **entry)
    return found


def quiz_questions() -> dict[str, Question]:
    """Return the questions that make sense away from a mock's file, by name."""
    return {name: each for name, each in questions().items() if not each.about_the_handout}


def _exercise(folder: str, kind: str, seed: int) -> Exercise:
    make = import_module(f"{__package__}.{folder}.exercises").KINDS[kind]
    exercise: Exercise = make(Random(f"{kind} {seed}"))
    return exercise


def _round(name: str, folder: Path, script: dict[str, Any]) -> Round:
    entry = script["rounds"][name]
    shared = {key: script[key] for key in ("question", "in_a_sentence", "kit_facts")}
    looked_up = {
        "parts": {part: _part(script["parts"][key]) for part, key in entry["parts"].items()},
        "questions": [replace(questions()[q], after=at) for q, at in entry["questions"].items()],
        "changes": [Change(key, **script["changes"][key]) for key in entry.get("changes", [])],
        "topics": entry.get("topics") or list(read_toml(folder / "answers.toml")["rules"]),
        "drills": script.get("drills", {}),
    }
    return Round(name, folder, **shared | entry | looked_up)


def _part(entry: dict[str, Any]) -> Part:
    looked_up: dict[str, Any] = {"hints": [ScriptedHint(**hint) for hint in entry["hints"]]}
    return Part(**entry | looked_up)
