"""Kata 3: merge one pair.

Training and encoding both come down to this step.

Lists reach 2,000 tokens.
"""

from collections.abc import Sequence

Pair = tuple[str, str]


def merge_pair(tokens: Sequence[str], pair: Pair) -> list[str]:
    """Return the tokens with every occurrence of `pair` joined into one token, left + right.

    - Go from left to right, and use each token once: merging (a, a) in a a a gives aa a.
    - A token is any non-empty string, and only whole tokens match: a bc does not hold (ab, c).
    - `tokens` may be empty, and is left as it was.

    >>> merge_pair(["a", "b", "c", "a", "b"], ("a", "b"))
    ['ab', 'c', 'ab']
    """
    raise NotImplementedError
