"""Kata 18: load GPT-2's own files, and give GPT-2's own ids.

Both files are UTF-8, and spell each byte of a token as one printable character. The bytes 33–126,
161–172 and 174–255 stand for the characters with those numbers. The other 68, in order, stand for
the characters from 256 on, which makes a space "Ġ".

- vocab.json maps each token to its id. A byte's id is not its value.
- merges.txt has one merge a line, in the order learned: left, a space, right. A first line that
  starts with "#version" is a header. Not every file has one, or ends in a newline.

Texts reach 400 characters.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import regex

from .k14_regex_split import GPT2_PATTERN

__all__ = ["BytePair", "GPT2Tokenizer", "load"]

BytePair = tuple[bytes, bytes]

PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
UNPRINTABLE = [byte for byte in range(256) if byte not in PRINTABLE]

# The character that stands for each byte in the files, and the way back.
STAND_INS = {byte: chr(byte) for byte in PRINTABLE}
STAND_INS |= {byte: chr(256 + i) for i, byte in enumerate(UNPRINTABLE)}
BYTES = {char: byte for byte, char in STAND_INS.items()}


class GPT2Tokenizer:
    """Kata 14's encoding with GPT2_PATTERN, but with the ids that a vocab gives.

    >>> GPT2Tokenizer({b"a": 7, b"b": 3, b"ab": 5}, [(b"a", b"b")]).encode("aba")
    [5, 7]
    """

    def __init__(self, ids: Mapping[bytes, int], merges: Sequence[BytePair]) -> None:
        """Take each token's id, and the merges in the order learned."""
        self.ids = ids
        self.tokens = {token_id: token for token, token_id in ids.items()}
        self.ranks = {pair: rank for rank, pair in enumerate(merges)}

    def encode(self, text: str) -> list[int]:
        """Return the ids of `text`. "<|endoftext|>" is ordinary text here."""
        ids = []
        for chunk in regex.findall(GPT2_PATTERN, text):
            ids += [self.ids[token] for token in self._tokenize(chunk.encode())]
        return ids

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text of `ids`. Broken UTF-8 gives U+FFFD; an unknown id raises ValueError."""
        if unknown := set(ids) - self.tokens.keys():
            raise ValueError(f"no token has the id {min(unknown)}")
        return b"".join(self.tokens[token_id] for token_id in ids).decode(errors="replace")

    def _tokenize(self, chunk: bytes) -> list[bytes]:
        # A chunk has a few pairs and GPT-2 has 50,000 merges, so look the pairs up.
        tokens = [bytes([byte]) for byte in chunk]
        while True:
            pairs = list(pairwise(tokens))
            mergeable = [pair for pair in pairs if pair in self.ranks]
            if not mergeable:
                return tokens
            earliest = min(mergeable, key=lambda pair: self.ranks[pair])
            i = pairs.index(earliest)  # its leftmost occurrence
            tokens[i : i + 2] = [tokens[i] + tokens[i + 1]]


def load(vocab_json: Path, merges_txt: Path) -> GPT2Tokenizer:
    """Return the tokenizer that the two files describe."""
    vocab = json.loads(vocab_json.read_bytes())
    ids = {to_bytes(token): token_id for token, token_id in vocab.items()}

    lines = merges_txt.read_text(encoding="utf-8-sig").splitlines()
    # "#" starts no comment: eight of GPT-2's merges begin with it.
    if lines and lines[0].startswith("#version"):
        del lines[0]
    merges = []
    for line in lines:
        if line:
            left, right = line.split()
            merges.append((to_bytes(left), to_bytes(right)))
    return GPT2Tokenizer(ids, merges)


def to_bytes(spelling: str) -> bytes:
    """Return the bytes of a token as the files spell it: "Ġa" is b" a"."""
    return bytes(BYTES[char] for char in spelling)
