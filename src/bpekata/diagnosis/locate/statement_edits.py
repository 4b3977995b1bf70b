"""Edits of whole statements: delete one, move it, guard it, or add one that is missing."""

import ast
import re
import textwrap
from collections.abc import Iterator
from functools import reduce
from itertools import permutations, product
from operator import or_
from typing import Any

from bpekata.diagnosis.locate.code import Code, Edit, Function, blocks_of

_LOOPS = (ast.For, ast.While)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete)


def rearrangements(code: Code, node: Any) -> Iterator[Edit]:
    """Yield the statement deleted, in another form, or moved by one place or one level."""
    if not _is_statement(node):
        return
    text = code.statement_text(node)
    if isinstance(node, Function):
        yield from map(code.delete, node.decorator_list)
        return
    yield code.delete(node)
    yield from (code.rewrite(node, form) for form in _other_forms(code, node, text))
    block, parent = _block_of(code, node), code.parents[node]
    index = block.index(node)
    places = [(each, True) for each in block[index + 1 : index + 2]]
    for neighbour in block[max(index - 1, 0) : index]:  # the end of each block just above
        while blocks := blocks_of(neighbour):
            places += [(each[-1], True) for each in blocks]
            neighbour = blocks[-1][-1]
    for neighbour in block[index + 1 : index + 2]:  # the start of each block just below
        places += [(each[0], False) for each in blocks_of(neighbour)]
    if isinstance(parent, ast.stmt) and not isinstance(parent, Function):
        places += [(parent, True), (parent, False)]
    yield from (code.delete(node) | code.insert(text, *place) for place in places)
    if isinstance(node, ast.With | ast.If):  # Its block may have to start sooner, or end later.
        for others, after in [(block[:index], False), (block[index + 1 :], True)]:
            if moved := [*filter(_is_statement, others)]:
                inner = node.body[-1] if after else node.body[0]
                added = code.insert("".join(map(code.statement_text, moved)), inner, after)
                yield reduce(or_, map(code.remove_lines, moved), added)


def missing_checks(code: Code, node: Any) -> Iterator[Edit]:
    """Yield the statement with a check or a reset that answers often lack."""
    if isinstance(node, Function):
        first = next((each for each in node.body if _is_statement(each)), node.body[0])
        yield from (code.insert(text, first, False) for text in _openings(code, node, first))
    elif _is_statement(node) and _functions_around(code, node):
        text, indent = code.statement_text(node), _indent(code)
        body = textwrap.indent(text, indent)
        refusal = f"except LookupError as error:\n{indent}raise ValueError(error) from None"
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            locks = [name for name in code.names_in_scope(node) if "lock" in name.lower()]
            yield from (code.rewrite(node, f"with {lock}:\n{body}") for lock in locks)
        yield code.rewrite(node, f"try:\n{body}{refusal}")
        for name in _names_in(code, node):
            for leave in ("break", "continue", "return None"):
                yield code.insert(f"if not {name}:\n{indent}{leave}", node, False)
            for condition in (name, f"{name} is not None", f"{name} >= 0"):
                yield code.rewrite(node, f"if {condition}:\n{body}")


def missing_tails(code: Code, node: Any) -> Iterator[Edit]:
    """Yield a statement after a loop that passes on whatever the loop has left over."""
    if not isinstance(node, _LOOPS) or not _functions_around(code, node):
        return
    used, indent = _names_in(code, node), _indent(code)
    rests = []  # each with the condition under which it exists
    for name in used:
        rests += [(name, name), (name, f"{name} is not None")]
        rests += [(f'{name}.decode(errors="replace")', name)] * (
            name in code.names_of_type(bytes | bytearray, node)
        )
        rests += [(f'{name}.decode(b"", final=True)', "True")] * (
            f"{name}.decode(" in code.text(node)
        )
    for whole in code.names_of_type(str | bytes | list, node):
        rests.append((f"{whole}[-1]", whole))
        for i in set(used) & set(code.names_of_type(int, node)):
            rests += [(f"{whole}[{i}{colon}]", f"{i} < len({whole})") for colon in (":", "")]
    lists = [name for name in code.names_of_type(list, node) if name in used]
    outputs = [f"{name}.{method}({{}})" for name in lists for method in ("append", "extend")]
    if any(isinstance(each, ast.Yield) for each in ast.walk(node)):
        outputs = ["yield {}"]
    for output, (rest, condition) in product(outputs, sorted(rests)):
        text = output.format(rest)
        yield code.insert(
            text if condition == "True" else f"if {condition}:\n{indent}{text}", node, True
        )


