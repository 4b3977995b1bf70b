"""Edits within one expression: another operator, number, name or function."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import reduce
from itertools import pairwise, permutations
from operator import or_
from typing import Any

from bpekata.diagnosis.locate.code import Code, CodeEdit

_OPERATORS: dict[type, tuple[str, list[str]]] = {
    ast.Lt: ("<", ["<=", ">", ">=", "!="]),
    ast.LtE: ("<=", ["<", ">=", ">", "=="]),
    ast.Gt: (">", [">=", "<", "<=", "!="]),
    ast.GtE: (">=", [">", "<=", "<", "=="]),
    ast.Eq: ("==", ["!=", ">=", "<=", "<", ">"]),
    ast.NotEq: ("!=", ["==", "<", ">"]),
    ast.Is: ("is", ["==", "is not"]),
    ast.IsNot: ("is not", ["!=", "is"]),
    ast.In: ("in", ["not in", "=="]),
    ast.NotIn: ("not in", ["in"]),
    ast.Add: ("+", ["-"]),
    ast.Sub: ("-", ["+"]),
    ast.Mult: ("*", ["+"]),
    ast.BitOr: ("|", ["&"]),
    ast.BitAnd: ("&", ["|", "-"]),
    ast.And: ("and", ["or"]),
    ast.Or: ("or", ["and"]),
}
# Functions and methods that are easily used in place of one another.
_LOOKALIKES = [
    ["min", "max"],
    ["any", "all"],
    ["sorted", "list", "set", "reversed", "tuple"],
    ["append", "extend", "add", "update"],
    ["remove", "discard"],
    ["pop", "get", "popleft", "setdefault"],
    ["nsmallest", "nlargest"],
    ["keys", "values"],
    ["find", "rfind"],
    ["startswith", "endswith"],
    ["strip", "lstrip", "rstrip"],
    ["split", "splitlines"],
    ["match", "search", "fullmatch"],
    ["argmin", "argmax"],
    ["int8", "int16", "int32", "int64", "uint16", "uint32"],
]
_COMPOUND = (ast.Call, ast.List, ast.Tuple, ast.BinOp, ast.Compare)
_SIZE = re.compile(r"len\([\w.]+\)|\d\d+")
_TEXTS = ["", " ", "replace", "utf-8", "w", "wb", "#version", "i", "q"]
_KEYWORDS = {
    "sorted": ["reverse=True", "key=len", "key=len, reverse=True"],
    "sort": ["reverse=True"],
    "min": ["default=None"],
    "max": ["default=None", "default=0", "key=len"],
    "encode": ['"latin-1"'],
    "decode": ['errors="replace"', "final=True", '"latin-1"'],
    "str": ['errors="replace"'],
    "open": ['encoding="utf-8"'],
    "read_text": ['encoding="utf-8"'],
    "write_text": ['encoding="utf-8"'],
    "read": ["65536"],
}


def slips(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield the repairs for the commonest slips in one node."""
    yield from _operators(code, node)
    yield from (code.replace(node, text) for text in _replacements(code, node))
    if isinstance(node, ast.Break):
        yield code.delete(node)
    if isinstance(node, ast.Call):
        yield from (code.replace(node, text) for text in _calls(code, node))
    yield from (code.replace(node, form.format(code.text(node))) for form in _by_place(code, node))
    if _is_condition(code, node):
        yield from (code.replace(node, text) for text in _conditions(code, node))
    # The same slip is often made in every operand, or in both halves of a pair.
    parts = node.values if isinstance(node, ast.BoolOp) else getattr(node, "elts", [])
    if isinstance(node, ast.Compare):
        parts = [node.left, *node.comparators]
    if len(parts) > 1 and len({type(part) for part in parts}) == 1:
        each_part = [list(slips(code, part)) for part in parts]
        yield from (reduce(or_, edits) for edits in zip(*each_part, strict=False))


