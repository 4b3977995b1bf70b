"""Edits that add what is missing: a check, a reset, an update, or the end of a loop's work."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from bpekata.diagnosis.locate.code import Code, CodeEdit, Function, is_statement

_LOOPS = (ast.For, ast.While)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return, ast.Delete)
_NEARBY = 6  # lines


def function_start_edits(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a check of an argument, or a reset of lasting state, at the start of a function."""
    if not isinstance(node, Function):
        return
    first = next(filter(is_statement, node.body), node.body[0])
    parameters = [arg.arg for arg in node.args.args if arg.arg != "self"]
    texts = []
    for name in parameters:
        texts += [code.guarded(f"{name} < {n}", f"raise ValueError({name})") for n in (1, 256)]
        texts.append(code.guarded(f"min({name}, default=0) < 0", f"raise ValueError({name})"))
        texts += [f"{name} = {kind}({name})" for kind in ("list", "dict")]
        texts += [code.guarded(f"not {name}", f"return {empty}") for empty in ("[]", "None", "{}")]
    with_defaults = parameters[len(parameters) - len(node.args.defaults) :]
    for name in dict.fromkeys([*_lasting_variables(code, first), *with_defaults]):
        texts += [f"{name} = {empty}" for empty in ("[]", "{}", "None", "set()")]
        texts.append(f"{name}.clear()")
    if isinstance(owner := code.parents[node], ast.ClassDef):  # Give the object its own variables.
        shared = (each for each in owner.body if isinstance(each, ast.Assign | ast.AnnAssign))
        texts.append("".join(f"self.{code.statement_text(each)}" for each in shared) or "pass")
    texts += ["self.__init__()", 'self.train("", 1)']
    yield from (code.insert(text, first, after=False) for text in texts)


