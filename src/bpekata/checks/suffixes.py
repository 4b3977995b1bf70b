"""What the tests of katas 20 and 22 share, since the katas have three functions in common."""

from collections import Counter
from functools import partial
from io import BytesIO
from itertools import pairwise, product
from random import Random

from bpekata.checks.memory import traced_peak
from bpekata.checks.naming import named
from bpekata.checks.spy import Spy
from bpekata.runner.failure import Failed, Failure

_BYTES_A_SYMBOL = 1_500  # Prefix doubling needs about a fifth of this.


class ShortReads(BytesIO):
    """A stream that returns fewer bytes than were asked for, as a pipe may."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is None or size < 0:
            raise Failed(named(Failure("wrong-answer", ""), "reads-whole-stream"))
        return super().read(min(size, 1000))

    def __repr__(self) -> str:
        return f"ShortReads({self.getvalue()!r})"


def without_zeros(frequencies: list[int]) -> dict[int, int]:
    """Return only the nonzero frequencies, which are far easier to read than all 256."""
    assert len(frequencies) == 256, f"There are 256 bytes, and yours has {len(frequencies)} counts."
    return {byte: count for byte, count in enumerate(frequencies) if count}


def short_lists() -> list[list[int]]:
    """Return every short list of three symbols, then some with runs, repeats and odd symbols."""
    short = [list(each) for n in range(7) for each in product([1, 2, 0], repeat=n)]
    random = Random(0)
    odd = [random.choices([-5, -1, 0, 9, 10, 256, 2**40], k=n) for n in range(2, 40)]
    return [*short, *odd, [7] * 70, [1, 2] * 150, [*range(100), 1, *range(100), 0]]


def sorted_suffixes(symbols: list[int]) -> list[int]:
    return sorted(range(len(symbols)), key=lambda start: symbols[start:])


def pair_counts(symbols: list[int]) -> dict[tuple[int, int], int]:
    return dict(Counter(pairwise(symbols)))


def check_linear_memory(kata: Spy) -> None:
    """Raise `Failed` if `suffix_array` needs more than a generous number of bytes a symbol."""
    for size in (1000, 2000, 4000, 8000):
        symbols = Random(0).choices(range(97, 123), k=size)
        call = f"suffix_array(<{size:,} random symbols>)"
        with kata.unchecked(call, seconds=60) as module:
            peak, suffixes = traced_peak(partial(module.suffix_array, list(symbols)))
        if peak > (allowed := 2_000_000 + _BYTES_A_SYMBOL * size):
            raise Failed(
                Failure(
                    "memory",
                    "the suffix sort needs more than linear memory.",
                    call=call,
                    expected=f"at most {allowed / 1e6:.1f} MB",
                    actual=f"{peak / 1e6:.1f} MB",
                    advice="A slice is a copy. Does the sort hold one for every suffix?",
                )
            )
        assert list(suffixes) == kata.reference.suffix_array(symbols)
