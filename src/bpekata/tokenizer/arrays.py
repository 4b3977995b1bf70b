"""What the tokenizer needs of arrays, and NumPy does not have."""

from typing import Any

import numpy as np

Array = Any  # of integers or booleans


def ranges(starts: Array, sizes: Array) -> Array:
    """Return range(start, start + size) for each start and size, one after another.

    >>> ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    positions = (starts - sizes.cumsum() + sizes).repeat(sizes)
    positions += np.arange(len(positions))
    return positions


def written(array: Array, start: int, values: Array) -> Array:
    """Write values from `start` on, and return the array, or a longer copy if they do not fit.

    >>> written(np.array([7, 8]), 1, [5, 6]).tolist()
    [7, 5, 6, 0, 0, 0]
    """
    end = start + len(values)
    if end > len(array):
        old, array = array, np.zeros(2 * end, array.dtype)
        array[:start] = old[:start]
    array[start:end] = values
    return array
