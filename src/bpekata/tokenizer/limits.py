"""How much a tokenizer is allowed to hold."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

from bpekata.errors import InputError

Token = TypeVar("Token", bound=Sized)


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
