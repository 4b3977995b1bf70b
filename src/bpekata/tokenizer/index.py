"""Look many keys up at once."""

import numpy as np

from bpekata.tokenizer.splitting import Array

_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio


class Index:
    """A hash table over sorted 64-bit keys. Where two share a slot, a binary search decides."""

    def __init__(self, keys: Array) -> None:
        self._keys = keys
        self._bits = len(keys).bit_length() + 3
        slots = self._slots(keys)
        self._table = np.zeros(1 << self._bits, np.int32)
        self._table[slots] = np.arange(len(keys))
        self._table[slots[self._table.take(slots) != np.arange(len(keys))]] = -1

    def places(self, wanted: Array) -> Array:
        """Return the place of each wanted key. One that is not there gets some other's.

        >>> Index(np.array([3, 5, 8])).places(np.array([8, 3])).tolist()
        [2, 0]
        """
        places: Array = self._table.take(self._slots(wanted)).astype(np.intp)
        shared = (places < 0).nonzero()[0]
        places[shared] = self._keys[:-1].searchsorted(wanted.take(shared))
        return places

    def _slots(self, keys: Array) -> Array:
        slots = keys.view(np.uint64) * _SCATTER
        slots >>= np.uint64(64 - self._bits)
        return slots.view(np.int64)
