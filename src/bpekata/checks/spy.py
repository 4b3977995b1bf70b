"""The `kata` fixture: the learner's module, with every call guarded, checked and recorded.

A call gets copies of its arguments, must leave them unchanged, and must return the type that the
reference declares.
"""

import inspect
import typing
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, NamedTuple

from bpekata.checks.naming import named
from bpekata.checks.shapes import as_plain
from bpekata.runner.answer import Answer
from bpekata.runner.calls import CONTAINERS, Call, Step, Variable, copy_of, evaluate, invoke
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.guard import Guard

_RECENT_QUERIES = 4  # how many of an object's latest queries are reported with a call on it


class Timing(NamedTuple):
    """What a speed test that passed has measured, at the largest size that it ran."""

    about: str
    size: int
    seconds: float
    reference_seconds: float
    growth: float | None  # how many times longer twice the size takes; None if too quick to tell
    reference_growth: float | None


class Spy:
    """Use it like the module. With `strict=False` it overlooks a changed argument."""

    def __init__(
        self, module: Any, reference: ModuleType, guard: Guard, strict: bool = True
    ) -> None:
        self.reference = reference
        self.recent: deque[Call] = deque(maxlen=8)
        self.history: list[Step] = []  # every step so far, for a failure that needs earlier calls
        self.timings: list[Timing] = []
        self.announce: Callable[[str], None] = lambda line: None  # shows progress
        self._module = module
        self._guard = guard
        self._strict = strict
        self._classes: dict[type, type] = {}  # the reference's class for each of the answer's

    @classmethod
    def on(cls, answer: Answer, strict: bool = True, guard: Guard | None = None) -> "Spy":
        """Import the answer from scratch, and spy on it."""
        spy = cls(answer.load(), answer.snapshot.reference(), guard or answer.guard, strict)
        spy.announce = answer.announce
        return spy

    def __getattr__(self, name: str) -> Any:
        declared = getattr(self.reference, name)
        # A named tuple becomes a step, so the answer's own class builds it when it is passed.
        if hasattr(declared, "_fields"):
            return lambda *args: Step(name, args)
        return partial(self._call_function, name) if callable(declared) else declared

    def run(self, call: Call) -> Any:
        """Run a whole call, and return its result as plain data."""
        self.recent.append(call)
        self.history += call
        with self._guard.watching(call):
            return call.run(self._module, self._invoke)

    def run_step(self, variables: dict[str, object], step: Step) -> Any:
        """Run one step of a longer call, whose variables the caller keeps."""
        with self._guard.watching(Call([step])):
            variables[step.target] = evaluate(step, self._module, variables, self._invoke)
        return variables[step.target]

    @contextmanager
    def unchecked(self, description: str, seconds: float = 0) -> Iterator[Any]:
        """Give the bare module, for timing and for threads. The block is guarded as one call."""
        self.recent.clear()
        with self._guard.watching(description, seconds):
            yield self._module

    def perform(self, earlier: list[Step], step: Step, owner: object, args: Any) -> Any:
        """Make one step for a test. `earlier` are the steps that a replay needs before it."""
        __tracebackhide__ = True
        hint = self._declared_type(owner, step.name)
        is_lazy = typing.get_origin(hint) is Iterator
        recorded = _collecting(step, hint) if is_lazy else step
        self.recent.append(call := Call([*earlier, recorded]))
        self.history.append(recorded)
        with self._guard.watching(call):
            # Other objects are passed as they are, because the test may want to look at them after.
            live = [self._evaluate(a) if type(a) in (*CONTAINERS, Step) else a for a in args]
            result = self._invoke(step, owner, live)
        return self._guard_each_item(result, call) if is_lazy else result

    def _call_function(self, name: str, /, *args: object, **kwargs: object) -> Any:
        args = positional(getattr(self.reference, name), args, kwargs)
        # The files that the test has written are a part of the call.
        files = [arg for arg in args if isinstance(arg, Path) and arg.is_file()]
        earlier = [Step("write_bytes", (file.read_bytes(),), file) for file in files]
        self.history += earlier
        hint = self._declared_type(self._module, name)
        target = f"t{len(self.history)}" if self._has_methods(hint) else ""
        step = Step(name, tuple(map(copy_of, args)), target=target)
        result = self.perform(earlier, step, self._module, args)
        return _SpiedObject(self, result, hint, [*earlier, step]) if target else result

    def _evaluate(self, argument: object) -> Any:
        return evaluate(argument, self._module, {}, self._invoke)

    def _invoke(self, step: Step, owner: object, args: list[Any]) -> Any:
        __tracebackhide__ = True
        if (hint := self._declared_type(owner, step.name)) is None:
            return invoke(step, owner, args)  # It is not the answer's code, as in `ids.clear()`.
        originals = [(arg.copy(), arg) for arg in args if type(arg) in CONTAINERS]
        result = member(owner, step.name)
        if step.args is not None:
            result = result(*args)
        for before, after in originals if self._strict else ():
            if after != before:
                raise Failed(_changed_argument(before, after))
        if hint is NoneType:
            return None
        if self._has_methods(hint):
            self._classes[type(result)] = hint
        if owner is self._module and hint is getattr(self.reference, step.name):
            return result  # A class has made an instance.
        plain = as_plain(result, hint, step.name)
        if typing.get_origin(hint) is Iterator:
            return (as_plain(item, typing.get_args(hint)[0], step.name) for item in plain)
        return result if step.target else plain  # Later steps may need the very same object.

    def _declared_type(self, owner: object, name: str) -> Any:
        """Return the result type that the reference declares for `name`, or None if it has none."""
        model = self.reference if owner is self._module else self._classes.get(type(owner))
        return model and declared_type(model, name)

    def _has_methods(self, hint: Any) -> bool:
        is_ours = type(hint) is type and hint.__module__ == self.reference.__name__
        return is_ours and not issubclass(hint, tuple)

    def _guard_each_item(self, items: Iterator[object], call: Call) -> Iterator[object]:
        """A generator's code runs only as its items are taken, so each `next` is guarded."""
        while True:
            with self._guard.watching(call):
                taken = next(([item] for item in items), [])
            if not taken:
                return
            yield taken[0]


