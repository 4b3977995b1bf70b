"""Check a result against the type that the reference declares, before anything is compared.

The result is rebuilt from plain lists, dicts and tuples. So a Counter passes for a dict, and no
object can pass by claiming to equal everything.
"""

import inspect
import operator
import reprlib
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any

from bpekata.runner.failure import Failed, Failure

Converter = Callable[[Any], Any]


class _WrongType(Exception):
    """Carries the part of a result that has the wrong type."""


def as_plain(result: object, hint: Any, name: str) -> Any:
    """Return the plain form of what the function `name` returned, or raise `Failed`.

    >>> from collections import Counter
    >>> as_plain(Counter("aab"), dict[str, int], "count")
    {'a': 2, 'b': 1}
    """
    try:
        return _converter(hint)(result)
    except _WrongType as error:
        [part] = error.args
    got = "None" if result is None else f"a value of type {type(result).__name__}"
    if inspect.isgenerator(result):
        got = "a generator"
    elif part is not result:
        got = f"a {type(result).__name__} that holds {reprlib.repr(part)}"
    elif type(result) is tuple:
        got = reprlib.repr(result)
    advice = "Does every path end in a `return`?" if result is None else ""
    if isinstance(result, Exception):
        advice = "An error has to be raised, not returned."
    wanted = hint.__name__ if type(hint) is type else str(hint).replace("collections.abc.", "")
    message = f"`{name}` gave {got}, where {wanted.replace('typing.', '')} is expected."
    actual = got if inspect.isgenerator(result) else reprlib.repr(result)
    raise Failed(Failure("bad-return", message, actual=actual, advice=advice))


@cache
def _converter(hint: Any) -> Converter:
    origin, parts = typing.get_origin(hint), [_converter(part) for part in typing.get_args(hint)]
    if hint in (list[int], list[str]):
        return partial(_simple_list, typing.get_args(hint)[0], parts[0])
    if origin is list:
        return lambda value: [*map(parts[0], _checked(value, list))]
    if origin in (dict, Mapping):
        key, item = parts
        return lambda value: {key(k): item(v) for k, v in _checked(value, Mapping).items()}
    if origin is tuple:
        return lambda value: _tuple(value, parts)
    if origin is Iterator:
        return lambda value: _checked(value, Iterator)  # The spy checks its items as they come.
    if origin in (types.UnionType, typing.Union):
        return lambda value: _any_of(value, parts)
    if hint is int:
        return _integer
    if hint in (str, bytes, types.NoneType):
        return lambda value: value if type(value) is hint else hint(_checked(value, hint))
    if hasattr(hint, "_fields"):
        return lambda value: _named_tuple(value, hint)
    return lambda value: value


def _checked(value: Any, expected: type) -> Any:
    if not isinstance(value, expected):
        raise _WrongType(value)
    return value


def _simple_list(kind: type, convert: Converter, value: Any) -> list[Any]:
    """Convert the items only if some are not plain, since there may be half a million."""
    items = [*_checked(value, list)]
    return items if {*map(type, items)} <= {kind} else [*map(convert, items)]


def _integer(value: Any) -> int:
    # NumPy's integers have `__index__` too.
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise _WrongType(value)
    return operator.index(value)


def _tuple(value: Any, parts: list[Converter]) -> tuple[Any, ...]:
    if len(_checked(value, tuple)) != len(parts):
        raise _WrongType(value)
    return tuple([part(item) for part, item in zip(parts, value, strict=True)])


def _named_tuple(value: Any, expected: Any) -> Any:
    if not all(hasattr(value, field) for field in expected._fields):
        raise _WrongType(value)
    return expected(*(getattr(value, field) for field in expected._fields))


def _any_of(value: Any, parts: list[Converter]) -> Any:
    for part in parts:
        try:
            return part(value)
        except _WrongType:
            continue
    raise _WrongType(value)
