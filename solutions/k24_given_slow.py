"""Kata 24: make the given tokenizer fast.

`slow_tokenize` is right, and far too slow. Read it first, and say aloud what it does.

An `alphabet` is a sequence of distinct tokens, and a token's id is its index. The first 256 are the
single bytes, in order. Any longer tokens may follow, in any order.
"""

import heapq
from collections.abc import Callable, Sequence
from random import Random

_WINDOWS = 20


def slow_tokenize(data: bytes, alphabet: Sequence[bytes]) -> list[int]:
    """Return the ids of `data`. The tests have their own copy of this function."""
    ids = list(data)
    for new_id in range(256, len(alphabet)):
        result = []
        i = 0
        while i < len(ids):
            if i + 1 < len(ids) and alphabet[ids[i]] + alphabet[ids[i + 1]] == alphabet[new_id]:
                result.append(new_id)
                i += 2
            else:
                result.append(ids[i])
                i += 1
        ids = result
    return ids


def tokenize(data: bytes, alphabet: Sequence[bytes]) -> list[int]:
    """Return the same ids as `slow_tokenize`, for any bytes and any alphabet. Change neither.

    Speed is graded, on 500 KB with 10,000 tokens, and on long runs such as "aaaa…". Aim for
    O(n log n) in the length of the data: a pass over the data for each token is too slow.

    >>> single_bytes = [bytes([byte]) for byte in range(256)]
    >>> tokenize(b"abc", [*single_bytes, b"abc", b"ab"])
    [257, 99]
    >>> tokenize(b"abc", [*single_bytes, b"bc", b"ab", b"abc"])
    [258]
    """
    id_of = {token: token_id for token_id, token in enumerate(alphabet)}
    ids: list[int | None] = list(data)  # each token's id at its first byte; None at its others
    after = list(range(1, len(data) + 1))
    before = list(range(-1, len(data) - 1))
    heap: list[tuple[int, int]] = []  # (the id that a pair spells, the position of its left token)

    def id_of_pair(left: int) -> int | None:
        if left < 0 or ids[left] is None or after[left] == len(data):
            return None
        return id_of.get(data[left : after[after[left]]])

    def push(left: int, current_id: int) -> None:
        new_id = id_of_pair(left)
        if new_id is not None and new_id > current_id:  # `slow_tokenize` never goes back an id.
            heapq.heappush(heap, (new_id, left))

    for left in range(len(data)):
        push(left, 255)
    while heap:
        new_id, left = heapq.heappop(heap)
        if id_of_pair(left) != new_id:
            continue  # Another merge has taken one of its tokens.
        right = after[left]
        ids[left], ids[right] = new_id, None
        after[left] = after[right]
        if after[left] < len(data):
            before[after[left]] = left
        push(before[left], new_id)
        push(left, new_id)
    return [token_id for token_id in ids if token_id is not None]


def estimate_count(
    data: bytes, count_tokens: Callable[[bytes], int], budget: int, rng: Random
) -> float:
    """Estimate `count_tokens(data)`, passing it at most `budget` bytes in all.

    - Call `count_tokens` as often as you like. It is a tokenizer, so a cut may add a token.
    - If the data fits the budget, the result is exact.
    - If it does not fit, and the budget is below 100, you may raise any error, or estimate.
    - Take any randomness from `rng`, so that the same seed gives the same estimate.

    Accuracy is graded on 200 KB with a budget of 10,000. One half of the data is prose, and the
    other half is hexadecimal digits. Over many seeds, the mean of your estimates must be within 10%
    of the true count, and at least half of the estimates must be within 20%.
    With other budgets, accuracy is not graded.

    >>> estimate_count(b"one two", lambda data: len(data.split()), 100, Random(0))
    2.0
    """
    if len(data) <= budget:
        return float(count_tokens(data))
    if budget < 100:
        raise ValueError(f"a budget of {budget} bytes is too small for an estimate")
    # One window from each equal part of the data, so that no region is missed by bad luck.
    width = budget // _WINDOWS
    tokens = 0
    for part in range(_WINDOWS):
        first, end = len(data) * part // _WINDOWS, len(data) * (part + 1) // _WINDOWS
        start = rng.randint(first, end - width)
        tokens += count_tokens(data[start : start + width])
    return tokens * len(data) / (width * _WINDOWS)
