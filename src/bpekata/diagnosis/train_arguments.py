"""Read a call to any kata's trainer as one kind of task, which the oracle can follow."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bpekata.oracle import bytewise
from bpekata.oracle.rules import HOUSE, Rules


@dataclass(frozen=True)
class Training:
    """Chunks of tokens with their weights, and when to stop. Tokens are strings or bytes."""

    chunks: Sequence[tuple[Sequence[Any], int]]
    threshold: int = 1
    limit: int | None = None  # the most merges
    rules: Rules = HOUSE


def _text(text: str, threshold: int, max_merges: int | None = None) -> Training:
    return Training([(list(text), 1)], threshold, max_merges)


def _words(text: str, num_merges: int) -> Training:
    words = Counter(text.split()).items()
    return Training([([*word, " "], weight) for word, weight in words], limit=num_merges)


def _chunks(
    chunk_counts: dict[bytes, int], num_merges: int, threshold: int = 1, ties: str = "smallest"
) -> Training:
    chunks = [(bytewise.singles(chunk), weight) for chunk, weight in chunk_counts.items()]
    return Training(chunks, threshold, num_merges, Rules(ties=f"{ties}-pair"))


def _bytes(text: str, vocab_size: int) -> Training:
    return _chunks({text.encode(): 1}, vocab_size - 256)


def _split(text: str, vocab_size: int, pattern: str) -> Training:
    return _chunks(Counter(bytewise.split(text, pattern)), vocab_size - 256)


def _vocab(data: bytes, vocab_size: int) -> Training:
    return _chunks({data: 1}, vocab_size - 257)


# A kata's entry names one of these as its `trains_on`. Each takes the arguments of its `train`.
TRAININGS: dict[str, Callable[..., Training]] = {
    "text": _text,
    "words": _words,
    "bytes": _bytes,
    "split-text": _split,
    "chunks": _chunks,
    "bytes-into-vocab": _vocab,
}
