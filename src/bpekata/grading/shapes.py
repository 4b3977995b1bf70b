"""Hold a result to the type that the reference declares, before anything is compared.

What comes out is built from plain lists, dicts and tuples. So a Counter or a named tuple is as good
as the real thing, and no object can pass by claiming to equal everything.
"""

import operator
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

Conformer = Callable[[Any], Any]


class Misshapen(Exception):
    """Carries the part of a result that has the wrong type."""


@cache
def conformer(hint: Any) -> Conformer:
    """Return a function that gives the plain form of a value of this type, or raises.

    >>> from collections import Counter
    >>> conformer(dict[str, int])(Counter("aab"))
    {'a': 2, 'b': 1}
    """
    origin, parts = typing.get_origin(hint), [conformer(part) for part in typing.get_args(hint)]
    if origin is list:
        return lambda value: [parts[0](item) for item in _checked(value, list)]
    if origin in (dict, Mapping):
        key, item = parts
        return lambda value: {key(k): item(v) for k, v in _checked(value, Mapping).items()}
    if origin is tuple:
        return lambda value: _tuple(value, parts)
    if origin is Iterator:
        return lambda value: map(parts[0], _checked(value, Iterator))
    if origin in (types.UnionType, typing.Union):
        return lambda value: _either(value, parts)
    if hint is int:
        return _integer
    if hint in (str, bytes, types.NoneType):
        return lambda value: value if type(value) is hint else hint(_checked(value, hint))
    return lambda value: value


def describe(hint: Any) -> str:
    """Return a type as it would be written.

    >>> describe(list[tuple[str, str]])
    'list[tuple[str, str]]'
    """
    written = hint.__name__ if type(hint) is type else str(hint)
    return written.replace("collections.abc.", "").replace("typing.", "")


def _checked(value: Any, expected: type) -> Any:
    if not isinstance(value, expected):
        raise Misshapen(value)
    return value


def _integer(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):  # NumPy's integers have it
        raise Misshapen(value)
    return operator.index(value)


def _tuple(value: Any, parts: list[Conformer]) -> tuple[Any, ...]:
    if len(_checked(value, tuple)) != len(parts):
        raise Misshapen(value)
    return tuple([part(item) for part, item in zip(parts, value, strict=True)])


def _either(value: Any, parts: list[Conformer]) -> Any:
    for part in parts:
        try:
            return part(value)
        except Misshapen:
            continue
    raise Misshapen(value)
