"""Longest match and the fewest tokens, written literally, with the mistakes that have names."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from bpekata.checks.known_mistakes import KnownMistakes

Vocab = Mapping[str, int]


def encode(text: str, vocab: Vocab, unknown_id: int, mistake: str = "") -> list[int]:
    """Return the right ids, or those that one named mistake gives."""
    ids: list[int] = []
    in_run = False
    while text:
        matches = sorted((token for token in vocab if text.startswith(token)), key=len)
        if mistake == "match-stops-at-gap":
            matches = [token for length, token in enumerate(matches, 1) if len(token) == length]
        token = matches[0 if mistake == "match-shortest" else -1] if matches else ""
        if mistake == "unknown-run-by-id":
            in_run = ids[-1:] == [unknown_id]
        if token or not in_run or mistake == "unknown-per-character":
            ids.append(vocab.get(token, unknown_id))
        if not token and mistake == "unknown-swallows-rest":
            break
        text, in_run = text[len(token) or 1 :], not token
    return ids


def spellings(text: str, vocab: Vocab) -> Iterator[list[str]]:
    """Yield every list of tokens that spells the text."""
    if not text:
        yield []
    for token in filter(text.startswith, vocab):
        yield from ([token, *rest] for rest in spellings(text[len(token) :], vocab))


def _longest_first(lengths: list[int]) -> list[int]:
    return [-length for length in lengths]


def fewest_tokens(
    text: str, vocab: Vocab, tie: Callable[[list[int]], list[int]] = _longest_first
) -> list[int]:
    """Try every spelling. `tie` turns the lengths of its tokens into a sort key."""
    if not (found := list(spellings(text, vocab))):
        raise ValueError(text)
    best = min(found, key=lambda tokens: (len(tokens), tie([*map(len, tokens)])))
    return [vocab[token] for token in best]


def _greedy(text: str, vocab: Vocab) -> list[int]:
    if -1 in (ids := encode(text, vocab, -1)):
        raise ValueError(text)
    return ids


def _greedy_with_backtracking(text: str, vocab: Vocab) -> list[int]:
    if not (found := list(spellings(text, vocab))):
        raise ValueError(text)
    return [vocab[token] for token in max(found, key=lambda tokens: [*map(len, tokens)])]


def _empty_if_unspellable(text: str, vocab: Vocab) -> list[int]:
    return fewest_tokens(text, vocab) if any(spellings(text, vocab)) else []


def _each_alone(pieces: Sequence[str], vocab: Vocab, unknown_id: int) -> list[int]:
    return [token_id for piece in pieces for token_id in encode(piece, vocab, unknown_id)]


def _without_the_end(pieces: Sequence[str], vocab: Vocab, unknown_id: int) -> list[int]:
    # Every probe is short enough that all its text is still buffered when the stream ends.
    return []


def _taken(ids: Iterator[int]) -> list[int]:
    return list(islice(ids, 100))


_VOCAB = {"a": 0, "b": 1, "ab": 2, "abcd": 3}
_IN_ENCODE = [
    "match-shortest",
    "match-stops-at-gap",
    "unknown-per-character",
    "unknown-swallows-rest",
    "unknown-run-by-id",
]
ENCODE = KnownMistakes(
    "encode",
    [(text, _VOCAB, unknown) for text in ["abcd", "azzb", "zabzazz", "abca"] for unknown in (9, 0)],
    [(name, partial(encode, mistake=name)) for name in _IN_ENCODE],
)
ENCODE_STREAM = KnownMistakes(
    "encode_stream",
    [(pieces, _VOCAB, 9) for pieces in (["a"], ["a", "b"], ["a", "bc"], ["abc", ""])],
    [("pieces-encoded-alone", _each_alone), ("held-text-lost", _without_the_end)],
    _taken,
)
_SPELLED = [
    ("abcd", ["abc", "ab", "cd", "a"]),
    ("abcde", ["ab", "a", "bcde", "c", "d", "e"]),
    ("aaa", ["a", "aa"]),
    ("z", ["a"]),
    ("abcdef", ["abc", "d", "ef", "ab", "cde", "f"]),
    ("abcdef", ["ab", "c", "def", "a", "bcd", "ef"]),
]
FEWEST_TOKENS = KnownMistakes(
    "fewest_tokens",
    [(text, {token: i for i, token in enumerate(tokens)}) for text, tokens in _SPELLED],
    [
        ("unspellable-accepted", _empty_if_unspellable),
        ("fewest-is-greedy", _greedy),
        ("fewest-is-greedy", _greedy_with_backtracking),
        ("fewest-tie-shorter", partial(fewest_tokens, tie=list)),
        ("fewest-tie-from-end", partial(fewest_tokens, tie=lambda lengths: lengths[::-1])),
        ("fewest-tie-from-end", partial(fewest_tokens, tie=lambda n: _longest_first(n)[::-1])),
    ],
)