def similar_names(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a variable, an item or a small number replaced by each variable of the same type."""
    if _is_replaceable(code, node):
        is_number = isinstance(node, ast.Constant) and node.value is not None
        names = (
            code.names_of_type(int, node) if is_number else code.names_like(code.text(node), node)
        )
        if isinstance(code.parents[node], ast.Call) and code.types[code.text(node)] & {str, list}:
            # A text may have been passed in place of its tokens.
            names += code.names_of_type(str | list, node)
        names += ["None"] if node is getattr(code.parents[node], "value", None) else []
        yield from (code.replace(node, name) for name in names)


def similar_expressions(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield an expression replaced by the most similar ones that the file has elsewhere."""
    if isinstance(node, _COMPOUND) and not isinstance(getattr(node, "ctx", None), ast.Store):
        at_hand, text = set(code.names_in_scope(node)), code.text(node)
        texts = {
            other
            for each, other, names in code.expressions
            if isinstance(each, _COMPOUND) and at_hand.issuperset(names)
        }
        for other in get_close_matches(text, texts - {text}, n=6, cutoff=0.2):
            yield code.replace(node, other)
        if text.startswith("len("):  # Any other size may have been meant.
            sizes = (other for _, other, _ in code.expressions if _SIZE.fullmatch(other))
            yield from (code.replace(node, size) for size in dict.fromkeys(sizes))


def other_values(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield the same nodes replaced by any variable, or by what another `+=` adds."""
    if _is_replaceable(code, node):
        texts = list(code.names_in_scope(node))
        if isinstance(code.parents[node], ast.AugAssign):
            texts = [
                code.text(n.value) for n in code.parents if isinstance(n, ast.AugAssign)
            ] + texts
        yield from (code.replace(node, text) for text in texts if text != code.text(node))


def _is_replaceable(code: Code, node: Any) -> bool:
    match node:
        case _ if getattr(code.parents[node], "func", None) is node:
            return False
        case ast.Name(id=name):
            return name != "self"
        case ast.Subscript() | ast.Attribute(value=ast.Name(id="self")):
            return True
    return isinstance(node, ast.Constant) and node.value in (0, 1, None)


def wrappings(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield the node with something that may have been forgotten put around it."""
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
        return
    parent, text = code.parents[node], code.text(node)
    if isinstance(node, ast.Constant | ast.Compare | ast.Slice | ast.Lambda):
        return
    if getattr(parent, "func", None) is node or isinstance(parent, ast.Expr | ast.Attribute):
        return
    types, forms = code.types[text], []
    if not types or int in types or isinstance(node, ast.BinOp):
        forms += ["{} + 1", "{} - 1", "-{}", "[{}]", "{} - 256", "256 + {}"]
    if dict in types:
        forms.append("sorted({0}, key={0}.get)")
    if types != {int}:
        forms += ["sorted({})", "list({})", "dict({})", "set({})", "tuple({})", "len({})"]
        forms += ["{}[::-1]", "{}[1:]", "{}[:-1]"]
    forms += [f"{name}({{}})" for name in code.functions_of_one_argument if types != {int}]
    forms += [f"{module}.escape({{}})" for module in ("re", "regex") if module in code.imports]
    yield from (code.replace(node, form.format(text)) for form in forms)


def _operators(code: Code, node: Any) -> Iterator[CodeEdit]:
    match node:
        case ast.Compare():
            places = list(zip(pairwise([node.left, *node.comparators]), node.ops, strict=True))
        case ast.BoolOp():
            places = [(operands, node.op) for operands in pairwise(node.values)]  # type: ignore[misc]
        case ast.BinOp():
            places = [((node.left, node.right), node.op)]  # type: ignore[list-item]
        case ast.AugAssign():
            places = [((node.target, node.value), node.op)]  # type: ignore[list-item]
        case ast.Assign(targets=[target]):
            yield from (code.replace_between(target, node.value, "=", new) for new in ("+=", "-="))
            return
        case _:
            return
    for (left, right), operator in places:
        old, others = _OPERATORS.get(type(operator), ("", []))
        for new in [*others, ""] if isinstance(node, ast.AugAssign) else others:
            yield code.replace_between(left, right, old, new)


def _by_place(code: Code, node: Any) -> list[str]:
    """Return what is most often forgotten around a value, given the place where it stands."""
    if not isinstance(node, ast.expr):
        return []
    parent, types = code.parents[node], code.types[code.text(node)]
    if node is getattr(parent, "iter", None):
        return ["sorted({})", "reversed({})", "list({})"]
    if isinstance(parent, ast.AugAssign) and node is parent.value:
        return ["[{}]"]
    if isinstance(parent, ast.Assign) and node is parent.value:
        return [f"{kind.__name__}({{}})" for kind in (list, dict) if kind in types]
    return ["-{}"] if isinstance(parent, ast.Tuple) and int in types else []  # as in a heap's entry


def _replacements(code: Code, node: Any) -> Iterator[str]:
    text = code.text
    match node:
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value=1) if _is_a_count_update(code.parents[node]):
            pass  # Counting in twos can make a few calls right, and is never the repair.
        case ast.Constant(value=int(value)):
            yield from map(str, [10**9] * (value > 2) + [value + 1, value - 1, 0, 2 * value])
        case ast.Constant(value=str(value)) if not isinstance(code.parents[node], ast.Expr):
            yield from (f'"{other}"' for other in _TEXTS if other != value)
        case ast.Name(id=name) if name.endswith(("Error", "Exception")):
            yield from ("ValueError", "LookupError")
        case ast.Name(id=name):
            yield from _lookalikes(name)
        case ast.Attribute(value=owner, attr=name):
            is_field = name in code.fields and text(owner) != "self"
            others = (
                [each for each in code.fields if each != name] if is_field else _lookalikes(name)
            )
            yield from (f"{text(owner)}.{other}" for other in others)
        case ast.UnaryOp(operand=operand):
            yield text(operand)
        case ast.BinOp(left=left, right=right):
            yield from (text(left), text(right), ast.unparse(ast.BinOp(right, node.op, left)))
            yield f"({text(left)}, {text(right)})"
        case ast.BoolOp(values=values):
            for dropped in values:
                yield ast.unparse(ast.BoolOp(node.op, [v for v in values if v is not dropped]))
        case ast.IfExp(body=body, orelse=orelse):
            yield from (text(body), text(orelse))
        case ast.Subscript(value=value, slice=index, ctx=ast.Load()):
            yield from (text(value), f"{text(value)}.get({text(index)})")
            for table in code.names_of_type(dict, node) if text(index) in ("0", "-1") else ():
                yield from (f"{best}({text(value)}, key={table}.get)" for best in ("min", "max"))
        case ast.Tuple(elts=items) | ast.List(elts=items) if len(items) > 1:
            for i in range(len(items) - 1):
                swapped = [*items[:i], items[i + 1], items[i], *items[i + 2 :]]
                yield ast.unparse(type(node)(swapped, node.ctx))
            for name in code.functions_of_one_argument if isinstance(node.ctx, ast.Load) else ():
                yield f"({', '.join(f'{name}({text(item)})' for item in items)})"
        case ast.SetComp():
            yield f"[{text(node)[1:-1]}]"
        case ast.Compare(left=ast.BinOp() as left, ops=[ast.Eq()], comparators=[right]):
            # Joined tokens may be equal where the pairs are not.
            if isinstance(right, ast.BinOp):
                yield " == ".join(f"({text(s.left)}, {text(s.right)})" for s in (left, right))
            yield from (
                f"({text(left.left)}, {text(left.right)}) == {name}"
                for name in code.names_of_type(tuple, node)
            )
        case ast.Compare(left=left, ops=[ast.Lt() | ast.GtE() as operator]):
            # The lower end of a range is often left unchecked.
            is_within = isinstance(operator, ast.Lt)
            yield f"0 <= {text(node)}" if is_within else f"{text(left)} < 0 or {text(node)}"
        case ast.Break():
            yield "continue"
        case ast.Continue() | ast.Pass() | ast.Return():
            yield from ("break", "continue", "raise ValueError")


def _is_a_count_update(node: ast.AST) -> bool:
    return isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Subscript)


