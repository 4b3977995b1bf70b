"""Read ids as people paste them: between spaces, commas or newlines, with or without brackets."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from bpekata.errors import InputError

_SEPARATORS = str.maketrans(dict.fromkeys(",[]()\ufeff", " "))
_ID = re.compile(r"-?[0-9]{1,20}")


def read_ids(pieces: Iterable[str]) -> Iterator[int]:
    """Yield the ids in the joined pieces.

    >>> list(read_ids(["[1, 2", "3]"]))
    [1, 23]
    """
    unfinished = ""
    for piece in chain(pieces, " "):
        text = unfinished + piece.translate(_SEPARATORS)
        words = text.split()
        unfinished = words.pop() if text[-1:].strip() and len(words[-1]) < 100 else ""
        for word in words:
            if not _ID.fullmatch(word):
                raise InputError(f"{word[:30]!r} is not an id")
            yield int(word)
