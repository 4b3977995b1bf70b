"""Kata 23: longest match, continued.

These are the three usual follow-ups to kata 19. In all of them a token is 1 to 32 characters long,
its prefixes need not be tokens, and its id is 0 or more. No function changes its arguments, and
speed is not graded.
"""

from collections.abc import Iterable, Iterator, Mapping

_LONGEST = 32


def encode(text: str, vocab: Mapping[str, int], unknown_id: int) -> list[int]:
    """Return ids by taking, from left to right, the longest token that starts at each place.

    - A run of characters that start no token gives one `unknown_id`, however long the run is.
    - `unknown_id` may also be the id of a token such as "<unk>". That token always gives an id of
      its own, so "<unk>" beside an unknown run gives `unknown_id` twice.
    - Texts reach about 2,000 characters.

    >>> encode("azzb", {"a": 0, "b": 1}, -1)
    [0, -1, 1]
    """
    return list(encode_stream([text], vocab, unknown_id))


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
    in_unknown_run = False
    for token in _longest_matches(pieces, vocab):
        if token:
            yield vocab[token]
        elif not in_unknown_run:
            yield unknown_id
        in_unknown_run = not token


def fewest_tokens(text: str, vocab: Mapping[str, int]) -> list[int]:
    """Return the fewest ids whose tokens spell `text`.

    - In a tie the longer first token wins, then the longer second token, and so on.
    - If no tokens spell the text, raise ValueError. The empty text gives no ids.
    - Texts reach 200 characters, which is too long to try every way of cutting them.

    Here `encode` would take "abc", and be left with an unknown "d":

    >>> fewest_tokens("abcd", {"abc": 0, "ab": 1, "cd": 2, "a": 3})
    [1, 2]
    """
    best: dict[int, list[int]] = {len(text): []}  # the answer for text[start:], if it has one
    for start in reversed(range(len(text))):
        spellings = [
            [vocab[token], *best[start + len(token)]]
            for token in _tokens_at(text, start, vocab)
            if start + len(token) in best
        ]
        if spellings:
            best[start] = min(spellings, key=len)  # In a tie, min keeps the first: the longest.
    if 0 not in best:
        raise ValueError(f"no tokens spell {text!r}")
    return best[0]


def _tokens_at(text: str, start: int, vocab: Mapping[str, int]) -> Iterator[str]:
    """Yield the tokens that start at a position, the longest first."""
    for end in range(min(start + _LONGEST, len(text)), start, -1):
        if text[start:end] in vocab:
            yield text[start:end]


def _longest_matches(pieces: Iterable[str], vocab: Mapping[str, int]) -> Iterator[str]:
    """Yield each token, and "" for each character that starts none."""
    characters = (char for piece in pieces for char in piece)
    window = ""
    while True:
        # A match is final once the window could hold the longest token, or the text has ended.
        while len(window) < _LONGEST and (char := next(characters, "")):
            window += char
        if not window:
            return
        token = next(_tokens_at(window, 0, vocab), "")
        yield token
        window = window[len(token) or 1 :]
