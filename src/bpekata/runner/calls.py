"""A call to an answer, as a value that can be shown, shrunk, and replayed on any module."""

import copy
import re
from collections.abc import Callable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bpekata.text import clip

BUILT_INS: dict[str, Callable[..., object]] = {"list": list, "next": next}
CONTAINERS = (list, dict, set)
LONG = 100  # An argument with this many items is shown in short.
_SHOWN = 60  # characters of such an argument


@dataclass(frozen=True)
class Variable:
    """Stands for the result that an earlier step assigned to this name."""

    name: str

    def __repr__(self) -> str:
        return self.name


class Step(NamedTuple):
    """One statement: `target = owner.name(*args)`.

    The owner and the arguments are plain values, variables or nested steps. Without an owner, the
    name belongs to the module. With `args=None` the step reads an attribute. Without a name, its
    result is its one argument.
    """

    name: str
    args: tuple[Any, ...] | None = ()
    owner: Any = None
    target: str = ""
    may_raise: bool = False  # If it raises ValueError, the steps after it still run.

    def __repr__(self) -> str:
        return _source(self, {}, _expression)


# Makes one step, given its evaluated owner and arguments.
Invoke = Callable[[Step, Any, list[Any]], Any]


def invoke(step: Step, owner: Any, args: list[Any]) -> Any:
    """Run one step directly, with no guard and no checks."""
    if not step.name:
        return args[0]
    member = BUILT_INS.get(step.name) or getattr(owner, step.name)
    return member if step.args is None else member(*args)


class Call(tuple[Step, ...]):
    """Steps that run in order. The last one gives the result.

    >>> print(Call([Step("Tokenizer", target="t"), Step("encode", ("ab",), Variable("t"))]))
    t = Tokenizer(); t.encode('ab')
    """

    @classmethod
    def of(cls, name: str, *args: object) -> "Call":
        """Return the call of one function."""
        return cls([Step(name, args)])

    @property
    def args(self) -> list[Any]:
        """The arguments of all the steps."""
        return [arg for step in self for arg in step.args or ()]

    @property
    def all_steps(self) -> list[Step]:
        """The steps, and those that are their arguments."""
        return [*self, *(arg for arg in self.args if type(arg) is Step)]

    @property
    def size(self) -> int:
        """The length of the longest argument."""
        args = (arg for step in self.all_steps for arg in step.args or ())
        return max((len(arg) for arg in args if isinstance(arg, Sized)), default=0)

    def last_alone(self) -> "Call":
        """Return the last step, preceded only by its object's creation and latest `train`."""
        last = self[-1]
        if type(last.owner) is not Variable:
            return Call([last])
        made = [step for step in self if step.target == last.owner.name][-1:]
        trained = [step for step in self[:-1] if step.owner == last.owner and step.name == "train"]
        return Call([*made, *trained[-1:], last])

    def run(self, module: object, invoke: Invoke = invoke) -> Any:
        """Run the steps on `module`, and return the last one's result."""
        variables: dict[str, object] = {}
        result = None
        for step in self:
            if step.may_raise:
                with suppress(ValueError):
                    evaluate(step, module, variables, invoke)
            else:
                result = variables[step.target] = evaluate(step, module, variables, invoke)
        return result

    def __str__(self) -> str:
        """Return Python code that makes this call when it runs in the answer's module."""
        return self._code(_expression)

    def in_short(self) -> str:
        """Return the code, with each long argument that has no short expression cut and measured.

        >>> Call.of("decode", list(range(500))).in_short()
        'decode([0, 1, 2, 3, 4, 5, 6, 7, 8, 9,…494, 495, 496, 497, 498, 499] <500 items>)'
        """
        return self._code(_abridged)

    def _code(self, show: Callable[[Any], str]) -> str:
        # Objects are numbered t1, t2, … internally, and are renamed t, u, … for the reader.
        numbered = dict.fromkeys(s.target for s in self if re.fullmatch(r"t\d+", s.target))
        names = dict(zip(numbered, "tuvw", strict=False))
        statements = list(dict.fromkeys(line for step in self for line in _imports(step)))
        for step in self:
            code = _source(step, names, show)
            if step.may_raise:
                code = f"with suppress(ValueError): {code}"
            elif step.target:
                code = f"{names.get(step.target, step.target)} = {code}"
            statements.append(code)
        return ("\n" if any(step.may_raise for step in self) else "; ").join(statements)


def evaluate(item: Any, module: object, variables: dict[str, object], invoke: Invoke) -> Any:
    """Return the value of a step, a variable or an argument. An argument is copied."""
    if type(item) is Step:
        owner = module if item.owner is None else evaluate(item.owner, module, variables, invoke)
        args = [evaluate(arg, module, variables, invoke) for arg in item.args or ()]
        return invoke(item, owner, args)
    return variables[item.name] if type(item) is Variable else copy_of(item)


def copy_of(value: Any) -> Any:
    """Return a copy that a function may change or use up without harm to the original."""
    return value if isinstance(value, str | int | bytes | tuple) else copy.copy(value)


def _source(item: object, names: dict[str, str], show: Callable[[Any], str]) -> str:
    match item:
        case Step(name="", args=[value]):
            return _source(value, names, show)
        case Step(name=name, args=args, owner=owner):
            prefix = "" if owner is None else f"{_source(owner, names, show)}."
            shown = ", ".join(_source(arg, names, show) for arg in args or ())
            return prefix + name + ("" if args is None else f"({shown})")
        case Variable(name=name):
            return names.get(name, name)
        case Path():
            return f"Path({str(item)!r})"
    return show(item)


def _expression(value: Any) -> str:
    """Return code for a value. A long one that repeats itself is written as a product.

    >>> _expression("ab" * 100 + "a")
    "'ab' * 100 + 'a'"
    """
    if type(value) in (str, bytes, list, tuple) and len(value) >= LONG:
        for length in range(1, 9):
            unit, (times, rest) = value[:length], divmod(len(value), length)
            if value[length:] == value[:-length]:
                return f"{unit!r} * {times}" + (f" + {value[:rest]!r}" if rest else "")
    return repr(value)


def _abridged(value: Any) -> str:
    code = _expression(value)
    if len(code) <= 2 * _SHOWN or not isinstance(value, Sized):
        return code
    unit = "characters" if isinstance(value, str) else "items"
    return f"{clip(code, _SHOWN)} <{len(value):,} {unit}>"


def _imports(item: object) -> Iterator[str]:
    """Yield the imports that the source code of `item` needs."""
    kind = type(item)
    if isinstance(item, Step):
        if item.may_raise:
            yield "from contextlib import suppress"
        for part in (item.owner, *(item.args or ())):
            yield from _imports(part)
    elif isinstance(item, Path):
        yield "from pathlib import Path"
    elif kind.__module__ != "builtins" and repr(item).startswith(f"{kind.__name__}("):
        yield f"from {kind.__module__} import {kind.__name__}"
