"""Look many keys up at once."""

import numpy as np

from bpekata.tokenizer.arrays import Array

HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


class Index:
    """A hash table over sorted 64-bit keys. Keys that collide are found by binary search."""

    def __init__(self, keys: Array) -> None:
        self._keys = keys
        self._bits = len(keys).bit_length() + 3
        slots = self._slots(keys)
        self._table = np.zeros(1 << self._bits, np.int32)
        self._table[slots] = np.arange(len(keys))
        self._table[slots[self._table.take(slots) != np.arange(len(keys))]] = -1

    def find(self, wanted: Array) -> Array:
        """Return the index of each key. A missing key gets an arbitrary index: compare to be sure.

        >>> Index(np.array([3, 5, 8])).find(np.array([8, 3])).tolist()
        [2, 0]
        """
        indices: Array = self._table.take(self._slots(wanted)).astype(np.intp)
        shared = (indices < 0).nonzero()[0]
        indices[shared] = self._keys[:-1].searchsorted(wanted.take(shared))
        return indices

    def _slots(self, keys: Array) -> Array:
        slots = keys.view(np.uint64) * HASH_MULTIPLIER
        slots >>= np.uint64(64 - self._bits)
        return slots.view(np.int64)
