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


class RepeatingIterator:
    """Stands for an endless stream of text. It does end, so that an eager answer cannot hang."""

    def __init__(self, pieces: Sequence[str], characters: int, first: Sequence[str] = ()) -> None:
        self._pieces, self._first = list(pieces), list(first)
        self._repeats = characters // len("".join(pieces)) + 1
        self._taken = 0
        self._ran_out = False

    def __iter__(self) -> "RepeatingIterator":
        return self

    def __next__(self) -> str:
        index = self._taken - len(self._first)
        if index == self._repeats * len(self._pieces):
            self._ran_out = True
            raise StopIteration
        self._taken += 1
        return self._first[index] if index < 0 else self._pieces[index % len(self._pieces)]

    def how_far(self) -> str:
        """Say how much has been read, in words that a report can show."""
        return "all of the stream read" if self._ran_out else "under 10,000 characters read ahead"

    def __repr__(self) -> str:
        first = f"{self._first} + " if self._first else ""
        return f"iter({first}{self._pieces} * {self._repeats})"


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


class _BriefAlphabet(list[bytes]):
    def __repr__(self) -> str:
        return f"[bytes([i]) for i in range(256)] + {self[256:]}"


def byte_alphabet(*tokens: bytes) -> list[bytes]:
    """Return the 256 bytes and then some tokens, in a list that prints briefly."""
    return _BriefAlphabet([*bytewise.vocab([]), *tokens])
