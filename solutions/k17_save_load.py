"""Kata 17: save a tokenizer, and load it again.

A model is useless without exactly the tokenizer that it was trained with. The file is one JSON
object, in UTF-8 on every system, with just these keys:

    {"version": 1, "pattern": "", "merges": [[97, 97], [256, 98]], "special_tokens": {"<s>": 258}}

A model has up to 70,000 merges.
"""

import json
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
    path.write_text(json.dumps({"version": 1, **model._asdict()}) + "\n", encoding="utf-8")


def load(path: Path) -> Model:
    """Return a model equal to the one that was saved: its merges are tuples again.

    Any program may have written the file. If it is not a JSON object, or it has another version,
    raise ValueError.
    """
    document = json.loads(path.read_bytes())
    if not isinstance(document, dict):
        raise ValueError(f"{path} does not hold a JSON object")
    if (version := document.get("version")) != 1:
        raise ValueError(f"{path} has version {version!r}, and only version 1 is known")
    try:
        merges = [(left, right) for left, right in document["merges"]]
        return Model(document["pattern"], merges, document["special_tokens"])
    except (KeyError, TypeError) as error:
        raise ValueError(f"{path} has a missing or malformed key: {error}") from None
