"""Kata 16: special tokens.

A marker such as <|endoftext|> has one id, which no merge can make. It steers the model, so text
from a stranger must not turn into it by accident.

Texts reach 1,000 characters.
"""

import re
from collections.abc import Callable, Mapping, Set


def validate(specials: Mapping[str, int], vocab_size: int) -> None:
    """Raise ValueError for an empty token, an id that is used twice, or an id below `vocab_size`.

    `vocab_size` counts the bytes and the merges. The ids above it may leave gaps.

    >>> validate({"<s>": 300, "</s>": 1000}, vocab_size=300)
    """
    owners: dict[int, str] = {}
    for token, token_id in specials.items():
        if not token:
            raise ValueError("a special token cannot be empty")
        if token_id < vocab_size:
            raise ValueError(
                f"{token!r} has the id {token_id}, below the first free id, {vocab_size}"
            )
        if owners.setdefault(token_id, token) != token:
            raise ValueError(f"{owners[token_id]!r} and {token!r} share the id {token_id}")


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
    match allowed_special:
        case "none_raise" if found := [token for token in specials if token in text]:
            raise ValueError(f"the text holds the special token {found[0]!r}")
        case "none_raise" | "none":
            allowed = set()
        case "all":
            allowed = set(specials)
        case str():
            raise ValueError(f"allowed_special cannot be {allowed_special!r}")
        case _:
            allowed = set(specials) & set(allowed_special)
    if not allowed:
        return encode_ordinary(text)

    # A regex takes the first alternative that fits. The group makes `split` keep what it cuts at.
    longest_first = "|".join(map(re.escape, sorted(allowed, key=len, reverse=True)))
    ids = []
    for piece in re.split(f"({longest_first})", text):
        ids += [specials[piece]] if piece in allowed else encode_ordinary(piece)
    return ids
