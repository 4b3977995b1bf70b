"""Every small input there is. The first that fails is the shortest."""

from collections.abc import Iterator
from itertools import product


def short_texts(longest: int, alphabet: str = "abc") -> Iterator[str]:
    """Yield every text up to a length, shortest first.

    >>> list(short_texts(2, "ab"))
    ['', 'a', 'b', 'aa', 'ab', 'ba', 'bb']
    """
    for length in range(longest + 1):
        yield from map("".join, product(alphabet, repeat=length))


def token_lists(longest: int) -> Iterator[list[str]]:
    """Yield every list up to a length, of tokens that begin and end like one another."""
    for length in range(longest + 1):
        yield from map(list, product(["a", "b", "c", "ab", "bc", "ca"], repeat=length))
