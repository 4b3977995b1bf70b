"""Cut text into kata 14's chunks.

A regex would take longer than all the rest of training or encoding. So GPT-2's and GPT-4's
patterns are also written here as rules about neighbouring characters, which NumPy applies to a
whole block at once. Tests check that the rules and the patterns agree.
"""

import re
from collections.abc import Iterator

import numpy as np

from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.blocks import GPT2_PATTERN, GPT4_PATTERN, blocks
from bpekata.tokenizer.characters import BLANK, NEWLINE, code_points, kinds_of
from bpekata.tokenizer.timed_split import Splitter

_BLOCK = 1 << 18  # This much stays in the processor's cache.
_SHORT = 200  # characters. Below this, the regex is quicker than NumPy's many calls.


def chunk_sizes(text: str, pattern: str, splitter: Splitter) -> Iterator[Array]:
    """Yield the chunks' lengths in bytes, an array at a time.

    >>> [sizes.tolist() for sizes in chunk_sizes("It's 2 cafés", GPT2_PATTERN, Splitter())]
    [[2, 2, 2, 7]]
    """
    if not text:
        return
    for block in blocks([text], pattern, (), _BLOCK) if len(text) > _BLOCK else [text]:
        if pattern in _RULES and len(block) > _SHORT:
            yield sizes_by_rules(block, pattern)
        else:
            chunks = splitter.split(block, pattern) if pattern else [block]
            yield np.array([len(chunk.encode()) for chunk in chunks])


def sizes_by_rules(text: str, pattern: str) -> Array:
    """Return the chunks' lengths in bytes, for a text that is not empty and a known pattern."""
    codes = code_points(text)
    kinds = kinds_of(codes)
    rules, contractions = _RULES[pattern]
    starts = np.append(rules(kinds, codes == ord(" ")), True)
    starts[0] = True
    for match in re.finditer(contractions, text):
        if starts[match.start()]:
            starts[match.start() + 1], starts[match.end()] = False, True
    positions = starts.nonzero()[0]
    if not text.isascii():  # From characters to bytes: all but a character's first are 10xxxxxx.
        data = np.frombuffer(text.encode(), np.uint8)
        positions = np.append(data & 0xC0 != 0x80, True).nonzero()[0].take(positions)
    return positions[1:] - positions[:-1]


def _gpt2_starts(kinds: Array, is_space: Array) -> Array:
    """Mark where chunks start. A chunk is a run of characters of one kind.

    The last character of a whitespace run is split off if text follows. A space joins the next
    chunk; any other whitespace is a chunk by itself.
    """
    kinds = kinds - (kinds == NEWLINE)  # Now all whitespace is BLANK.
    is_last = (kinds == BLANK) & _next(kinds != BLANK)
    return (kinds != _previous(kinds)) & ~_previous(is_space) | is_last


def _gpt4_starts(kinds: Array, is_space: Array) -> Array:
    other, letter, number, blank, newline = (kinds == kind for kind in range(5))
    white = blank | newline

    # Punctuation takes a space before it, and the newlines after it.
    starts = other & ~_previous(other | is_space)
    taken = _runs_after(other, newline)
    # A word takes the one blank or mark before it, unless that mark is in a longer chunk.
    starts |= letter & ~_previous(letter | blank | starts)
    # Whitespace is cut after its last newline, and before its last blank if text follows.
    starts |= white & ~taken & _previous(~white | taken)
    starts |= blank & _previous(newline) & ~_runs_after(newline[::-1], blank[::-1])[::-1]
    starts |= blank & _next(~white)
    # Digits go in threes.
    digits, firsts = _runs(number)
    starts[digits] = (digits - firsts) % 3 == 0
    return starts


_RULES = {
    GPT2_PATTERN: (_gpt2_starts, "'(?:[sdmt]|ll|ve|re)"),
    GPT4_PATTERN: (_gpt4_starts, "'(?i:[sdmt]|ll|ve|re)"),
}


def _previous(values: Array) -> Array:
    return np.concatenate([np.zeros(1, values.dtype), values[:-1]])


def _next(values: Array) -> Array:
    return np.concatenate([values[1:], np.zeros(1, values.dtype)])


def _runs(member: Array) -> tuple[Array, Array]:
    """Return the positions of the members, and for each the position where its run begins."""
    positions = member.nonzero()[0]
    return positions, np.maximum.accumulate(
        np.where(_previous(member).take(positions), 0, positions)
    )


def _runs_after(opener: Array, member: Array) -> Array:
    """Return the members whose unbroken run begins right after an opener."""
    positions, firsts = _runs(member)
    result = np.zeros_like(member)
    result[positions] = _previous(opener).take(firsts)
    return result
