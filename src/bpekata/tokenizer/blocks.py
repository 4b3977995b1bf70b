"""Cut a long text into blocks that split into the same chunks as the whole would."""

from collections.abc import Collection, Iterable, Iterator

import regex

from bpekata.solutions import k14_regex_split
from bpekata.tokenizer.limits import check_unsplit

GPT2_PATTERN: str = k14_regex_split.GPT2_PATTERN
GPT4_PATTERN: str = k14_regex_split.GPT4_PATTERN

# Under both patterns a chunk ends at each of these positions, whatever comes before or after.
_CUT = regex.compile(r"(?<=\S)(?= )|(?<=\p{L})(?=\P{L})|(?<=\p{N})(?=\P{N})|(?<=\S\n)(?=\S)")


def blocks(
    pieces: Iterable[str], pattern: str, specials: Collection[str], size: int
) -> Iterator[str]:
    """Yield the joined pieces again, in blocks of about `size` characters.

    No cut falls inside a special token. Safe cuts are known only for GPT-2's and GPT-4's patterns,
    so any other pattern gives a single block.

    >>> list(blocks(["one tw", "o <a b> three"], GPT2_PATTERN, ["<a b>"], 4))
    ['one two', ' <a b>', ' three']
    """
    lookahead = max(map(len, specials), default=1)  # a special may continue in the next piece
    text, searched = "", 0
    for piece in pieces:
        text += piece
        start = 0
        while pattern in (GPT2_PATTERN, GPT4_PATTERN) and (
            cut := _cut(text, max(start + size, searched), len(text) - lookahead, specials)
        ):
            yield text[start:cut]
            start = cut
        text = text[start:]
        searched = len(text) - lookahead
        check_unsplit(len(text))
    if text:
        yield text


def _cut(text: str, first: int, last: int, specials: Collection[str]) -> int | None:
    """Return the first safe position from `first` to `last`."""
    for match in _CUT.finditer(text, first) if first <= last else ():
        if (at := match.start()) > last:
            break
        if not any(s in text[max(at - len(s) + 1, 0) : at + len(s) - 1] for s in specials):
            return at
    return None
