"""Longest match and the fewest tokens, written literally, and ways to get them wrong."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from bpekata.solutions.k23_unknown_runs import encode_stream

Vocab = Mapping[str, int]


def encode(
    text: str, vocab: Vocab, unknown_id: int, mistake: str = "", joins_runs: bool = True
) -> list[int]:
    """Return the right ids, or those that one named mistake gives.

    Without `joins_runs`, each character of an unknown run gets an id of its own.
    """
    ids: list[int] = []
    in_run = False
    while text:
        matches = sorted((token for token in vocab if text.startswith(token)), key=len)
        if mistake == "match-stops-at-gap":
            matches = [token for length, token in enumerate(matches, 1) if len(token) == length]
        token = matches[0 if mistake == "match-shortest" else -1] if matches else ""
        if mistake == "unknown-run-by-id":
            in_run = ids[-1:] == [unknown_id]
        if token or not in_run or not joins_runs:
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


def longest_first(lengths: list[int]) -> list[int]:
    return [-length for length in lengths]


def fewest_tokens(
    text: str, vocab: Vocab, tie: Callable[[list[int]], list[int]] = longest_first
) -> list[int]:
    """Try every spelling. `tie` turns the lengths of its tokens into a sort key."""
    if not (found := list(spellings(text, vocab))):
        raise ValueError(text)
    best = min(found, key=lambda tokens: (len(tokens), tie([*map(len, tokens)])))
    return [vocab[token] for token in best]


def greedy(text: str, vocab: Vocab) -> list[int]:
    if -1 in (ids := encode(text, vocab, -1)):
        raise ValueError(text)
    return ids


def greedy_with_backtracking(text: str, vocab: Vocab) -> list[int]:
    if not (found := list(spellings(text, vocab))):
        raise ValueError(text)
    return [vocab[token] for token in max(found, key=lambda tokens: [*map(len, tokens)])]


def empty_if_unspellable(text: str, vocab: Vocab) -> list[int]:
    return fewest_tokens(text, vocab) if any(spellings(text, vocab)) else []


def each_piece_alone(pieces: Iterable[str], vocab: Vocab, unknown_id: int) -> Iterator[int]:
    return (each for piece in pieces for each in encode_stream([piece], vocab, unknown_id))


def without_the_last_id(pieces: Iterable[str], vocab: Vocab, unknown_id: int) -> Iterator[int]:
    return (first for first, _ in pairwise(encode_stream(pieces, vocab, unknown_id)))


def with_all_text_held(pieces: Iterable[str], vocab: Vocab, unknown_id: int) -> Iterator[int]:
    """Every probe is short enough that all its text is still buffered when the stream ends."""
    return iter([])


def eagerly(pieces: Iterable[str], vocab: Vocab, unknown_id: int) -> Iterator[int]:
    return iter(list(encode_stream(pieces, vocab, unknown_id)))
