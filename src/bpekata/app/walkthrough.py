"""Training on a short text, worked out in advance so that it can be stepped through both ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import nsmallest
from itertools import zip_longest

from bpekata.app.explore import Trace, length, start_trace
from bpekata.errors import InputError, check_length
from bpekata.oracle.encoding import build_vocab
from bpekata.oracle.incremental import IncrementalRound
from bpekata.oracle.rules import TOPICS
from bpekata.oracle.training import Chunk, Pair, TrainingRound

MAX_TEXT_CHARS = 4_000
RULES = TOPICS  # the possible values of each rule, with the house rule first
HOUSE_RULES = tuple(f"{topic}={values[0]}" for topic, values in RULES.items())
_LEADERS = 5


@dataclass(frozen=True)
class Choice:
    """How a round chose its pair."""

    pair: Pair
    leaders: dict[Pair, int]  # the most frequent pairs with their counts, the winner first
    tied: int  # how many pairs have the winner's count


@dataclass(frozen=True)
class TrainingState:
    """Where training stands after some number of merges."""

    chunks: Sequence[Chunk[str]]
    length: int
    # Kata 8's view of the latest merge, if these are the rules that kata 8 follows.
    incremental_round: IncrementalRound | None


@dataclass(frozen=True)
class Walkthrough:
    trace: Trace
    stages: list[TrainingState]  # the first is before any merge
    choices: list[Choice]  # choices[k] leads from stages[k] to stages[k + 1]

    def first_difference(self, other: "Walkthrough") -> int | None:
        """Return the first round in which the two merge differently, or leave different tokens."""
        for number, (own, theirs) in enumerate(zip_longest(self.stages, other.stages)):
            if not (own and theirs and own.chunks == theirs.chunks):
                return number
        return None

    def encode(self, text: str, merges: int) -> list[tuple[str, int | None]]:
        """Return a text's tokens after so many merges, each with its id, or None if it has none."""
        characters = "".join(char for tokens, _ in self.stages[0].chunks for char in tokens)
        vocab = build_vocab(characters, self.trace.merges[:merges], self.trace.rules)
        return [(token, vocab.get(token)) for token in self.trace.tokenize(text, merges)]


@lru_cache(maxsize=3)
def walk_through(text: str, threshold: int, words: bool, rules: tuple[str, ...]) -> Walkthrough:
    """Train to the end, or for a few seconds. Each of `rules` is written as TOPIC=VALUE."""
    check_length(MAX_TEXT_CHARS, text, "text")
    if threshold < 1:
        raise InputError("the threshold must be at least 1")
    trace = start_trace(text, threshold=threshold, words=words, rules=rules)
    repairs = trace.incremental_rounds() if trace.matches_kata_8 else iter(())
    stages, choices = [TrainingState(trace.chunks, length(trace.chunks), None)], []
    for step in trace.rounds():
        choices.append(_choice(step))
        stages.append(TrainingState(step.after, length(step.after), next(repairs, None)))
    return Walkthrough(trace, stages, choices)


def _choice(step: TrainingRound[str]) -> Choice:
    counts = step.counts
    leaders = nsmallest(_LEADERS, counts, key=lambda pair: (pair != step.pair, -counts[pair], pair))
    tied = list(counts.values()).count(counts[step.pair])
    return Choice(step.pair, {pair: counts[pair] for pair in leaders}, tied)
