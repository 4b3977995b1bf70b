"""What an interviewer knows about one question, read from the folders in subjects/.

A subject is a folder of data, which is added to the folder `common`:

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

_FOLDER = Path(__file__).with_name("subjects")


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


@dataclass(frozen=True, eq=False)
class Subject:
    titles: dict[str, str]  # each open rule, as the question to ask
    rules: dict[str, dict[str, str]]  # the answers, by topic and then by value
    facts: dict[str, str]  # the answers that every interviewer gives, by topic
    in_the_kit: list[str]  # the facts that a friend who interviews is given
    arguments: list[str]  # the facts that are named in passing by someone who spells out a call
    cues: dict[str, list[Cue]]
    examples: dict[str, list[str]]
    claims: dict[str, list[Claim]]
    # By rule: words for the situation that it covers, which assume no answer.
    cases: dict[str, re.Pattern[str]]
    corrections: dict[str, re.Pattern[str]]  # by fact: words in a plan that go against it
    steps: re.Pattern[str]  # a word that describes an approach


@cache
def load_subject(name: str, folder: Path = _FOLDER) -> Subject:
    """Return the subject that is kept in `folder / name`."""

    def read(file: str) -> dict[str, Any]:
        paths = [folder / name / file, _FOLDER / "common" / file]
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
    return Subject(
        titles=answers.get("titles", {}),
        rules=answers.get("rules", {}),
        facts=answers["facts"],
        in_the_kit=answers.get("in_the_kit", []),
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