def missing_links(code: Code, node: Any) -> Iterator[Edit]:
    """After `forward[i] = j`, yield the assignment for the other direction, `backward[j] = i`."""
    for target in getattr(node, "targets", []):
        if isinstance(target, ast.Subscript):
            table, key = code.text(target.value), code.text(target.slice)
            for other, value in product(
                code.names_like(table, node), [code.text(node.value), code.text(target)]
            ):
                link = f"{other}[{value}] = {key}"
                yield code.insert(link, node, True)
                for check in (f"0 <= {value} < len({other})", f"{value} is not None"):
                    yield code.insert(f"if {check}:\n{_indent(code)}{link}", node, True)
        elif isinstance(target, ast.Attribute) and code.text(target.value) != "self":
            link, owner = code.text(target), code.text(target.value)
            for back in ("prev", "before", "left"):
                text = f"if {link} is not None:\n{_indent(code)}{link}.{back} = {owner}"
                yield code.insert(text, node, True)


def missing_statements(code: Code, node: Any) -> Iterator[Edit]:
    """Yield a statement added next to this one: a copy of another, or a common update."""
    if not _is_statement(node) or isinstance(node, Function) or not _functions_around(code, node):
        return
    names = code.names_in_scope(node)
    texts = ["break", "continue"]
    texts += [f"{name} += 1" for name in code.names_of_type(int, node)]
    texts += [f"{name}.clear()" for name in code.names_of_type(list | dict | set, node)]
    texts += [f"heapq.heapify({name})" for name in code.names_of_type(list, node)]
    texts += [f"{name} = None" for name in _names_in(code, code.parents[node])]
    if _block_of(code, node)[-1] is node:
        texts += [f"return {name}" for name in names]
    # A call that handles each character may be missing for a merged token.
    tokens = [f'"".join({name})' for name in code.names_of_type(tuple, node)]
    tokens += [f"{a} + {b}" for a, b in permutations(code.names_of_type(str | bytes, node), 2)]
    for other in filter(_is_statement, ast.walk(_functions_around(code, node)[-1])):
        match other:
            case ast.Expr(value=ast.Call(func=function, args=[_])) if _is_in_a_loop(code, node):
                texts += [f"{code.text(function)}({token})" for token in tokens[:8]]
        if isinstance(other, (*_SIMPLE, ast.If)):
            texts.append(code.statement_text(other))
    yield from _beside(code, node, texts)


def mirrored_statements(code: Code, node: Any) -> Iterator[Edit]:
    """Yield a statement added next to this one: a copy of a nearby one with names exchanged.

    Code that handles a left and a right neighbour often has a line for just one of them.
    """
    if not isinstance(node, (*_SIMPLE, ast.If)) or not _is_statement(node):
        return
    texts = []
    block = _block_of(code, node)
    nearby = {name for each in block for name in _names_in(code, each)}
    outer = _block_of(code, code.parents[node]) if isinstance(code.parents[node], ast.If) else block
    for model in (each for top in outer for each in ast.walk(top) if isinstance(each, _SIMPLE)):
        text, used = code.statement_text(model), _names_in(code, model)
        if abs(model.lineno - node.lineno) <= 6:
            texts += [_exchanged(text, a, b) for a in used for b in code.names_like(a, node)]
    texts += [f"{a} = {b}" for a in sorted(nearby) for b in code.names_like(a, node) if b in nearby]
    yield from _beside(code, node, texts)


def _beside(code: Code, node: Any, texts: list[str]) -> Iterator[Edit]:
    for text in dict.fromkeys(texts):
        if not isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Raise):
            yield code.insert(text, node, True)
        if _block_of(code, node)[0] is node:
            yield code.insert(text, node, False)


