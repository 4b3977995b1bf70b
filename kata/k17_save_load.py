"""Kata 17: save a tokenizer, and load it again.

A model is useless without exactly the tokenizer that it was trained with. The file is one JSON
object, in UTF-8 on every system, with just these keys:

    {"version": 1, "pattern": "", "merges": [[97, 97], [256, 98]], "special_tokens": {"<s>": 258}}

A model has up to 70,000 merges.
"""

from pathlib import Path
from typing import NamedTuple


class Model(NamedTuple):
    """All that encoding needs. An empty pattern means no split, and merge i has the id 256 + i.

    >>> Model(pattern="", merges=[(97, 97), (256, 98)], special_tokens={"<s>": 258}).merges[1]
    (256, 98)
    """

    pattern: str
    merges: list[tuple[int, int]]
    special_tokens: dict[str, int]


def save(model: Model, path: Path) -> None:
    """Write `model` to `path`, in place of whatever was there."""
    raise NotImplementedError


def load(path: Path) -> Model:
    """Return a model equal to the one that was saved: its merges are tuples again.

    Any program may have written the file. If it is not a JSON object, or it has another version,
    raise ValueError.
    """
    raise NotImplementedError
