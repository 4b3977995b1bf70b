"""How much a tokenizer is allowed to hold."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from bpekata.errors import InputError

Token = TypeVar("Token", bound=Sized)

LONGEST_UNSPLIT = 64_000_000  # bytes of text that cannot be split, and so is in memory all at once
MOST_SPELLED = 100_000_000  # bytes in all the tokens together
LARGEST_FILE = 64_000_000  # bytes in a model file
LONGEST_PATTERN = 2_000
LONGEST_SPECIAL = 1_000
HIGHEST_ID = 2**31 - 1


def check_unsplit(size: int) -> None:
    if size > LONGEST_UNSPLIT:
        raise InputError(
            f"over the limit of {LONGEST_UNSPLIT // 10**6} MB of text that cannot be split:"
            " use less, or a model that splits as GPT-2 or GPT-4 does"
        )


def spelling_at_most(
    limit: int, merges: Iterable[tuple[Token, Token]]
) -> Iterator[tuple[Token, Token]]:
    """Pass merges on as they are learned, until their tokens add up to more than `limit`."""
    spelled = 0
    for left, right in merges:
        spelled += len(left) + len(right)
        if spelled > limit:
            raise InputError(
                f"the tokens would spell over {limit // 10**6} MB. A long passage that repeats, or"
                " a threshold of 1, makes them grow without end: remove the repeats, or merge less"
            )
        yield left, right
