"""Wrong ways to take each step of BPE. A mistake lists its own by the step that they replace:

count(tokens)                      how often each pair occurs
choose(counts, ids)                which of the pairs that reach the threshold is merged
choose by id                       the same, for code that knows each token's id
merge(tokens, pair)
encoder(merge, text, merges)       the tokens of a text, given a way to merge
Tokenizer                          a subclass of StandIn
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from itertools import groupby, pairwise
from typing import Any, ClassVar

from bpekata.oracle import encoding, training
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import Pair, tied
from bpekata.subjects.bpe.stand_in import StandIn

Merge = Callable[[Sequence[str], Pair], list[str]]
# Chooses the next pair, given the learned pairs in the text (from left to right) and the merges.
Pick = Callable[[list[Pair], Sequence[Pair]], Pair]


def count_apart(tokens: Sequence[str]) -> Mapping[Pair, int]:
    return training.count([(tokens, 1)], Rules(overlap="non-overlapping"))


def count_in_text(tokens: Sequence[str], gap: str) -> Mapping[Pair, int]:
    return {pair: gap.join(tokens).count(gap.join(pair)) for pair in pairwise(tokens)}


def smallest_ids(counts: Mapping[Pair, int], ids: Mapping[str, int]) -> Pair:
    return min(tied(counts), key=lambda pair: (ids[pair[0]], ids[pair[1]]))


def merge_from_the_right(tokens: Sequence[str], pair: Pair) -> list[str]:
    return training.merge(tokens, pair, Rules(direction="right-to-left"))


def _starts(tokens: Sequence[str], pair: Pair) -> list[int]:
    return [i for i, found in enumerate(pairwise(tokens)) if found == pair]


def merge_first_only(tokens: Sequence[str], pair: Pair) -> list[str]:
    for i in _starts(tokens, pair):
        return [*tokens[:i], "".join(pair), *tokens[i + 2 :]]
    return list(tokens)


def merge_keeping_right(tokens: Sequence[str], pair: Pair) -> list[str]:
    starts = _starts(tokens, pair)
    return ["".join(pair) if i in starts else token for i, token in enumerate(tokens)]


def merge_overlapping(tokens: Sequence[str], pair: Pair) -> list[str]:
    starts = _starts(tokens, pair)
    kept = enumerate(merge_keeping_right(tokens, pair))
    return [token for i, token in kept if i in starts or i - 1 not in starts]


def merge_by_replace(tokens: Sequence[str], pair: Pair) -> list[str]:
    return " ".join(tokens).replace(" ".join(pair), "".join(pair)).split()


def merge_by_joined(tokens: Sequence[str], pair: Pair) -> list[str]:
    merged: list[str] = []
    for token in tokens:
        if merged and merged[-1] + token == "".join(pair):
            merged[-1] += token
        else:
            merged.append(token)
    return merged


def merge_whole_runs(tokens: Sequence[str], pair: Pair) -> list[str]:
    if pair[0] != pair[1]:
        return training.merge(tokens, pair)
    runs = ((token, list(run)) for token, run in groupby(tokens))
    return [part for token, run in runs for part in (["".join(run)] if token == pair[0] else run)]


def merge_dropping_unmerged_last(
    tokens: Sequence[str], pair: Pair, merge: Merge = training.merge
) -> list[str]:
    merged = merge(tokens, pair)
    return merged[:-1] if merged[-1:] == list(tokens[-1:]) else merged


def merge_all_but_last(tokens: Sequence[str], pair: Pair) -> list[str]:
    return training.merge(tokens[:-1], pair)


def merge_and_drop_last(tokens: Sequence[str], pair: Pair) -> list[str]:
    return training.merge(tokens, pair)[:-1]


def replay_backwards(merge: Merge, text: str, merges: Sequence[Pair]) -> list[str]:
    return reduce(merge, merges[::-1], list(text))


def picking(pick: Pick) -> Callable[[Merge, str, Sequence[Pair]], list[str]]:
    """Return an encoder that keeps merging whichever of the learned pairs `pick` chooses."""
    return partial(encoding.merge_repeatedly, pick)


def longest_match(merge: Merge, text: str, merges: Sequence[Pair]) -> list[str]:
    known = {left + right for left, right in merges}
    tokens = []
    while text:
        tokens.append(
            max((each for each in known if text.startswith(each)), key=len, default=text[0])
        )
        text = text[len(tokens[-1]) :]
    return tokens


def sweep(merge: Merge, text: str, merges: Sequence[Pair]) -> list[str]:
    """Merge whichever learned pairs one pass meets, and pass again until there are none."""
    tokens = list(text)
    for _ in text:
        i = 0
        while i < len(tokens) - 1:
            if (tokens[i], tokens[i + 1]) in merges:
                tokens[i : i + 2] = [tokens[i] + tokens[i + 1]]
            i += 1
    return tokens


def _most_frequent(present: list[Pair]) -> list[Pair]:
    counts = Counter(present)
    return [pair for pair in counts if counts[pair] == max(counts.values())]


MOST_FREQUENT_PICKS: list[Pick] = [
    lambda present, merges: min(_most_frequent(present), key=merges.index),
    lambda present, merges: max(_most_frequent(present), key=merges.index),
    lambda present, _: _most_frequent(present)[0],
    lambda present, _: min(_most_frequent(present)),
    lambda present, _: max(_most_frequent(present)),
]


class StrictThreshold(StandIn):
    def _least_count(self, threshold: int) -> int:
        return super()._least_count(threshold) + 1


class AnyThreshold(StandIn):
    def _least_count(self, threshold: int) -> int:
        return threshold


class CrashesWhenEmpty(StandIn):
    def _count(self, tokens: list[str]) -> dict[Pair, int]:
        if not (counts := super()._count(tokens)):
            raise ValueError("max() arg is an empty sequence")
        return counts


class DropsLastToken(StandIn):
    def _merge(self, tokens: Sequence[str], pair: Pair) -> list[str]:
        return merge_dropping_unmerged_last(tokens, pair, super()._merge)


class KeepsMerges(StandIn):
    def _first_merges(self) -> list[Pair]:
        return list(self.merges)


class SharesState(StandIn):
    _shared: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        cls._shared = {}

    def __init__(self) -> None:
        self.__dict__ = self._shared
        super().__init__()


class DropsUnseen(StandIn):
    def _numbered(self, tokens: Any, rules: Rules) -> list[int]:
        return super()._numbered(tokens, Rules(unknown="skip"))


class DropsUnknownIds(StandIn):
    def _spelled(self, ids: Sequence[int], rules: Rules) -> str:
        return super()._spelled(ids, Rules(unknown="skip"))


class WrapsNegativeIds(StandIn):
    def decode(self, ids: Sequence[int]) -> str:
        return super().decode([each + len(self._ids_by_token) * (each < 0) for each in ids])


class LeaksKeyError(StandIn):
    def _numbered(self, tokens: Any, rules: Rules) -> list[int]:
        return [self._ids_by_token[token] for token in tokens]

    def _spelled(self, ids: Sequence[int], rules: Rules) -> str:
        tokens = {token_id: token for token, token_id in self._ids_by_token.items()}
        return "".join(tokens[token_id] for token_id in ids)


class EmptiesItsArgument(StandIn):
    def decode(self, ids: Sequence[int]) -> str:
        wanted = list(ids)
        if isinstance(ids, list):
            ids.clear()
        return super().decode(wanted)
