"""Split text with anyone's pattern, and give up if the pattern backtracks without end."""

import time
from collections.abc import Iterator

import regex

from bpekata.errors import ModelError
from bpekata.text import clip
from bpekata.tokenizer.blocks import GPT2_PATTERN, GPT4_PATTERN

ONE_DIGIT, DIGITS = r"\p{N}", r"\p{N}+"
LLAMA_3_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# These take linear time, and a timeout would slow them down.
_LINEAR_PATTERNS = {GPT2_PATTERN, GPT4_PATTERN, LLAMA_3_PATTERN, ONE_DIGIT, DIGITS}

# In processor time, as `regex` counts it. An ordinary pattern needs a tenth of this or less.
SECONDS_TO_START = 1.0
_SECONDS_PER_TEXT = 200e-6
_SECONDS_PER_CHARACTER = 10e-6


class Splitter:
    """Splits the texts of one job. They share one time limit, which grows with their length."""

    def __init__(self) -> None:
        self._seconds_left = SECONDS_TO_START

    def split(self, text: str, pattern: str, keeps_gaps: bool = True) -> Iterator[str]:
        """Yield kata 14's chunks, or only those that are matches.

        >>> list(Splitter().split("a, b", "[a-z]"))
        ['a', ', ', 'b']
        """
        done = 0
        for match in self._matches(text, pattern):
            start, end = match.span()
            if start < end:
                if keeps_gaps and done < start:
                    yield text[done:start]
                yield text[start:end]
                done = end
        if keeps_gaps and done < len(text):
            yield text[done:]

    def _matches(self, text: str, pattern: str) -> Iterator[regex.Match[str]]:
        if pattern in _LINEAR_PATTERNS:
            return regex.finditer(pattern, text)
        return self._timed_matches(text, pattern)

    def _timed_matches(self, text: str, pattern: str) -> Iterator[regex.Match[str]]:
        self._seconds_left += _SECONDS_PER_TEXT + _SECONDS_PER_CHARACTER * len(text)
        if self._seconds_left <= 0:  # To `regex`, a negative timeout means no limit.
            raise _too_slow(pattern)
        started = time.thread_time()
        try:
            yield from regex.finditer(pattern, text, timeout=self._seconds_left)
        except (TimeoutError, MemoryError):
            raise _too_slow(pattern) from None
        self._seconds_left -= time.thread_time() - started


def _too_slow(pattern: str) -> ModelError:
    return ModelError(
        f"the split pattern {clip(pattern, 80)} takes too long on this text. Repeats that overlap"
        " or are nested, such as (a+)+, are the usual cause: simplify it, or use another model"
    )
