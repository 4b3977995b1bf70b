"""What an interviewer would say of a candidate's code. Each remark rests on a run, or on a line."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from bpekata.course.mistakes import mistakes
from bpekata.text import clip

_MOST = 3
_LONG_FUNCTION = 45  # lines
_ABOUT_STATE = ("retrain-keeps-state", "instances-share-state", "mutates-input")
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp)
_QUADRATIC = "Done once for each item, that can take quadratic time."


def remarks(code: bytes, handout: str, found_mistakes: Sequence[str]) -> list[str]:
    """Return at most three remarks, in Markdown. Tests, and the handout's own lines, get none."""
    shown_by_runs = (mistakes()[name] for name in found_mistakes if name in _ABOUT_STATE)
    said = [f"When I ran it, I found that {each.headline}. {each.rule}" for each in shown_by_runs]
    by_remark: dict[str, str] = {}  # Each remark is made once.
    for function in _functions(code):
        for node, remark in _in_function(function):
            if code.splitlines()[node.lineno - 1] not in handout.encode().splitlines():
                text = clip(ast.unparse(node).splitlines()[0].replace("`", "'"), 70)
                place = f"In `{function.name}`, line {node.lineno}: `{text}`"
                by_remark.setdefault(remark, f"{place} {remark}")
    quadratic_first = sorted(by_remark, key=lambda remark: _QUADRATIC not in remark)
    return [*said, *(by_remark[remark] for remark in quadratic_first)][:_MOST]


def _functions(code: bytes) -> list[ast.FunctionDef]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return []
    members = (each for node in tree.body if isinstance(node, ast.ClassDef) for each in node.body)
    functions = (node for node in [*tree.body, *members] if isinstance(node, ast.FunctionDef))
    return [function for function in functions if not function.name.startswith("test")]


def _in_function(function: ast.FunctionDef) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    for node in _repeated(function):
        if cost := _cost(node):
            yield node, f"{cost}, inside a loop. {_QUADRATIC}"
    for default in function.args.defaults:
        if isinstance(default, ast.List | ast.Dict | ast.Set):
            yield function, "has a default that is made once, so all calls share it."
    for each in ast.walk(function):
        match each:
            case ast.Global():
                yield each, "keeps state in the module, where every caller shares it."
            case ast.Try(handlers=handlers) if any(one.type is None for one in handlers):
                yield each, "ends in a bare `except`, which hides your own bugs too."
            case ast.Call(func=ast.Name(id="print")) if function.name != "main":
                yield each, "prints from inside the function. Take it out before you hand in."
    if (length := (function.end_lineno or 0) - function.lineno + 1) > _LONG_FUNCTION:
        yield function, f"runs to {length} lines. Named helpers would be easier to test."


def _repeated(function: ast.FunctionDef) -> Iterator[ast.stmt | ast.expr]:
    """Yield all that is inside a loop, but not what a loop goes over, which is worked out once."""
    for loop in (node for node in ast.walk(function) if isinstance(node, _LOOPS)):
        if isinstance(loop, ast.For | ast.While):
            parts: Sequence[ast.AST] = loop.body
        else:
            parts = [loop.key, loop.value] if isinstance(loop, ast.DictComp) else [loop.elt]
        nodes = (node for part in parts for node in ast.walk(part))
        yield from (node for node in nodes if isinstance(node, ast.stmt | ast.expr))


def _cost(node: ast.AST) -> str:
    """Return what a step does to a whole sequence, or "" if it is not known to do anything."""
    match node:
        case ast.Call(func=ast.Attribute(attr="index" | "count"), args=[_]):
            return "searches from the start"
        case (
            ast.Call(func=ast.Attribute(attr="pop"), args=[ast.Constant(value=0)])
            | ast.Call(func=ast.Attribute(attr="insert"), args=[_, _])
            | ast.Delete(targets=[ast.Subscript(slice=ast.Slice(upper=ast.expr()))])
            | ast.Assign(
                targets=[ast.Subscript(slice=ast.Slice(upper=ast.BinOp()))], value=ast.List()
            )
        ):
            return "moves every later item"
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            for part in ast.walk(value):
                match part:
                    case ast.Subscript(
                        value=ast.Name(id=source), slice=ast.Slice(lower=ast.expr(), upper=None)
                    ) if source == name:
                        return "copies all the rest"
    return ""
