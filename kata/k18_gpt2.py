"""Kata 18: load GPT-2's own files, and give GPT-2's own ids.

Both files are UTF-8, and spell each byte of a token as one printable character. The bytes 33–126,
161–172 and 174–255 stand for the characters with those numbers. The other 68, in order, stand for
the characters from 256 on, which makes a space "Ġ".

- vocab.json maps each token to its id. A byte's id is not its value.
- merges.txt has one merge a line, in the order learned: left, a space, right. A first line that
  starts with "#version" is a header. Not every file has one, or ends in a newline.

Texts reach 400 characters.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from .k14_regex_split import GPT2_PATTERN

BytePair = tuple[bytes, bytes]


class GPT2Tokenizer:
    """Kata 14's encoding with GPT2_PATTERN, but with the ids that a vocab gives.

    >>> GPT2Tokenizer({b"a": 7, b"b": 3, b"ab": 5}, [(b"a", b"b")]).encode("aba")
    [5, 7]
    """

    def __init__(self, ids: Mapping[bytes, int], merges: Sequence[BytePair]) -> None:
        """Take each token's id, and the merges in the order learned."""
        raise NotImplementedError

    def encode(self, text: str) -> list[int]:
        """Return the ids of `text`. "<|endoftext|>" is ordinary text here."""
        raise NotImplementedError

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text of `ids`. Broken UTF-8 gives U+FFFD; an unknown id raises ValueError."""
        raise NotImplementedError


def load(vocab_json: Path, merges_txt: Path) -> GPT2Tokenizer:
    """Return the tokenizer that the two files describe."""
    raise NotImplementedError
