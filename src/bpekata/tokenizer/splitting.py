"""Cut text into chunks as kata 14 does, and long text into blocks that split as the whole would."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

import regex

from bpekata.course.catalogue import find
from bpekata.tokenizer.limits import check_unsplit

_KATA_14 = find(14).reference()
GPT2_PATTERN: str = _KATA_14.GPT2_PATTERN
GPT4_PATTERN: str = _KATA_14.GPT4_PATTERN

# On ASCII the standard `re` is about three times as fast, and these say the same there. Both
# patterns match every character, so `findall` loses nothing.
_IN_ASCII = {
    GPT2_PATTERN: re.compile(
        r" ?[a-zA-Z]+|'(?:[sdmt]|ll|ve|re)| ?[^\sa-zA-Z0-9]+| ?[0-9]+|\s+(?!\S)|\s+", re.ASCII
    ),
    GPT4_PATTERN: re.compile(
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\na-zA-Z0-9]?[a-zA-Z]+|[0-9]{1,3}"
        r"| ?[^\sa-zA-Z0-9]+[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+",
        re.ASCII,
    ),
}

# Under both patterns a chunk ends at each of these places, whatever comes before or after.
_CUT = regex.compile(r"(?<=\S)(?= )|(?<=\p{L})(?=\P{L})|(?<=\p{N})(?=\P{N})|(?<=\S\n)(?=\S)")
_SMALL_BLOCK = 1 << 15  # One accent slows only this much down.


def chunks(text: str, pattern: str) -> Iterator[list[str]]:
    """Yield the chunks, a list at a time.

    >>> list(chunks("It's 2 o'clock", GPT2_PATTERN))
    [['It', "'s", ' 2', ' o', "'", 'clock']]
    """
    if not pattern:
        yield [text] if text else []
    elif pattern not in _IN_ASCII:
        yield list(_KATA_14.split(text, pattern))
    else:
        for block in blocks([text], pattern, (), _SMALL_BLOCK):
            yield (
                _IN_ASCII[pattern].findall(block)
                if block.isascii()
                else regex.findall(pattern, block)
            )


def count_chunks(pattern: str, stretches: list[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stretch in stretches:
        for some in chunks(stretch, pattern):
            counts.update(some)
    return counts


def blocks(
    pieces: Iterable[str], pattern: str, specials: Collection[str], size: int
) -> Iterator[str]:
    """Yield the joined pieces again, cut about every `size` characters where that changes nothing.

    Nothing is known of any other pattern than the two, so then there is just one block.
    """
    reach = max(map(len, specials), default=1)  # how far a cut must be able to look around
    text, searched = "", 0
    for piece in pieces:
        text += piece
        start = 0
        while pattern in _IN_ASCII and (
            cut := _cut(text, max(start + size, searched), len(text) - reach, specials)
        ):
            yield text[start:cut]
            start = cut
        text = text[start:]
        searched = len(text) - reach
        check_unsplit(len(text) - size)
    if text:
        yield text


def _cut(text: str, first: int, last: int, specials: Collection[str]) -> int | None:
    """Return the first safe place from `first` to `last`."""
    for match in _CUT.finditer(text, first) if first <= last else ():
        if (at := match.start()) > last:
            break
        if not any(
            each in text[max(at - len(each) + 1, 0) : at + len(each) - 1] for each in specials
        ):
            return at
    return None
