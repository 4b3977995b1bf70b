"""Let a test name a mistake: `assert yours == right, blame(...)`. The grader reads the message."""

from collections.abc import Mapping


def blame(yours: object, suspects: Mapping[str, object]) -> str:
    """Return the name of the mistake that would have given exactly this, or an empty one.

    >>> blame([1], {"drops-last-token": [1], "threshold-strict": []})
    'drops-last-token'
    """
    return next((name for name, wrong in suspects.items() if wrong == yours), "")
