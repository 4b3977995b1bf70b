"""Kata 23: longest match, continued.

These are the three usual follow-ups to kata 19. In all of them a token is 1 to 32 characters long,
its prefixes need not be tokens, and its id is 0 or more. No function changes its arguments, and
speed is not graded.
"""

from collections.abc import Iterable, Iterator, Mapping


def encode(text: str, vocab: Mapping[str, int], unknown_id: int) -> list[int]:
    """Return ids by taking, from left to right, the longest token that starts at each place.

    - A run of characters that start no token gives one `unknown_id`, however long the run is.
    - `unknown_id` may also be the id of a token such as "<unk>". That token always gives an id of
      its own, so "<unk>" beside an unknown run gives `unknown_id` twice.
    - Texts reach about 2,000 characters.

    >>> encode("azzb", {"a": 0, "b": 1}, -1)
    [0, -1, 1]
    """
    raise NotImplementedError


def encode_stream(
    pieces: Iterable[str], vocab: Mapping[str, int], unknown_id: int
) -> Iterator[int]:
    """Yield the ids that `encode` gives for the joined pieces, however the text is cut.

    - A piece may be empty, and a token or an unknown run may be spread over many pieces.
    - Be lazy, for `pieces` may be endless. You may read ahead by under 10,000 characters,
      and the rest of the piece in which they end.
    - The id of an unknown run may be yielded when the run starts, or when it ends.

    >>> list(encode_stream(["a", "bz", "za"], {"a": 0, "ab": 1}, -1))
    [1, -1, 0]
    """
    raise NotImplementedError


def fewest_tokens(text: str, vocab: Mapping[str, int]) -> list[int]:
    """Return the fewest ids whose tokens spell `text`.

    - In a tie the longer first token wins, then the longer second token, and so on.
    - If no tokens spell the text, raise ValueError. The empty text gives no ids.
    - Texts reach 200 characters, which is too long to try every way of cutting them.

    Here `encode` would take "abc", and be left with an unknown "d":

    >>> fewest_tokens("abcd", {"abc": 0, "ab": 1, "cd": 2, "a": 3})
    [1, 2]
    """
    raise NotImplementedError