def _calls(code: Code, call: ast.Call) -> Iterator[str]:
    function = code.text(call.func)
    name, args = function.rpartition(".")[2], [*map(code.text, [*call.args, *call.keywords])]

    def with_args(new: list[str], function: str = function) -> str:
        return f"{function}({', '.join(new)})"

    is_used = not isinstance(code.parents[call], ast.Expr)  # Else what is left would do nothing.
    yield from args[:1] if is_used else []
    if len(args) == 1 and isinstance(total := call.args[0] if call.args else None, ast.BinOp):
        yield ast.unparse(ast.BinOp(ast.Call(call.func, [total.left], []), total.op, total.right))
    if isinstance(call.func, ast.Attribute) and is_used:
        owner = code.text(call.func.value)
        yield from (owner, f"{owner}[{''.join(args[:1])}]")
    for i in range(len(args)):
        yield with_args([*args[:i], *args[i + 1 :]])
        yield with_args([*args[:i], *args[i + 1 : i + 2], args[i], *args[i + 2 :]])
    yield from (with_args([*args, keyword]) for keyword in _KEYWORDS.get(name, []))
    # The choice of the most frequent pair is the line that is most often wrong as a whole.
    by_item = "key=lambda item: (-item[1], item[0])"
    if name in ("min", "max", "sorted") and args:
        chooser = "sorted" if name == "sorted" else "min"
        rest = [arg for arg in args if arg.startswith("default")]
        yield with_args([args[0], by_item, *rest], chooser)
        tables = code.names_of_type(dict | list, call)
        orders = ["pair", *(f"({table}[pair[0]], {table}[pair[1]])" for table in tables)]
        keys = [
            f"(-{n}[pair], {order})" for n in code.names_of_type(dict, call) for order in orders
        ]
        for table in code.names_of_type(dict, call):
            yield from (with_args([args[0], f"key={table}.get", *rest], f) for f in ("min", "max"))
        for key in [*keys, *orders]:
            yield with_args([args[0], f"key=lambda pair: {key}", *rest], chooser)
    elif name == "most_common":
        yield f"sorted({function.rpartition('.')[0]}.items(), {by_item})"