class _SpiedObject:
    """Stands for an object that the answer made, and remembers the steps that led to its state."""

    def __init__(self, spy: Spy, instance: object, model: type, steps: list[Step]) -> None:
        self._spy = spy
        self._instance = instance
        self._model = model
        self._variable = Variable(steps[-1].target)
        self._steps = steps

    def __getattr__(self, name: str) -> Any:
        if method := getattr(self._model, name, None):
            return lambda *args, **kwargs: self._perform(name, positional(method, args, kwargs))
        return self._perform(name, None)

    def _perform(self, name: str, args: tuple[object, ...] | None) -> Any:
        older, recent = self._steps[:-_RECENT_QUERIES], self._steps[-_RECENT_QUERIES:]
        earlier = [*(step for step in older if not self._is_query(step)), *recent]
        step = Step(name, args and tuple(map(copy_of, args)), self._variable)
        self._steps = [*earlier, step]
        try:
            return self._spy.perform(earlier, step, self._instance, args or ())
        except ValueError:
            self._steps[-1] = step._replace(may_raise=True)
            raise

    def _is_query(self, step: Step) -> bool:
        is_own = step.owner is self._variable
        return is_own and declared_type(self._model, step.name) is not NoneType


@cache
def declared_type(model: Any, name: str) -> Any:
    """Return the type of the result of a function or attribute of a reference module or class."""
    if declared := getattr(model, name, None):
        return declared if inspect.isclass(declared) else typing.get_type_hints(declared)["return"]
    return typing.get_type_hints(model).get(name)


@cache
def parameters(function: Callable[..., object]) -> dict[str, object]:
    """Return a function's parameters with their defaults, leaving out `self`."""
    declared = inspect.signature(function).parameters
    return {name: each.default for name, each in declared.items() if name != "self"}


def positional(model: Any, args: tuple[Any, ...], kwargs: dict[str, object]) -> tuple[Any, ...]:
    """Turn keywords into positions, so that an answer may name its parameters as it likes."""
    if not kwargs:
        return args
    rest = list(parameters(model).items())[len(args) :]
    last = max(i for i, (name, _) in enumerate(rest) if name in kwargs)
    return (*args, *(kwargs.get(name, default) for name, default in rest[: last + 1]))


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


def _collecting(step: Step, hint: Any) -> Step:
    """Return the step that runs an iterator to its end. Text is joined, since cuts may differ."""
    return Step("join", (step,), "") if typing.get_args(hint) == (str,) else Step("list", (step,))


def _changed_argument(before: object, after: object) -> Failure:
    expected, actual = f"the argument is still {before!r}", f"the argument is now {after!r}"
    return named(Failure("wrong-answer", "", expected=expected, actual=actual), "mutates-input")
