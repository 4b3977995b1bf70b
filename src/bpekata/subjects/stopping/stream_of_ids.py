"""The right answer to the round `stream`: kata 25, and kata 13 in front of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bpekata.solutions.k13_stream_decode import decode_stream
from bpekata.solutions.k25_stop_sequences import until_stop

__all__ = ["decode_until_stop", "until_stop"]


def decode_until_stop(
    ids: Iterable[int], vocab: Mapping[int, bytes], stops: Sequence[str]
) -> Iterator[str]:
    """Yield the text of the ids, up to the first stop."""
    yield from until_stop(decode_stream(ids, vocab), stops)
