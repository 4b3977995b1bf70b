"""What an interviewer knows about one question, read from its subject's folder.

These files are added to those in the folder `common`:

    answers.toml    the open rules, with an answer for each value, and the facts that always hold
    cues.toml       regular expressions that point to each topic
    examples.toml   things that candidates say about each topic
    claims.toml     how an assumption about each rule is worded (optional)
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bpekata.course.catalogue import read_toml

_COMMON = Path(__file__).with_name("common")


@dataclass(frozen=True)
class Cue:
    points: int
    pattern: re.Pattern[str]


@dataclass(frozen=True)
class Claim:
    """Some words, and the values of a rule that make them true. None means "it depends"."""

    says: re.Pattern[str]
    holds: frozenset[str] | None
    unsure: frozenset[str] = frozenset()  # the values under which the words may go either way


@dataclass(frozen=True)
class Rule:
    """A point that the question leaves open: [rules.TOPIC] in answers.toml."""

    title: str  # as the question to ask
    part: str  # the one whose hidden tests depend on it
    nudge: (
        str  # a hint for code that has guessed wrongly. It leads to the question, and no further.
    )
    # By value, the katas' first. A value that no interviewer has is the name of a mistake.
    answers: dict[str, str]


@dataclass(frozen=True, eq=False)
class Knowledge:
    rules: dict[str, Rule]  # by topic
    facts: dict[str, str]  # the answers that every interviewer gives, by topic
    arguments: list[str]  # the facts that are named in passing by someone who spells out a call
    cues: dict[str, list[Cue]]
    examples: dict[str, list[str]]
    claims: dict[str, list[Claim]]
    # By rule: words for the situation that it covers, which assume no answer.
    cases: dict[str, re.Pattern[str]]
    corrections: dict[str, re.Pattern[str]]  # by fact: words in a plan that go against it
    steps: re.Pattern[str]  # a word that describes an approach

    @property
    def house_rules(self) -> dict[str, str]:
        return {topic: next(iter(rule.answers)) for topic, rule in self.rules.items()}


@cache
def load_knowledge(folder: Path) -> Knowledge:
    def read(file: str) -> dict[str, Any]:
        paths = [folder / file, _COMMON / file]
        own, common = (read_toml(path) if path.exists() else {} for path in paths)
        return dict(_combined(own, common))

    answers, cues, claims = read("answers.toml"), read("cues.toml"), read("claims.toml")
    words = {word: f"(?:{'|'.join(forms)})" for word, forms in cues.pop("words").items()}

    def whole_words(pattern: str) -> str:
        expanded = re.sub(r"<(\w+)>", lambda word: words[word[1]], pattern)
        return rf"(?<!\w)(?:{expanded})(?!\w)"

    def cue(points: str, text: str) -> Cue:
        looks = (
            f"(?!.*{whole_words(part[1:])})" if part[0] == "!" else f"(?=.*{whole_words(part)})"
            for part in text.split(" & ")
        )
        return Cue(int(points), re.compile("".join(looks)))

    def claim(says: str, holds: list[str] | None = None) -> Claim:
        return Claim(re.compile(whole_words(says)), None if holds is None else frozenset(holds))

    corrections = claims.pop("corrections", {})
    return Knowledge(
        rules={topic: Rule(**entry) for topic, entry in answers["rules"].items()},
        facts=answers["facts"],
        arguments=answers.get("arguments", []),
        cues={
            topic: [cue(points, text) for points, texts in entry.items() for text in texts]
            for topic, entry in cues.items()
        },
        examples=read("examples.toml"),
        claims={
            rule: [claim(**each) for each in entry["claims"]] for rule, entry in claims.items()
        },
        cases={
            rule: re.compile(whole_words(entry["subject"]))
            for rule, entry in claims.items()
            if "subject" in entry
        },
        corrections={fact: re.compile(whole_words(text)) for fact, text in corrections.items()},
        steps=re.compile(whole_words("<step>")),
    )


def _combined(own: Any, common: Any) -> Any:
    """Join two tables key by key, and two lists end to end. Of two texts, the subject's wins."""
    if isinstance(own, dict):
        shared = {key: _combined(own[key], common[key]) for key in own if key in common}
        return own | {key: common[key] for key in common if key not in own} | shared
    return own + common if isinstance(own, list) else own
