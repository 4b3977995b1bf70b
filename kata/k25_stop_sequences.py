"""Kata 25: stop sequences in a stream.

A server shows a model's text as it arrives, and must end it at a stop sequence without showing any
of the stop. A stop may be spread over several pieces.

There are up to 2,000 pieces.
"""

from collections.abc import Iterable, Iterator, Sequence


def until_stop(pieces: Iterable[str], stops: Sequence[str]) -> Iterator[str]:
    """Yield the text that comes before the first stop to be completed.

    - The first stop is the one that ends first. Of stops that end together, the longest counts.
    - Joined, what you yield never depends on how the text is cut. You may yield empty strings.
    - Before you read a piece, you must have yielded all the text so far, except for its longest
      ending that could still begin a stop.
    - Read no piece after the one that completes a stop, for `pieces` may be endless.
    - If no stop is ever completed, or `stops` is empty, yield all the text.
    - An empty stop raises ValueError, whatever the text: at the call, or at the first `next`.
    - A piece may be empty. Do not change the arguments. Speed is not graded.

    >>> "".join(until_stop(["Hi! EN", "D bye"], ["END"]))
    'Hi! '
    >>> "".join(until_stop(["abcd"], ["abcd", "bc"]))
    'a'
    """
    raise NotImplementedError
