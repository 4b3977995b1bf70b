"""One call, worked out by the oracle under any rules, and put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bpekata.oracle import encoding, training
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Pair
from bpekata.subjects.bpe.calls import Name
from bpekata.text import join_words, plural, visible

RAISES = "ValueError"
_MAX_ROUNDS = 8
_MAX_COUNTS = 5


@dataclass(frozen=True)
class Work:
    """A call to `name`, on a tokenizer that was trained on `corpus`."""

    name: Name
    corpus: str
    threshold: int
    argument: str | tuple[int, ...] = ""  # of encode or decode
    steps: bool = False  # whether the working is shown
    offered: bool = False  # whether the interviewer chose it

    @classmethod
    def from_note(cls, note: Mapping[str, Any]) -> "Work":
        argument = note["argument"]
        return cls(**{**note, "argument": argument if isinstance(argument, str) else (*argument,)})

    @property
    def training(self) -> str:
        return f"train({self.corpus!r}, {self.threshold})"

    @property
    def call(self) -> str:
        if self.name == "train":
            return self.training
        argument = self.argument if isinstance(self.argument, str) else list(self.argument)
        return f"{self.name}({argument!r})"

    def result(self, rules: Rules) -> Any:
        """Return the merges, the ids, the text, or RAISES."""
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

    def told(self, rules: Rules) -> str:
        """Return all that the interviewer says of this call."""
        result = self.result(rules)
        after = "" if self.name == "train" else f"After `{self.training}`, "
        if result == RAISES:
            return f"{after}`{self.call}` raises `ValueError`."
        if self.name != "train":
            working = self._replayed(rules) if self.steps and self.name == "encode" else []
            return "\n".join([*working, f"{after}`{self.call}` gives `{result!r}`."])
        learned = ", then ".join(f"`{_pair(pair)}`" for pair in self._merges(rules))
        outcome = f"learns {learned}, and stops" if learned else "learns no merge"
        working = self._rounds(rules) if self.steps else []
        return "\n".join([f"`{self.call}` {outcome}.", *working])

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

    def _replayed(self, rules: Rules) -> list[str]:
        tokens = list(str(self.argument))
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
