"""A tokenizer whose every step can be replaced, to run a learner's tests against."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar

from bpekata.errors import NotInInterface
from bpekata.oracle import encoding, training
from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair


class StandIn:
    """It is right as it stands. It has no public name but those of the interview's class."""

    _rules: ClassVar[Rules] = HOUSE
    _change: ClassVar[str] = ""  # the name of a changed requirement, in rounds.toml
    _wrong_steps: ClassVar[Mapping[str, Callable[..., Any]]] = {}

    def __init__(self) -> None:
        self.merges: list[Pair] = []
        self._ids_by_token: dict[str, int] = {}

    def __getattr__(self, name: str) -> Any:
        raise NotInInterface(name)

    def train(self, text: str, threshold: int, max_merges: int | None = None) -> None:
        if max_merges is not None and self._change != "merge-limit":
            raise NotInInterface("max_merges")
        least, merges, tokens = self._least_count(threshold), self._first_merges(), list(text)
        # The loop is bounded, because a wrong merge may never shorten the list.
        for _ in range(len(text) + 1 if max_merges is None else max_merges):
            counts = {pair: n for pair, n in self._count(tokens).items() if n >= least}
            if not counts:
                break
            merges.append(self._choose(counts, text, merges))
            tokens = self._merge(tokens, merges[-1])
        self.merges, self._ids_by_token = merges, encoding.build_vocab(text, merges, self._rules)

    def encode(self, text: str) -> list[int]:
        if encoder := self._wrong_steps.get("encoder"):
            return self._numbered(encoder(self._merge, text, self.merges), self._rules)
        return self._numbered(reduce(self._merge, self.merges, list(text)), self._rules)

    def decode(self, ids: Sequence[int]) -> str:
        return self._spelled(ids, self._rules)

    def _least_count(self, threshold: int) -> int:
        if threshold < 1:
            raise ValueError(f"threshold must be at least 1, not {threshold}")
        return threshold

    def _first_merges(self) -> list[Pair]:
        return []

    def _count(self, tokens: list[str]) -> dict[Pair, int]:
        counts = training.count([(tokens, 1)], self._rules)
        return {
            pair: n for pair, n in counts.items() if not (self._change == "spaces" and " " in pair)
        }

    def _choose(self, counts: dict[Pair, int], text: str, merges: list[Pair]) -> Pair:
        if self._change == "longest-tie":
            ranks = {pair: (count, len("".join(pair))) for pair, count in counts.items()}
            best = max(ranks.values())
            counts = {pair: count for pair, count in counts.items() if ranks[pair] == best}
        if choose := self._wrong_steps.get("choose") or self._wrong_steps.get("choose by id"):
            pair: Pair = choose(counts, encoding.build_vocab(text, merges, self._rules))
            return pair
        chosen = training.choose(counts, 1, self._rules)
        assert chosen
        return chosen

    def _merge(self, tokens: Sequence[str], pair: Pair) -> list[str]:
        if (merge := self._wrong_steps.get("merge")) is None:
            return training.merge(tokens, pair, self._rules)
        if self._rules.direction == HOUSE.direction:
            return list(merge(tokens, pair))
        return _mirrored(merge(_mirrored(tokens), (pair[1][::-1], pair[0][::-1])))

    def _numbered(self, tokens: Any, rules: Rules) -> list[int]:
        return encoding.encode(tokens, [], self._ids_by_token, rules)  # It only looks them up.

    def _spelled(self, ids: Sequence[int], rules: Rules) -> str:
        return encoding.decode(list(ids), self._ids_by_token, rules)


def _mirrored(tokens: Sequence[str]) -> list[str]:
    return [token[::-1] for token in reversed(tokens)]
