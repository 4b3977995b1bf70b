"""What an interviewer knows about one question: its answers.toml, and the one in `common`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from bpekata.course.catalogue import read_toml

COMMON = Path(__file__).with_name("common")


@dataclass(frozen=True)
class Reading:
    """One thing that a candidate may assume about a rule."""

    means: str  # It follows "If you mean that".
    holds: list[str]  # the values of the rule under which it is true


@dataclass(frozen=True)
class Rule:
    """A point that the question leaves open: [rules.TOPIC]."""

    title: str  # as the question to ask
    part: str  # the one whose hidden tests depend on it
    nudge: str  # a hint for code that has guessed wrongly: it leads to the question
    # By value, the katas' first. A value that no interviewer has is the name of a mistake.
    answers: dict[str, str]
    readings: dict[str, Reading]


@dataclass(frozen=True)
class WrongPlan:
    """A plan that candidates often state, and that fails: [plans.NAME]."""

    means: str  # It follows "If you mean that".
    fails_on: list[str]  # calls whose results give no rule away


@dataclass(frozen=True, eq=False)
class Knowledge:
    folder: Path
    rules: dict[str, Rule]  # by topic
    facts: dict[str, str]  # the answers that every interviewer gives, by topic
    edge_cases: list[str]  # the topics that are told to anyone who asks about edge cases
    plans: dict[str, WrongPlan]

    @property
    def house_rules(self) -> dict[str, str]:
        return {topic: next(iter(rule.answers)) for topic, rule in self.rules.items()}


@cache
def load_knowledge(folder: Path) -> Knowledge:
    own = read_toml(folder / "answers.toml")
    return Knowledge(
        folder,
        msgspec.convert(own["rules"], dict[str, Rule]),
        read_toml(COMMON / "answers.toml")["facts"] | own["facts"],
        own["edge_cases"],
        msgspec.convert(own.get("plans", {}), dict[str, WrongPlan]),
    )
