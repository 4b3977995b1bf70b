"""Sort characters into the kinds that GPT-2's and GPT-4's patterns tell apart."""

from functools import cache

import numpy as np
import regex

from bpekata.tokenizer.arrays import Array

OTHER, LETTER, NUMBER, BLANK, NEWLINE = range(5)  # The last two are whitespace.
_RUNS = {LETTER: r"\p{L}+", NUMBER: r"\p{N}+", BLANK: r"\s+", NEWLINE: r"[\r\n]"}


def code_points(text: str) -> Array:
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8)
    return np.frombuffer(text.encode("utf-32-le"), "<u4")


def kinds_of(codes: Array) -> Array:
    """Return the kind of each code point."""
    return _table(int(codes.max()).bit_length()).take(codes)


@cache
def _table(bits: int) -> Array:
    """Return the kind of every code point of up to so many bits, as `regex` sees it."""
    codes = np.arange(min(1 << bits, 0x110000), dtype="<u4")
    everything = codes.tobytes().decode("utf-32-le", "surrogatepass")
    kinds = np.full(len(codes), OTHER, np.uint8)
    for kind, run in _RUNS.items():
        for match in regex.finditer(run, everything):
            kinds[match.start() : match.end()] = kind
    return kinds
