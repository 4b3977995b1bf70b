"""Read the calls that a candidate writes. Their arguments are literals, and nothing is executed."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple, get_args, get_origin

from bpekata.checks.arguments import byte_alphabet
from bpekata.checks.spy import declared_type, parameters
from bpekata.course.catalogue import find
from bpekata.runner.calls import Call, Step
from bpekata.subjects.script import Round

_MAX_BRACKETS = 20  # closing brackets to try as the end of one call


class Written(NamedTuple):
    start: int
    end: int
    node: ast.Call


def reference(round: Round) -> ModuleType:
    """Import the right answer."""
    return import_module(round.answer_module or find(round.kata).reference_name)


def written_calls(text: str, functions: Collection[str]) -> Iterator[Written]:
    """Yield each call of one of the functions that has arguments."""
    for opening in re.finditer(rf"\b(?:slow_)?(?:{'|'.join(functions)})\((?!\))", text):
        ends = [match.end() for match in re.compile(r"\)").finditer(text, opening.end())]
        for end in ends[:_MAX_BRACKETS]:
            if node := _parsed(text[opening.start() : end]):
                yield Written(opening.start(), end, node)
                break


def _parsed(code: str) -> ast.Call | None:
    with warnings.catch_warnings(), suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        warnings.simplefilter("ignore")
        if isinstance(node := ast.parse(code, mode="eval").body, ast.Call):
            return node
    return None


def function_of(node: ast.Call) -> str:
    return ast.unparse(node.func).removeprefix("slow_")


def example_step(round: Round, example: str) -> Step:
    node = _parsed(example)
    assert node, "an example is a call"
    return step_of(round, node)


def step_of(round: Round, node: ast.Call, like: Sequence[Any] = ()) -> Step:
    """Return a call as a step. An argument that is left out, or only named, is taken from `like`.

    An argument that is not a literal of the right kind raises ValueError.
    """
    names = list(parameters(getattr(reference(round), function_of(node))))
    given = dict(zip(names, node.args, strict=False)) | {
        k.arg or "": k.value for k in node.keywords
    }
    if len(node.args) > len(names) or given.keys() - set(names):
        raise ValueError("the function has no such argument")
    args = dict(zip(names, like, strict=False))
    for name, value in given.items():
        if not (isinstance(value, ast.Name) and name in args and name != names[0]):
            args[name] = _argument(name, value)
    return Step(function_of(node), tuple(args[name] for name in names))


def _argument(name: str, node: ast.expr) -> Any:
    if name == "alphabet":  # However the single bytes are written, only the longer tokens matter.
        constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
        tokens = [fitted("data", each) for each in constants if isinstance(each, str | bytes)]
        return byte_alphabet(*dict.fromkeys(token for token in tokens if len(token) > 1))
    return fitted(name, ast.literal_eval(node))


def fitted(name: str, value: Any) -> Any:
    """Return a value in the form that a parameter takes, since people write them loosely.

    >>> fitted("data", "ab"), fitted("stops", "END"), fitted("vocab", ["a", "b"])
    (b'ab', ['END'], {'a': 0, 'b': 1})
    """
    if name == "data" and isinstance(value, str):
        return value.encode()
    if name in ("pieces", "stops") and isinstance(value, str):
        return [value]
    if name == "vocab" and isinstance(value, list | tuple):
        return {token: token_id for token_id, token in enumerate(value)}
    if not isinstance(value, _KINDS.get(name, (list, tuple))):
        raise ValueError(f"{value!r} is not a value for {name}")
    return value


_KINDS = {"text": str, "data": bytes, "vocab": dict, "unknown_id": int}


def with_text(round: Round, step: Step, text: str) -> Step:
    """Return a step with another first argument. In a stream, a | marks each cut."""
    first = next(iter(parameters(getattr(reference(round), step.name))))
    value = fitted(first, text.split("|") if first == "pieces" else text)
    return step._replace(args=(value, *(step.args or ())[1:]))


def collected(round: Round, step: Step) -> Call:
    """Return the call that gives a step's whole result, even if that is a generator."""
    returns = declared_type(reference(round), step.name)
    if get_origin(returns) is not Iterator:
        return Call([step])
    is_text = get_args(returns) == (str,)
    return Call([Step("join", (step,), "") if is_text else Step("list", (step,))])


def shown(call: Call | Step) -> str:
    """Return a call as the candidate would write it in their file."""
    return str(call).replace("[bytes([i]) for i in range(256)]", "SINGLE_BYTES")
