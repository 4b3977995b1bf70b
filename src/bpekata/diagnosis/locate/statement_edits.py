"""Edits of whole statements: delete one, write it in another form, or move it."""

import ast
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any

from bpekata.diagnosis.locate.code import Code, CodeEdit, Function, blocks_of, is_statement


def rearrangements(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a statement deleted, in another form, or moved by one place or one level."""
    if isinstance(node, Function):
        yield from map(code.delete, node.decorator_list)
    elif is_statement(node):
        yield code.delete(node)
        yield from (code.rewrite(node, form) for form in _other_forms(code, node))
        yield from _moves(code, node)
        if isinstance(node, ast.With | ast.If):
            yield from _widenings(code, node)


def _moves(code: Code, node: Any) -> Iterator[CodeEdit]:
    block, parent = code.block_of(node), code.parents[node]
    index = block.index(node)
    above, below = block[:index][-1:], block[index + 1 :][:1]
    places = [(each, True) for each in below] + [(each, False) for each in above]
    for neighbour in above:  # to the end of each block that ends just above
        while blocks := blocks_of(neighbour):
            places += [(each[-1], True) for each in blocks]
            neighbour = blocks[-1][-1]
    places += [(inner[0], False) for each in below for inner in blocks_of(each)]
    if isinstance(parent, ast.stmt) and not isinstance(parent, Function):
        places += [(parent, True), (parent, False)]
    text = code.statement_text(node)
    removed = code.leave_out(node)
    yield from (removed | code.insert(text, *place) for place in places)


def _widenings(code: Code, node: Any) -> Iterator[CodeEdit]:
    """Yield a block that also takes in the statements before it, or those after it."""
    block = code.block_of(node)
    index = block.index(node)
    for others, after in [(block[:index], False), (block[index + 1 :], True)]:
        if moved := [*filter(is_statement, others)]:
            text = "".join(map(code.statement_text, moved))
            added = code.insert(text, node.body[-1] if after else node.body[0], after)
            yield reduce(or_, map(code.remove_lines, moved), added)


def _other_forms(code: Code, node: Any) -> Iterator[str]:
    text = code.statement_text(node)
    match node:
        case ast.If(body=body, orelse=orelse):
            yield text.replace("if", "while", 1)
            yield "".join(map(code.statement_text, body))
            yield text.replace("elif", "if", 1) if orelse else text.replace("if", "elif", 1)
            if not orelse:
                yield f"{text}else:\n{code.indent}raise ValueError"
        case ast.With(body=body) | ast.Try(body=body):
            yield "".join(map(code.statement_text, body))
        case ast.While():
            yield text.replace("while", "if", 1)
        case ast.For(iter=ast.Call() as bound):
            yield "while True:\n" + text.partition(f"{code.text(bound)}:")[2].partition("\n")[2]
        case ast.Expr(value=ast.Call() as call):  # Its result may have been dropped.
            yield from (f"{name} = {text}" for name in code.names_in_scope(node))
            yield from (f"return {text}", f"yield {text}")
            if isinstance(call.func, ast.Attribute) and call.args:  # as in ids.update(new)
                owner, new = code.text(call.func.value), code.text(call.args[0])
                yield from (f"{owner} = {new}", f"{owner} = {owner} | {new}")
        # `a = b = []` makes two names share one object.
        case ast.Assign(targets=[_, _, *_] as targets, value=value):
            yield "".join(f"{code.text(each)} = {code.text(value)}\n" for each in targets)