def checks(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a statement with a condition, a lock or a `try` around it, or an exit before it."""
    if not _is_in_a_function(code, node):
        return
    text = code.statement_text(node)
    body = textwrap.indent(text, code.indent)
    refusal = f"except LookupError as error:\n{code.indent}raise ValueError(error) from None"
    yield code.rewrite(node, f"try:\n{body}{refusal}")
    for lock in (name for name in code.names_in_scope(node) if "lock" in name.lower()):
        yield code.rewrite(node, f"with {lock}:\n{body}")
    for name in code.names_in(getattr(node, "test", node)):
        for leave in ("break", "continue", "return None"):
            yield code.insert(code.guarded(f"not {name}", leave), node, after=False)
        for condition in (name, f"{name} is not None", f"{name} >= 0"):
            yield code.rewrite(node, code.guarded(condition, text))
    block = code.block_of(node)
    match block[: block.index(node)]:  # A loop may or may not have reached the end of its list.
        case [*_, ast.While(test=ast.Compare(left=index, comparators=[ast.BinOp(left=size)]))]:
            within = f"{code.text(index)} < {code.text(size)}"
            yield code.rewrite(node, code.guarded(within, text))


def back_links(code: Code, node: Any) -> Iterator[CodeEdit]:
    """After `forward[i] = j`, yield the assignment for the other direction, `backward[j] = i`."""
    texts = []
    for target in node.targets if isinstance(node, ast.Assign) else []:
        if isinstance(target, ast.Subscript):
            tables = code.names_like(code.text(target.value), node)
            for table, value in product(tables, [code.text(node.value), code.text(target)]):
                link = f"{table}[{value}] = {code.text(target.slice)}"
                conditions = (f"0 <= {value} < len({table})", f"{value} is not None")
                texts += [link, *(code.guarded(condition, link) for condition in conditions)]
        elif isinstance(target, ast.Attribute) and code.text(target.value) != "self":
            following, owner = code.text(target), code.text(target.value)
            links = (f"{following}.{back} = {owner}" for back in ("prev", "before", "left"))
            texts += [code.guarded(f"{following} is not None", link) for link in links]
    yield from (code.insert(text, node, after=True) for text in texts)


def leftovers(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a statement after a loop that passes on whatever the loop has left over."""
    if not (isinstance(node, _LOOPS) and _is_in_a_function(code, node)):
        return
    used = code.names_in(node)
    lists = [name for name in code.names_of_type(list, node) if name in used]
    outputs = [f"{name}.{method}({{}})" for name in lists for method in ("append", "extend")]
    if any(isinstance(each, ast.Yield) for each in ast.walk(node)):
        outputs = ["yield {}"]
    for output, (rest, condition) in product(outputs, list(_leftover_values(code, node, used))):
        yield code.insert(code.guarded(condition, output.format(rest)), node, after=True)


def _leftover_values(code: Code, loop: ast.stmt, used: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each thing that may be left over, with the condition under which it exists."""
    for name in used:
        yield from [(name, name), (name, f"{name} is not None")]
        if name in code.names_of_type(bytes | bytearray, loop):
            yield f'{name}.decode(errors="replace")', name
        elif f"{name}.decode(" in code.text(loop):
            yield f'{name}.decode(b"", final=True)', f"{name}.getstate()[0]"
    for whole in code.names_of_type(str | bytes | list, loop):
        yield f"{whole}[-1]", whole
        for i in (name for name in code.names_of_type(int, loop) if name in used):
            yield from ((f"{whole}[{index}]", f"{i} < len({whole})") for index in (f"{i}:", i))


def heap_upkeep(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield the steps of a lazy heap: heapify, skip what is stale, or push an entry again."""
    match node:
        case ast.For(target=ast.Name(id=item), iter=ast.Call(args=[items]), body=[first, *_]):
            skip = code.guarded(f"{item} not in {code.text(items)}", "continue")
            yield code.insert(skip, first, after=False)
        case ast.Assign(targets=[ast.Name(id=heap)], value=ast.ListComp()) if (
            "heapq" in code.imports
        ):
            yield code.insert(f"heapq.heapify({heap})", node, after=True)
        case ast.Assign(targets=[ast.Tuple(elts=[first, *rest])]) if "heappop" in code.text(node):
            pairs = [*map(code.text, rest), ", ".join(map(code.text, rest[-2:]))]
            for table, pair in product(code.names_of_type(dict, node), pairs):
                for count in (f"{table}[{pair}]", f"len({table}[{pair}])"):
                    skip = code.guarded(f"-{code.text(first)} != {count}", "continue")
                    yield code.insert(skip, node, after=True)
        case ast.If(body=[*_, ast.Continue()]):
            yield from _pushes(code, node)


def _pushes(code: Code, node: ast.If) -> Iterator[CodeEdit]:
    counts = [code.text(n) for n in ast.walk(node.test) if isinstance(n, ast.expr)]
    for pop in ast.walk(code.parents[node]):
        match pop:
            case ast.Assign(targets=[ast.Tuple(elts=[_, *rest])], value=ast.Call(args=[heap])):
                push = code.text(pop.value).partition("(")[0].replace("pop", "push")
                pair = ", ".join(map(code.text, rest))
                for count in counts:
                    text = f"{push}({code.text(heap)}, (-{count}, {pair}))"
                    yield code.insert(
                        code.guarded(f"{count} > 0", text), node.body[-1], after=False
                    )


def calls(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a call that the file makes elsewhere, with arguments that are at hand here."""
    if not (
        _is_in_a_function(code, node) and any(isinstance(n, _LOOPS) for n in code.ancestors(node))
    ):
        return
    at_hand = [f'"".join({name})' for name in code.names_of_type(tuple, node)]
    at_hand += [f"{a} + {b}" for a, b in permutations(code.names_of_type(str | bytes, node)[:4], 2)]
    match node:  # What is done for a position may be needed for its neighbour too.
        case ast.Expr(value=ast.Call(args=[ast.Name(id=position)])) if int in code.types[position]:
            at_hand += [f"{links}[{position}]" for links in code.names_of_type(list, node)]
    parent = code.parents[node]
    for each in ast.walk(
        parent.test if isinstance(parent, ast.If) and len(parent.body) == 1 else node
    ):
        if isinstance(each, ast.Subscript):
            key = code.text(each.slice)
            at_hand += [key, f"({key})"] if isinstance(each.slice, ast.Tuple) else [key]
    scope = [each for each in code.ancestors(node) if isinstance(each, Function)][-1]
    made = (n.value for n in ast.walk(scope) if isinstance(n, ast.Expr))
    functions = [code.text(call.func) for call in made if isinstance(call, ast.Call)]
    simple = [name for name in functions if "[" not in name]
    yield from _beside(code, node, [f"{name}({args})" for name in simple for args in at_hand])


def updates(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a common update next to a statement, or a copy of a statement from nearby."""
    if not _is_in_a_function(code, node):
        return
    parent = code.parents[node]
    texts = ["break", "continue"]
    texts += [f"{name} += 1" for name in code.names_of_type(int, node)]
    texts += [f"{name}.clear()" for name in code.names_of_type(list | dict | set, node)]
    if code.block_of(node)[-1] is node:
        texts += [f"return {name}" for name in code.names_in_scope(node)]
        near = code.names_in(parent)
        texts += [f"{name} = None" for name in near]
        texts += [f"{a} = {b}" for a in near for b in code.names_like(a, node) if b in near]
    scope = [each for each in code.ancestors(node) if isinstance(each, Function | ast.ClassDef)][-1]
    others = [n for n in ast.walk(scope) if isinstance(n, (*_SIMPLE, ast.If)) and is_statement(n)]
    at_hand = set(code.names_in_scope(node))
    others = [other for other in others if at_hand.issuperset(code.names_in(other))]
    yield from _beside(code, node, [*texts, *map(code.statement_text, others)])


def mirror_images(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a copy of a nearby statement with two names exchanged.

    Code that handles a left and a right neighbour often has a line for just one of them.
    """
    if not (isinstance(node, (*_SIMPLE, ast.If)) and _is_in_a_function(code, node)):
        return
    texts = []
    for model in code.parents:
        if isinstance(model, _SIMPLE) and abs(model.lineno - node.lineno) <= _NEARBY:
            text = code.statement_text(model)
            for a in code.names_in(model):
                texts += [_exchanged(text, a, b) for b in code.names_like(a, node)]
    yield from _beside(code, node, texts)


def _beside(code: Code, node: Any, texts: list[str]) -> Iterator[CodeEdit]:
    for text in dict.fromkeys(texts):
        if not isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Raise):
            yield code.insert(text, node, after=True)
        if code.block_of(node)[0] is node:
            yield code.insert(text, node, after=False)


def _lasting_variables(code: Code, statement: ast.stmt) -> Iterator[str]:
    """Yield the attributes, class variables and globals that a statement can reach."""
    yield from (name for name in code.names_in_scope(statement) if name.startswith("self."))
    for scope in code.ancestors(statement):
        prefix = "self." if isinstance(scope, ast.ClassDef) else ""
        for each in scope.body if isinstance(scope, ast.ClassDef | ast.Module) else ():
            match each:
                case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                    yield prefix + code.text(target)


def _is_in_a_function(code: Code, node: Any) -> bool:
    """Say whether a node is a statement in a function, other than the definition of another."""
    is_inside = any(isinstance(each, Function) for each in code.ancestors(node))
    return is_inside and is_statement(node) and not isinstance(node, Function)


def _exchanged(text: str, a: str, b: str) -> str:
    return re.sub(r"(?:self\.)?\w+", lambda word: {a: b, b: a}.get(word[0], word[0]), text)
