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
    if "" in stops:
        raise ValueError("a stop cannot be empty")
    held = ""
    for piece in pieces:
        text = held + piece
        found = [(text.find(stop) + len(stop), text.find(stop)) for stop in stops if stop in text]
        if found:
            _, start = min(found)  # the earliest end, and then the earliest start
            yield text[:start]
            return
        safe = len(text) - _partial_stop_length(text, stops)
        yield text[:safe]
        held = text[safe:]
    yield held


def _partial_stop_length(text: str, stops: Sequence[str]) -> int:
    """Return the length of the longest ending of `text` that is the beginning of a stop."""
    lengths = (n for stop in stops for n in range(1, len(stop)) if text.endswith(stop[:n]))
    return max(lengths, default=0)
