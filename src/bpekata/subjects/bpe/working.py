"""One call, worked out by the oracle under any rules, and put into words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from bpekata.oracle import encoding, training
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Pair
from bpekata.subjects.classes.work import RAISES, ClassWork
from bpekata.text import join_words, plural, visible

_MAX_ROUNDS = 8
_MAX_COUNTS = 5


class Work(ClassWork):
    @property
    def facts_shown(self) -> list[str]:
        return super().facts_shown + ["threshold"] * (self.threshold < 1)

    def result(self, values: Mapping[str, str], /) -> Any:
        rules = Rules(**values)
        try:
            merges = self._merges(rules)
            vocab = encoding.build_vocab(self.corpus, merges, rules)
            if self.name == "train":
                return [list(pair) for pair in merges]
            if isinstance(self.argument, str):
                return encoding.encode(self.argument, merges, vocab, rules)
            return encoding.decode(self.argument, vocab, rules)
        except ValueError:
            return RAISES

    def learning(self, values: Mapping[str, str], /) -> list[str]:
        rules = Rules(**values)
        learned = ", then ".join(f"`{_pair(pair)}`" for pair in self._merges(rules))
        outcome = f"learns {learned}, and stops" if learned else "learns no merge"
        return [outcome, *(self._rounds(rules) if self.steps else [])]

    def _merges(self, rules: Rules) -> list[Pair]:
        # Only three of the rules bear on training, so 96 interviewers need 16 trainings.
        return _train(
            self.corpus, self.threshold, Rules(rules.overlap, rules.ties, rules.direction)
        )

    def _rounds(self, rules: Rules) -> list[str]:
        lines, tokens, merges = [], list(self.corpus), self._merges(rules)
        for number, pair in enumerate(merges[:_MAX_ROUNDS], 1):
            counts = training.count([(tokens, 1)], rules)
            tied = sum(count == counts[pair] for count in counts.values()) > 1
            lines.append(
                f"Round {number}: `{_tokens(tokens)}` has {_counts(counts, pair)}. "
                f"`{_pair(pair)}` {'wins the tie' if tied else 'is the most frequent'}."
            )
            tokens = training.merge(tokens, pair, rules)
        if len(merges) > _MAX_ROUNDS:
            return [
                *lines,
                f"It goes on so for {plural(len(merges) - _MAX_ROUNDS, 'more round')}.",
            ]
        if counts := training.count([(tokens, 1)], rules):
            stop = f"has {_counts(counts)}. No count reaches {self.threshold}"
            return [*lines, f"Last: `{_tokens(tokens)}` {stop}, so training stops."]
        return [*lines, "No pair is left, so training stops."]

    def replaying(self, values: Mapping[str, str], /) -> list[str]:
        rules, tokens = Rules(**values), list(str(self.argument))
        lines = [f"Start from `{_tokens(tokens)}`."]
        for pair in self._merges(rules):
            if (merged := training.merge(tokens, pair, rules)) != tokens:
                lines.append(f"`{_pair(pair)}` makes that `{_tokens(merged)}`.")
            tokens = merged
        return lines


@lru_cache(maxsize=1024)
def _train(corpus: str, threshold: int, rules: Rules) -> list[Pair]:
    return training.train(corpus, threshold, rules)


def _pair(pair: Pair) -> str:
    return f"({visible(pair[0])}, {visible(pair[1])})"


def _tokens(tokens: Sequence[str]) -> str:
    return " ".join(map(visible, tokens))


def _counts(counts: Mapping[Pair, int], winner: Pair | None = None) -> str:
    ranked = sorted(counts, key=lambda pair: (-counts[pair], pair != winner))
    shown = [f"`{_pair(pair)}` ×{counts[pair]}" for pair in ranked[:_MAX_COUNTS]]
    rest = len(ranked) - len(shown)
    return join_words(shown + [plural(rest, "other pair")] * (rest > 0))
