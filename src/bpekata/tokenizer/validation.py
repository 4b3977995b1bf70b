"""Check a tokenizer's merges, pattern and special tokens, and say what is wrong."""

import math
import reprlib
import warnings
from collections.abc import Sequence
from typing import Any

import regex

from bpekata.errors import InputError, ModelError
from bpekata.solutions import k16_special_tokens
from bpekata.tokenizer.limits import MAX_ID, MAX_PATTERN_CHARS, MAX_SPECIAL_CHARS, MAX_VOCAB_BYTES

_MAX_REPEATS = 100_000


class WrongTypeError(InputError, TypeError):
    """An argument has the wrong type."""


def check_type(name: str, value: object, kind: Any, description: str) -> None:
    if not isinstance(value, kind):
        raise WrongTypeError(f"{name} must be {description}, not {type(value).__name__}")


def build_tokens(merges: Sequence[tuple[int, int]]) -> list[bytes]:
    """Return the tokens of merges that are well formed, in the order of their ids."""
    lengths, spelled = [1] * 256, 0
    for number, (left, right) in enumerate(merges):
        if min(left, right) < 0 or max(left, right) >= len(lengths):
            pair = reprlib.repr([left, right])
            raise ModelError(f"merge {number}, {pair}, refers forward: an id is not defined yet")
        lengths.append(lengths[left] + lengths[right])
        if (spelled := spelled + lengths[-1]) > MAX_VOCAB_BYTES:
            raise ModelError(
                f"its tokens' total length is over the limit of {MAX_VOCAB_BYTES // 10**6} MB"
            )
    tokens = [bytes([byte]) for byte in range(256)]
    tokens.extend(tokens[left] + tokens[right] for left, right in merges)
    if len(set(tokens)) < len(tokens):
        raise ModelError("two of its merges spell the same token")
    return tokens


def check_pattern(pattern: str) -> None:
    check_type("pattern", pattern, str, "a str")
    if len(pattern) > MAX_PATTERN_CHARS:
        raise ModelError(f"the pattern is over the limit of {MAX_PATTERN_CHARS:,} characters")
    # `regex` writes counted repeats out as it compiles, and nested ones multiply.
    counts = regex.findall(r"\{([0-9]+)", "".join(pattern.split()))
    if math.prod(max(int(count), 1) for count in counts) > _MAX_REPEATS:
        raise ModelError(f"the pattern's nested repeats are over the limit of {_MAX_REPEATS:,}")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            flags = regex.compile(pattern).flags
    except Exception as error:  # It raises many types besides `regex.error`.
        raise ModelError(f"the pattern is not a regular expression: {error}") from None
    if flags & regex.REVERSE:
        raise ModelError("the pattern searches backwards: remove its (?r) flag")


def check_specials(specials: dict[Any, Any], vocab_size: int) -> None:
    for token, token_id in specials.items():
        shown = f"the special token {reprlib.repr(token)}"
        if not isinstance(token, str) or regex.search(r"\p{Cs}", token):
            raise ModelError(f"{shown} is not text")
        if len(token) > MAX_SPECIAL_CHARS:
            raise ModelError(f"{shown} is over the limit of {MAX_SPECIAL_CHARS:,} characters")
        if type(token_id) is not int or abs(token_id) > MAX_ID:
            raise ModelError(f"{shown} needs a whole number of at most {MAX_ID:,} as its id")
    try:
        k16_special_tokens.validate(specials, vocab_size)
    except ValueError as error:
        raise ModelError(f"among the special tokens, {error}") from None
