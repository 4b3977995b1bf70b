"""One call, worked out under any rules, and put into words."""

from collections.abc import Mapping
from typing import Any

from bpekata.notation import show_counts, show_pair, show_tokens
from bpekata.oracle import bytewise, training
from bpekata.subjects.bytes import reference
from bpekata.subjects.classes.work import RAISES, ClassWork
from bpekata.text import plural

_MAX_ROUNDS = 8
_WIDTH = 80


class BytesWork(ClassWork):
    @property
    def facts_shown(self) -> list[str]:
        return super().facts_shown + ["vocab-size"] * (self.threshold < 256)

    def result(self, rules: Mapping[str, str], /) -> Any:
        """The result of `train` is its merges, as pairs of ids."""
        tokenizer = reference.Tokenizer(rules)
        try:
            if self.name == "train":
                vocab = bytewise.vocab(merges := self._merges(rules))
                return [[vocab.index(left), vocab.index(right)] for left, right in merges]
            tokenizer.train(self.corpus, self.threshold)
            if isinstance(self.argument, str):
                return tokenizer.encode(self.argument)
            return tokenizer.decode(self.argument)
        except ValueError:
            return RAISES

    def learning(self, rules: Mapping[str, str], /) -> list[str]:
        rounds = reference.rounds(rules, self.corpus, self.threshold)
        learned = [f"`{show_pair(each.pair)}` as {n}" for n, each in enumerate(rounds, 256)]
        working = [
            f"Round {n}: in `{show_tokens(each.before[0][0], _WIDTH)}`, the top count is"
            f" `{show_counts(each.counts, each.pair)}`, and `{show_pair(each.pair)}` wins."
            for n, each in enumerate(rounds[:_MAX_ROUNDS], 1)
        ]
        if len(rounds) > _MAX_ROUNDS:
            working.append(f"It goes on so for {plural(len(rounds) - _MAX_ROUNDS, 'more round')}.")
        outcome = f"learns {', then '.join(learned) or 'no merge'}"
        return [outcome, *working] if self.steps else [outcome]

    def replaying(self, rules: Mapping[str, str], /) -> list[str]:
        tokens = bytewise.singles(str(self.argument).encode())
        lines = [f"Start from `{show_tokens(tokens, _WIDTH)}`."]
        for pair in self._merges(rules):
            if (merged := training.merge(tokens, pair)) != tokens:
                lines.append(f"`{show_pair(pair)}` makes that `{show_tokens(merged, _WIDTH)}`.")
            tokens = merged
        return lines

    def _merges(self, rules: Mapping[str, str]) -> list[bytewise.BytePair]:
        return [each.pair for each in reference.rounds(rules, self.corpus, self.threshold)]
