"""Find the special tokens in a text, with kata 16."""

from collections.abc import Mapping, Set

from bpekata.errors import InputError
from bpekata.solutions import k16_special_tokens
from bpekata.tokenizer.parts import KataModules

Allowed = str | Set[str]

_STRETCH = -1


def cut_at_specials(
    text: str, specials: Mapping[str, int], allowed: Allowed, parts: KataModules
) -> list[str | int]:
    """Return the stretches of ordinary text, and the special ids between them.

    >>> cut_at_specials("a<s>b", {"<s>": 256}, "all", KataModules())
    ['a', 256, 'b']
    """
    if not specials and allowed in ("none_raise", "none", "all"):
        return [text]
    stretches: list[str] = []

    def set_aside(stretch: str) -> list[int]:
        stretches.append(stretch)
        return [_STRETCH]

    kata = parts.learner_module("special_tokens") or k16_special_tokens
    try:
        ids = kata.encode(text, set_aside, specials, allowed)
    except ValueError as error:
        raise SpecialTokenError(str(error)) from None
    in_order = iter(stretches)
    return [next(in_order) if each == _STRETCH else each for each in ids]


def check_allowed(text: str, specials: Mapping[str, int], allowed: Allowed) -> None:
    """Refuse what `cut_at_specials` would refuse."""
    cut_at_specials(text if allowed == "none_raise" else "", specials, allowed, KataModules())


class SpecialTokenError(InputError):
    """The text holds a special token that was not allowed."""
