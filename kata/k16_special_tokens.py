"""Kata 16: special tokens.

A marker such as <|endoftext|> has one id, which no merge can make. It steers the model, so text
from a stranger must not turn into it by accident.

Texts reach 1,000 characters.
"""

from collections.abc import Callable, Mapping, Set


def validate(specials: Mapping[str, int], vocab_size: int) -> None:
    """Raise ValueError for an empty token, an id that is used twice, or an id below `vocab_size`.

    `vocab_size` counts the bytes and the merges. The ids above it may leave gaps.

    >>> validate({"<s>": 300, "</s>": 1000}, vocab_size=300)
    """
    raise NotImplementedError


def encode(
    text: str,
    encode_ordinary: Callable[[str], list[int]],
    specials: Mapping[str, int],
    allowed_special: str | Set[str] = "none_raise",
) -> list[int]:
    """Return the id of each allowed special token, and `encode_ordinary` of each stretch between.

    `allowed_special` is one of these:
    - "none_raise": a special token anywhere in the text raises ValueError.
    - "none": all of the text is ordinary.
    - "all", or a set of some of the specials. The other specials are then ordinary text.

    Of allowed tokens that overlap, the leftmost wins, and then the longest. `specials` is valid,
    and may be empty.

    >>> encode("a<s>b", lambda text: list(text.encode()), {"<s>": 256}, "all")
    [97, 256, 98]
    """
    raise NotImplementedError
