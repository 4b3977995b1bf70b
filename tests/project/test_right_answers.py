"""A right answer passes, in whatever style it is written and however it is saved."""

import pytest

from answers import FUNCTIONS, REPLAY, edited
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import stub

ORNATE = """
from __future__ import annotations
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

class UnknownToken(KeyError, ValueError):
    pass

class Merge(NamedTuple):
    left: str
    right: str

@dataclass
class Table:
    tokens: list[str] = field(default_factory=list)

    def id_of(self, token):
        return self.tokens.index(token)

def count_pairs(words):
    return Counter(Merge(*pair) for pair in zip(words, words[1:]))

def apply(tokens, merge):
    print("merging", merge, "in", tokens)
    i = 0
    while i + 1 < len(tokens):
        if (tokens[i], tokens[i + 1]) == merge:
            tokens[i] += tokens.pop(i + 1)
        i += 1

@dataclass
class Tokenizer:
    ranks: dict[Merge, int] = field(default_factory=dict)
    table: Table = field(default_factory=Table)

    @property
    def merges(self):
        return list(self.ranks)

    def train(self, corpus, minimum):
        if minimum <= 0:
            raise UnknownToken(minimum)
        self.ranks, self.table, tokens = {}, Table(sorted({*corpus})), [*corpus]
        while ranked := sorted((-n, p) for p, n in count_pairs(tokens).items() if n >= minimum):
            apply(tokens, best := ranked[0][1])
            self.ranks[best] = len(self.ranks)
            self.table.tokens.append("".join(best))
        return self

    def encode(self, text):
        tokens = [*text]
        while present := count_pairs(tokens).keys() & self.ranks.keys():
            apply(tokens, min(present, key=self.ranks.get))
        print(tokens, file=sys.stderr)
        return [self.table.id_of(token) for token in tokens]

    def decode(self, ids):
        if not set(ids) <= set(range(len(self.table.tokens))):
            raise UnknownToken(ids)
        return "".join(map(self.table.tokens.__getitem__, ids))

if __name__ == "__main__":
    sys.exit(Tokenizer().train(input(), 2))
"""

CLUMSY_COUNT = """\
def count_pairs(tokens):
    pairs, numbers = [], []
    for pair in zip(tokens, tokens[1:]):
        if pair not in pairs:
            pairs.append(pair)
            numbers.append(0)
        numbers[pairs.index(pair)] += 1
    return dict(zip(pairs, numbers))
"""

BY_LOWEST_RANK = """\
    while found := [p for p in zip(tokens, tokens[1:]) if p in merges]:
        tokens = merge_pair(tokens, min(found, key=merges.index))
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("kata", katas(), ids=lambda kata: kata.id)
def test_every_solution_passes(grade, kata):
    assert grade(kata.number, kata.solution.read_bytes()) is None


@pytest.mark.parametrize(
    "kata",
    [k for k in katas() if not k.written_stub.exists() and "NotImplementedError" in stub(k)],
    ids=lambda kata: kata.id,
)
@pytest.mark.exhaustive
def test_every_generated_stub_fails_once_it_is_started(grade, kata):
    failure = grade(kata.number, stub(kata) + "started = True\n")
    assert (failure.kind, failure.mistakes) == ("missing", [])


@pytest.mark.exhaustive
@pytest.mark.parametrize("kata", range(1, 8))
def test_the_answer_that_mistakes_are_planted_in_passes(grade, kata):
    assert grade(kata, FUNCTIONS) is None


@pytest.mark.parametrize("kata", [1, pytest.param(7, marks=pytest.mark.exhaustive)])
def test_an_ornate_answer_passes(grade, kata):
    assert grade(kata, ORNATE) is None


@pytest.mark.exhaustive
def test_a_clumsy_answer_passes(grade):
    assert grade(7, FUNCTIONS + CLUMSY_COUNT) is None


@pytest.mark.exhaustive
def test_encoding_by_the_lowest_rank_present_passes(grade):
    assert grade(5, edited(FUNCTIONS, REPLAY, BY_LOWEST_RANK)) is None


@pytest.mark.exhaustive
def test_counting_by_the_joined_string_passes(grade):
    counting = "counts[pair] = counts.get(pair, 0) + 1"
    by_joined = f"pair = seen.setdefault(''.join(pair), pair)\n        {counting}"
    source = edited(FUNCTIONS, "counts = {}", "counts, seen = {}, {}", counting, by_joined)
    assert grade(4, source) is None


def test_a_breakpoint_does_not_stop_the_grading(grade):
    assert grade(6, edited(FUNCTIONS, "table = ", "breakpoint()\n    table = ")) is None


@pytest.mark.parametrize(
    "save",
    [
        lambda source: source.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda source: source.replace("    ", "\t").rstrip().encode(),
        lambda source: source.replace("\n", "\r\n").encode("utf-16"),
        lambda source: f"# coding: latin-1\n{source}".encode("latin-1"),
    ],
    ids=["crlf-and-bom", "tabs", "utf-16", "declared-latin-1"],
)
def test_it_does_not_matter_how_a_file_is_saved(grade, save):
    assert grade(6, save(find(6).solution.read_text("utf-8") + "# café\n")) is None


@pytest.mark.exhaustive
def test_training_by_recursion_fails_a_long_test(grade):
    source = find(7).solution.read_text("utf-8") + (
        "\n\nclass Tokenizer(Tokenizer):\n"
        "    def train(self, text, threshold):\n"
        "        super().train(text, threshold)\n"
        "        def descend(rounds):\n"
        "            return rounds and descend(rounds - 1)\n"
        "        descend(len(self.merges))\n"
    )
    assert "RecursionError" in str(grade(7, source))
