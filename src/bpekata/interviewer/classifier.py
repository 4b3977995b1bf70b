"""Logistic regressions on the features of a text. `make learn` fits them to the labelled examples.

Each answers one question about a text, and has a name:

    act            what the speaker is doing: asks, plans, thinks, and so on
    about TOPIC    whether it is about that topic: yes or no
    reading RULE   what it assumes about that rule, or "open"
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

    def odds(self, text: str) -> Odds:
        rows = [
            [*map(int, self.rows[each].split())] for each in features(text) if each in self.rows
        ]
        length = math.hypot(*(row[0] for row in rows))
        scores = list(self.biases)
        for rarity, *weights in rows:
            for column, weight in zip(weights[::2], weights[1::2], strict=True):
                scores[column] += rarity / length * weight / SCALE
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
    described = [(sorted(features(text)), label) for text, label in examples]
    return hashlib.sha256(json.dumps(described).encode()).hexdigest()
