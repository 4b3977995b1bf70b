"""The `kata` that tests call: the learner's module, watched.

Every call is announced to the guard before it starts, gets copies of its arguments, and must leave
them unchanged and return the type that the reference declares.
"""

import inspect
import reprlib
import typing
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from types import ModuleType, NoneType
from typing import Any

from bpekata.grading.calls import Call, Step, parameters
from bpekata.grading.guard import Guard
from bpekata.grading.shapes import Misshapen, conformer, describe
from bpekata.grading.verdict import Failed, Failure

_hints = cache(typing.get_type_hints)
_RECENT = 4  # how many of an object's latest queries stay in its story


class Spy:
    """Stands for a module. `strict=False` overlooks a changed argument, to see other faults."""

    def __init__(
        self, module: ModuleType, reference: ModuleType, guard: Guard, strict: bool = True
    ) -> None:
        self.reference = reference
        self.calls: deque[Call] = deque(maxlen=8)
        self._module = module
        self._guard = guard
        self._strict = strict

    def __getattr__(self, name: str) -> Any:
        model = getattr(self.reference, name)
        if not callable(model):
            return model  # a constant that the stub gives
        return partial(self._call_function, name, model)

    @contextmanager
    def unwatched(self, doing: str, seconds: float = 0) -> Iterator[Any]:
        """Give the bare module, for timing and for threads. The block counts as one call."""
        self.calls.clear()
        with self._guard.watching(doing, seconds):
            yield self._module

    def _call_function(self, name: str, model: Any, /, *args: object, **kwargs: object) -> Any:
        hint = model if inspect.isclass(model) else _hints(model)["return"]
        has_methods = inspect.isclass(hint) and hint.__module__ == self.reference.__name__
        has_methods = has_methods and not issubclass(hint, tuple)
        call = Call([Step(name, _positional(model, args, kwargs), "t" if has_methods else "")])
        result = self._perform(call, self._module, hint)
        return _Instance(self, result, hint, call) if has_methods else result

    def _perform(self, call: Call, owner: object, hint: object) -> Any:
        """Run the last step of `call` on `owner`."""
        __tracebackhide__ = True
        name, args, _ = call[-1]
        copies = [arg.copy() if type(arg) in (list, dict, set) else arg for arg in args or ()]
        self.calls.append(call)
        with self._guard.watching(str(call)):
            result = member(owner, name)
            if args is not None:
                result = result(*copies)
        for before, after in zip(args or (), copies, strict=True):
            if self._strict and after is not before and after != before:
                raise Failed(_changed(before, after))
        if typing.get_origin(hint) is Iterator:
            return self._watched(conform(result, hint, name), call)
        return None if hint is NoneType else conform(result, hint, name)

    def _watched(self, items: Iterator[object], call: Call) -> Iterator[object]:
        """A generator's code runs only as its items are taken, so that is watched too."""
        while True:
            with self._guard.watching(str(call)):
                try:
                    item = next(items)
                except StopIteration:
                    return
                except Misshapen as error:
                    message = f"`{call[-1].name}` yielded {reprlib.repr(*error.args)}."
                    raise Failed(Failure("bad-return", message)) from None
            yield item


class _Instance:
    """Stands for an object that the answer made, and remembers how it came to its state."""

    def __init__(self, spy: Spy, instance: object, model: type, making: Call) -> None:
        self._spy = spy
        self._instance = instance
        self._model = model
        self._story = [(making[0], True)]  # each step, and whether it is there to change the state

    def __getattr__(self, name: str) -> Any:
        if method := getattr(self._model, name, None):
            return lambda *args, **kwargs: self._take(
                Step(name, _positional(method, args, kwargs), "t"), _hints(method)["return"]
            )
        return self._take(Step(name, None, "t"), _hints(self._model)[name])

    def _take(self, step: Step, hint: object) -> Any:
        older, recent = self._story[:-_RECENT], self._story[-_RECENT:]
        self._story = [*(each for each in older if each[1]), *recent, (step, hint is NoneType)]
        call = Call([step for step, _ in self._story])
        return self._spy._perform(call, self._instance, hint)


def member(owner: object, name: str) -> Any:
    """Return a function, class or attribute of the answer, or say that it is missing."""
    try:
        return getattr(owner, name)
    except AttributeError as error:
        if error.name != name:
            raise
    place = "the file" if isinstance(owner, ModuleType) else f"your {type(owner).__name__}"
    advice = "Was it renamed or deleted? The tests use the names in the stub."
    raise Failed(Failure("missing", f"{place} has no `{name}`.", advice=advice))


def conform(result: object, hint: object, name: str) -> Any:
    """Return the plain form of what `name` gave, or say how it differs from the type `hint`."""
    try:
        return conformer(hint)(result)
    except Misshapen as error:
        [part] = error.args
    got = "None" if result is None else f"a value of type {type(result).__name__}"
    if inspect.isgenerator(result):
        got = "a generator"
    elif part is result and type(result) is tuple:
        got = reprlib.repr(result)
    elif part is not result:
        got = f"a {type(result).__name__} that holds {reprlib.repr(part)}"
    advice = "Does every path end in a `return`?" if result is None else ""
    if isinstance(result, Exception):
        advice = "An error has to be raised, not returned."
    message = f"`{name}` gave {got}, where {describe(hint)} is expected."
    actual = got if inspect.isgenerator(result) else reprlib.repr(result)
    raise Failed(Failure("bad-return", message, actual=actual, advice=advice))


def _positional(
    model: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> tuple[object, ...]:
    """Turn keywords into positions, so that an answer may name its parameters as it likes."""
    if not kwargs:
        return args
    rest = list(parameters(model).items())[len(args) :]
    last = max(i for i, (name, _) in enumerate(rest) if name in kwargs)
    return (*args, *(kwargs.get(name, default) for name, default in rest[: last + 1]))


def _changed(before: object, after: object) -> Failure:
    return Failure(
        "wrong-answer",
        "the call changed its argument.",
        expected=f"the argument is still {before!r}",
        actual=f"the argument is now {after!r}",
    ).named("mutates-input")
