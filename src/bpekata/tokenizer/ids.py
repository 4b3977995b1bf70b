"""Read ids as people paste them: between spaces, commas or newlines, with or without brackets."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from bpekata.errors import InputError

_SEPARATORS = str.maketrans(dict.fromkeys(",[]()\ufeff", " "))
_ID = re.compile(r"-?[0-9]{1,20}")
_MAX_BATCH_BYTES = 10_000_000  # bytes that are decoded at once


def read_ids(pieces: Iterable[str], vocab: Mapping[int, bytes]) -> Iterator[int]:
    """Yield the ids in the joined pieces. One that is not in `vocab` is refused.

    >>> list(read_ids(["[1, 2", "3]"], {1: b"a", 23: b"b"}))
    [1, 23]
    """
    return (_parse(word, vocab) for words in _words(pieces) for word in words)


def decode_written(pieces: Iterable[str], vocab: Mapping[int, bytes]) -> Iterator[str]:
    """Yield the text that kata 13 would give for `read_ids`, but a large batch at a time."""
    by_word = {str(token_id): token for token_id, token in vocab.items()}  # It saves parsing.
    batch_size = max(_MAX_BATCH_BYTES // max(map(len, vocab.values()), default=1), 1)
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
    for words in _words(pieces):
        for start in range(0, len(words), batch_size):
            batch = words[start : start + batch_size]
            try:
                data = b"".join(map(by_word.__getitem__, batch))
            except KeyError:  # It is an error, or an id such as 007.
                data = b"".join(vocab[_parse(word, vocab)] for word in batch)
            yield decoder.decode(data)
    yield decoder.decode(b"", final=True)


def _words(pieces: Iterable[str]) -> Iterator[list[str]]:
    unfinished = ""
    for piece in chain(pieces, " "):
        text = unfinished + piece.translate(_SEPARATORS)
        words = text.split()
        unfinished = words.pop() if text[-1:].strip() and len(words[-1]) < 100 else ""
        yield words


def _parse(word: str, vocab: Mapping[int, bytes]) -> int:
    if not _ID.fullmatch(word):
        raise InputError(f"{word[:30]!r} is not an id")
    if int(word) not in vocab:
        raise InputError(f"unknown id {int(word)}: no token of this model has it")
    return int(word)