def _conditions(code: Code, node: Any) -> Iterator[str]:
    text = code.text(node)
    yield f"not ({text})"
    if isinstance(node, ast.Compare):
        yield from _tie_breaks(code, node)
        yield from (form for name in code.names_in(node) for form in (name, f"not {name}"))
    elif isinstance(node, ast.UnaryOp):
        yield f"{code.text(node.operand)} is None"
    elif not isinstance(node, ast.BoolOp):
        yield f"{text} is not None"
    for item in (each for each in ast.walk(node) if isinstance(each, ast.Subscript)):
        whole, index = code.text(item.value), code.text(item.slice)
        checks = [f"{index} < len({whole})", f"{index} >= 0", f"{index} in {whole}", whole]
        yield from (f"{check} and {text}" for check in checks)


def _tie_breaks(code: Code, test: ast.Compare) -> Iterator[str]:
    """For `if count > most: best = pair`, yield the test that gives a tie to the smaller pair."""
    if not isinstance(test.ops[0], ast.Gt | ast.GtE):
        return
    count, most = code.text(test.left), code.text(test.comparators[0])
    for best, pair in permutations(code.names_of_type(tuple, test), 2):
        yield f"({count} > {most} or ({count} == {most} and {pair} < {best}))"


def _lookalikes(name: str) -> list[str]:
    return [other for group in _LOOKALIKES if name in group for other in group if other != name]


def _is_condition(code: Code, node: ast.AST) -> bool:
    parent = code.parents[node]
    is_operand = isinstance(parent, ast.BoolOp) and node in parent.values
    return is_operand or node is getattr(parent, "test", None) or node in getattr(parent, "ifs", [])
