"""Fast tokenizers that differ from one pass for each id, and estimates that go wrong."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from bpekata.solutions import k24_given_slow as reference


def by_lowest_id(data: bytes, alphabet: Sequence[bytes], mistake: str) -> list[int]:
    tokens, current = [bytes([byte]) for byte in data], 0
    direction = -1 if mistake == "merge-right-to-left" else 1
    while True:
        pairs = [
            (alphabet.index(left + right), direction * i)
            for i, (left, right) in enumerate(pairwise(tokens))
            if left + right in alphabet
        ]
        if mistake != "finished-pass-returns":
            pairs = [pair for pair in pairs if pair[0] >= current]
        if not pairs:
            return [alphabet.index(token) for token in tokens]
        current, position = min(pairs)
        tokens[abs(position) : abs(position) + 2] = [alphabet[current]]


def by_one_split(data: bytes, alphabet: Sequence[bytes], which: int) -> list[int]:
    tokens = [bytes([byte]) for byte in data]
    for new_id, token in enumerate(alphabet[256:], 256):
        splits = [[token[:i], token[i:]] for i in range(1, len(token))]
        known = [split for split in splits if set(split) <= set(alphabet[:new_id])]
        for i in range(len(tokens)):
            if known and tokens[i : i + 2] == known[which]:
                tokens[i : i + 2] = [token]
    return [alphabet.index(token) for token in tokens]


def by_longest_match(data: bytes, alphabet: Sequence[bytes]) -> list[int]:
    ids = []
    while data:
        token = max(filter(data.startswith, alphabet), key=len)
        ids.append(alphabet.index(token))
        data = data[len(token) :]
    return ids


def estimate_count(
    mistake: str, data: bytes, count_tokens: Callable[[bytes], int], budget: int, rng: Random
) -> float:
    if len(data) <= budget and mistake == "estimate-not-exact":
        middle = len(data) // 2
        return count_tokens(data[:middle]) + count_tokens(data[middle:])
    if len(data) > budget and mistake == "sample-one-region":
        return count_tokens(data[:budget]) * len(data) / budget
    if len(data) > budget and mistake == "sample-windows-tiny":
        starts = [rng.randrange(len(data) - 2) for _ in range(budget // 3)]
        return sum(count_tokens(data[i : i + 3]) for i in starts) * len(data) / (3 * len(starts))
    spent = 2 * budget if mistake == "over-budget" else budget
    return float(reference.estimate_count(data, count_tokens, spent, rng))
