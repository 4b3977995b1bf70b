"""Arguments that are not plain data. They are here so that a call with one can be pickled."""

from collections.abc import Sequence

from bpekata.oracle import bytewise


class CountingIterator:
    """An iterator that knows how many items have been taken from it."""

    def __init__(self, items: Sequence[object]) -> None:
        self.items, self.taken = items, 0

    def __iter__(self) -> "CountingIterator":
        return self

    def __next__(self) -> object:
        if self.taken == len(self.items):
            raise StopIteration
        self.taken += 1
        return self.items[self.taken - 1]

    def __repr__(self) -> str:
        return f"iter({self.items!r})"


class MarkingEncoder:
    """Encodes a text as its bytes and a final 0, so that the ids show where a text was cut."""

    def __call__(self, text: str) -> list[int]:
        return [*text.encode(), 0] if text else []

    def __repr__(self) -> str:
        return "lambda text: [*text.encode(), 0] if text else []"


class _BriefVocab(dict[int, bytes]):
    def __repr__(self) -> str:
        return f"{{i: bytes([i]) for i in range(256)}} | {dict(list(self.items())[256:])}"


def byte_vocab(*merged: bytes) -> dict[int, bytes]:
    """Return the 256 bytes, an empty token and merged tokens, in a dict that prints briefly."""
    return _BriefVocab(enumerate([*bytewise.vocab([]), b"", *merged]))