def _other_forms(code: Code, node: Any, text: str) -> Iterator[str]:
    match node:
        case ast.If(body=body, orelse=orelse):
            yield text.replace("if", "while", 1)
            yield "".join(map(code.statement_text, body))
            yield text.replace("elif", "if", 1) if orelse else text.replace("if", "elif", 1)
            if not orelse:
                yield f"{text}else:\n{_indent(code)}raise ValueError"
        case ast.With(body=body) | ast.Try(body=body):
            yield "".join(map(code.statement_text, body))
        case ast.While():
            yield text.replace("while", "if", 1)
        case ast.For(iter=ast.Call() as bound):
            yield "while True:\n" + text.partition(f"{code.text(bound)}:")[2].partition("\n")[2]
        case ast.Expr(value=ast.Call() as call):
            yield from (f"{name} = {text}" for name in code.names_in_scope(node))
            yield from (f"return {text}", f"yield {text}")
            if isinstance(call.func, ast.Attribute) and call.args:  # as in ids.update(new)
                owner, new = code.text(call.func.value), code.text(call.args[0])
                yield from (f"{owner} = {new}", f"{owner} = {owner} | {new}")
        case ast.Assign(value=value):
            yield f"{text.partition('=')[0]}= {code.text(value)}[0]"


def _openings(code: Code, function: Function, first: ast.stmt) -> Iterator[str]:
    """Yield statements that may be missing from the start of a function."""
    indent = _indent(code)
    for name in (arg.arg for arg in function.args.args if arg.arg != "self"):
        yield from (f"if {name} < {least}:\n{indent}raise ValueError({name})" for least in (1, 256))
        yield from (f"{name} = {kind}({name})" for kind in ("list", "dict"))
        yield from (f"if not {name}:\n{indent}return {empty}" for empty in ("[]", "None", "{}"))
    # Whatever outlives a call may need a reset: attributes, class variables, globals and defaults.
    lasting = [name for name in code.names_in_scope(first) if name.startswith("self.")]
    for scope in (each for each in code.ancestors(function) if not isinstance(each, Function)):
        prefix = "self." if isinstance(scope, ast.ClassDef) else ""
        for each in (each for each in scope.body if isinstance(each, ast.Assign | ast.AnnAssign)):
            lasting.append(prefix + code.text(getattr(each, "target", None) or each.targets[0]))  # type: ignore[union-attr]
    lasting += [arg.arg for arg in function.args.args[::-1][: len(function.args.defaults)]]
    for name in dict.fromkeys(lasting):
        yield from (f"{name} = {empty}" for empty in ("[]", "{}", "None", "set()"))
        yield f"{name}.clear()"
    yield from ("self.__init__()", 'self.train("", 1)')


def _is_statement(node: Any) -> bool:
    """Say whether a node is a statement that does something, unlike an import or a docstring."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_declaration = isinstance(node, ast.Import | ast.ImportFrom | ast.ClassDef)
    return isinstance(node, ast.stmt) and not is_docstring and not is_declaration


def _functions_around(code: Code, node: ast.AST) -> list[Function]:
    return [each for each in code.ancestors(node) if isinstance(each, Function)]


def _is_in_a_loop(code: Code, node: ast.AST) -> bool:
    return any(isinstance(each, _LOOPS) for each in code.ancestors(node))


def _block_of(code: Code, node: ast.AST) -> list[Any]:
    return next(block for block in blocks_of(code.parents[node]) if node in block)


def _names_in(code: Code, node: ast.AST) -> list[str]:
    used = {code.text(n) for n in ast.walk(node) if isinstance(n, ast.Name | ast.Attribute)}
    return [name for name in code.names_in_scope(node) if name in used]


def _exchanged(text: str, a: str, b: str) -> str:
    return re.sub(r"(?:self\.)?\w+", lambda word: {a: b, b: a}.get(word[0], word[0]), text)


def _indent(code: Code) -> str:
    """Return one level of indentation, as this file writes it."""
    nested = (each.body[0] for each in code.tree.body if isinstance(each, Function | ast.ClassDef))
    return next(filter(None, map(code.indentation, nested)), "    ")
