"""Inputs for probes. They are all letters, so that a bug with spaces hides no other mistake."""

from itertools import product
from random import Random

from bpekata.checks.texts import short_texts
from bpekata.oracle.training import Pair

# Each of these tells apart two mistakes that give the same result on most random texts.
_RARE_CASES = ["aaabaaab", "baabaab", "aaabab", "cdcdcdabab", "aaabdaaabac", "a" * 11, "abababbbb"]


def random_texts(count: int, longest: int, seed: int = 0) -> list[str]:
    """Return the same texts every time, shortest first, over two to four letters."""
    random = Random(seed)
    lengths = sorted(random.randint(2, longest) for _ in range(count))
    return ["".join(random.choices("abcd"[: random.randint(2, 4)], k=n)) for n in lengths]


def training_inputs() -> list[tuple[str, int]]:
    """Return texts of two characters or more, each with a threshold."""
    short = [text for text in short_texts(4) if len(text) > 1]
    return [
        *product([*short, *_RARE_CASES, *random_texts(60, 24)], [2, 1]),
        *product(random_texts(12, 90, seed=1), [2, 3, 4]),
    ]


def random_merges(count: int) -> list[list[Pair]]:
    """Return well-formed lists of merges over abc. Training could not learn some of them."""
    random = Random(0)
    lists = []
    for length in sorted(random.randint(1, 8) for _ in range(count)):
        tokens, merges = list("abc"), list[Pair]()
        while len(merges) < length:
            left, right = random.choices(tokens, [1 / len(token) for token in tokens], k=2)
            if left + right not in tokens:
                tokens.append(left + right)
                merges.append((left, right))
        lists.append(merges)
    return lists


def texts_for(alphabet: str, merges: list[Pair], count: int) -> list[str]:
    """Return texts made of tokens, so that the merges compete for their characters."""
    random = Random(0)
    tokens = [*alphabet, *(left + right for left, right in merges)]
    return ["".join(random.choices(tokens, k=2 + i % 7)) for i in range(count)]
