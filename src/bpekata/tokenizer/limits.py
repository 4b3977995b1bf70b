"""How much a tokenizer is allowed to hold."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from bpekata.errors import InputError

Token = TypeVar("Token", bound=Sized)

MAX_UNSPLIT_BYTES = (
    64_000_000  # bytes of text that cannot be split, and so is in memory all at once
)
MAX_VOCAB_BYTES = 100_000_000  # bytes in all the tokens together
MAX_FILE_BYTES = 64_000_000  # bytes in a model file
MAX_PATTERN_CHARS = 2_000
MAX_SPECIAL_CHARS = 1_000
MAX_ID = 2**31 - 1


def check_unsplit(size: int) -> None:
    if size > MAX_UNSPLIT_BYTES:
        raise InputError(
            f"a piece that cannot be split is over the limit of {MAX_UNSPLIT_BYTES // 10**6} MB:"
            " use less text, or GPT-2's or GPT-4's split pattern"
        )


def limit_total_length(
    limit: int, merges: Iterable[tuple[Token, Token]]
) -> Iterator[tuple[Token, Token]]:
    """Pass merges on as they are learned, until their tokens add up to more than `limit`."""
    spelled = 0
    for left, right in merges:
        spelled += len(left) + len(right)
        if spelled > limit:
            raise InputError(
                f"the tokens would total over {limit // 10**6} MB. A long passage that repeats, or"
                " a threshold of 1, makes them grow without end: remove the repeats, or merge less"
            )
        yield left, right
