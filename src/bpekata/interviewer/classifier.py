"""Logistic regressions on the features of a text. `make learn` fits them to the labelled examples.

Each answers one question about a text, and has a name:

    act            what the speaker is doing: asks, plans, thinks, and so on
    about TOPIC    whether it is about that topic: yes or no
    form           whether a question about a rule "assumes" an answer, or is "open"
    reading RULE   what it assumes about that rule. Here a negated word counts the other way.
    flaw           which wrong plan it is, or "none"
    function       which function an example is wanted of

An example's label is one of these, or several joined by " + ":

    asks TOPIC              assumes RULE READING     plans, or plans FLAW     example FUNCTION
    walkthrough             another (example)        reports (a bug)          why
    thinks (aloud)          pauses (or thanks)       other                    follows (by a pronoun)
"""

import hashlib
import json
import lzma
import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bpekata.course.catalogue import read_toml
from bpekata.interviewer.features import features
from bpekata.interviewer.knowledge import COMMON

WEIGHTS = "weights.json.xz"
SCALE = 100  # The weights are stored as whole numbers, this many times too large.

Odds = dict[str, dict[str, float]]  # by question, the probability of each answer


@dataclass(frozen=True)
class Classifier:
    columns: list[tuple[str, str]]  # each question with each of its answers
    biases: list[float]
    # For each feature: its inverse document frequency, and then its weights, each after its column.
    rows: dict[str, str]
    examples_digest: str

    @property
    def topics(self) -> list[str]:
        return [
            question.removeprefix("about ") for question, answer in self.columns if answer == "yes"
        ]

    def knows_a_word_of(self, text: str) -> bool:
        return any(re.match(r"w [a-z_]", each) and each in self.rows for each in features(text))

    def odds(self, text: str) -> Odds:
        signs = features(text)
        rows = {each: [*map(int, self.rows[each].split())] for each in signs if each in self.rows}
        length = math.hypot(*(row[0] for row in rows.values()))
        scores, is_signed = list(self.biases), [q.startswith("reading") for q, _ in self.columns]
        for feature, (rarity, *weights) in rows.items():
            for column, weight in zip(weights[::2], weights[1::2], strict=True):
                sign = signs[feature] if is_signed[column] else 1
                scores[column] += sign * rarity / length * weight / SCALE
        odds: Odds = defaultdict(dict)
        for (question, answer), score in zip(self.columns, scores, strict=True):
            odds[question][answer] = math.exp(score)
        return {q: {a: n / sum(each.values()) for a, n in each.items()} for q, each in odds.items()}


@cache
def load_classifier(folder: Path) -> Classifier:
    return Classifier(**json.loads(lzma.decompress((folder / WEIGHTS).read_bytes())))


def labelled_examples(folder: Path) -> list[tuple[str, str]]:
    """Return each example of a subject, each that it borrows, and each that suits any subject."""
    tables = [read_toml(each / "examples.toml") for each in (folder, COMMON)]
    for lender, wanted in read_toml(folder / "answers.toml").get("borrows", {}).items():
        theirs = read_toml(folder.with_name(lender) / "examples.toml")
        suits = (k for k in theirs if all(i.startswith(tuple(wanted)) for i in k.split(" + ")))
        tables.append({label: theirs[label] for label in suits})
    return [(text, label) for table in tables for label in table for text in table[label]]


def digest_of(examples: list[tuple[str, str]]) -> str:
    """Return something that changes whenever the weights have to be learned again."""
    described = [(sorted(features(text).items()), label) for text, label in examples]
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()
