"""A learner's source with its syntax tree, and the small edits that can be made to it."""

import ast
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef


class CodeEdit(NamedTuple):
    """Replaces some ranges of the source's UTF-8 bytes. All else stays, comments included."""

    line: int  # where the learner should look
    changes: tuple[tuple[int, int, str], ...]  # start, end and the new text

    def __or__(self, other: "CodeEdit") -> "CodeEdit":
        return CodeEdit(self.line, self.changes + other.changes)


class Code:
    """Nodes are typed as Any, because only some kinds of node declare their positions."""

    def __init__(self, source: str) -> None:
        self.tree = ast.parse(source)
        self._data = source.removesuffix("\n").encode() + b"\n"
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]
        imports = (node for node in self.tree.body if isinstance(node, ast.Import))
        self.imports = {alias.name for node in imports for alias in node.names}
        functions = (node for node in ast.walk(self.tree) if isinstance(node, Function))
        self.functions_of_one_argument = [
            each.name for each in functions if [a.arg != "self" for a in each.args.args] == [True]
        ]
        self.types: dict[str, set[type]] = defaultdict(set)  # of variables, as seen in a run
        self._names: dict[ast.AST | None, list[str]] = {}
        nested = (
            node.body[0] for node in self.tree.body if isinstance(node, Function | ast.ClassDef)
        )
        self.indent = next(filter(None, map(self.indentation, nested)), "    ")  # one level
        self.parents: dict[ast.AST, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        # The attributes of objects other than `self`, such as a node's, without the methods.
        self.fields = sorted(
            {
                node.attr
                for node, parent in self.parents.items()
                if isinstance(node, ast.Attribute) and self.text(node.value) != "self"
                if getattr(parent, "func", None) is not node
            }
        )

    @cached_property
    def expressions(self) -> list[tuple[ast.expr, str, list[str]]]:
        """Every expression, with its text and the variables that it uses."""
        nodes = (node for node in self.parents if isinstance(node, ast.expr))
        return [(node, self.text(node), self.names_in(node)) for node in nodes]

    def apply(self, edit: CodeEdit) -> str:
        data = self._data
        for start, end, text in sorted(edit.changes, reverse=True):
            data = data[:start] + text.encode() + data[end:]
        return data.decode()

    def text(self, node: Any) -> str:
        start, end = self._span(node)
        return self._data[start:end].decode()

    def line(self, number: int) -> str:
        return self._data[self._line_starts[number] : self._line_starts[number + 1]].decode()

    def statement_text(self, node: Any) -> str:
        """Return a statement's whole lines, without their indentation."""
        start, end = self._line_span(node)
        return textwrap.dedent(self._data[start:end].decode())

    def indentation(self, node: Any) -> str:
        line = self.line(node.lineno)
        return line[: len(line) - len(line.lstrip())]

    def guarded(self, condition: str, statements: str) -> str:
        return f"if {condition}:\n{textwrap.indent(statements, self.indent)}"

    def replace(self, node: Any, text: str) -> CodeEdit:
        return CodeEdit(node.lineno, ((*self._span(node), text),))

    def replace_between(self, left: Any, right: Any, old: str, new: str) -> CodeEdit:
        """Replace the operator that stands between two nodes."""
        start, end = self._span(left)[1], self._span(right)[0]
        between = self._data[start:end].decode().replace(old, new, 1)
        return CodeEdit(left.end_lineno, ((start, end, between),))

    def delete(self, node: Any) -> CodeEdit:
        """Remove a statement's lines, or a decorator's, and an `if` that has nothing else in it."""
        parent = self.parents[node]
        if blocks_of(parent) == [[node]] and self.text(parent).startswith("if "):
            return self.delete(parent)._replace(line=node.lineno)
        return self.leave_out(node)

    def leave_out(self, node: Any) -> CodeEdit:
        """Remove only the node's own lines. An empty block gets a `pass`."""
        is_only_one = any(block == [node] for block in blocks_of(self.parents[node]))
        filler = f"{self.indentation(node)}pass\n" if is_only_one else ""
        return CodeEdit(node.lineno, ((*self._line_span(node), filler),))

    def remove_lines(self, node: Any) -> CodeEdit:
        return CodeEdit(node.lineno, ((*self._line_span(node), ""),))

    def insert(self, text: str, beside: Any, after: bool) -> CodeEdit:
        """Add statements before or after another, with its indentation."""
        position = self._line_span(beside)[after]
        lines = textwrap.indent(text.rstrip("\n"), self.indentation(beside)) + "\n"
        return CodeEdit(
            beside.end_lineno if after else beside.lineno, ((position, position, lines),)
        )

    def rewrite(self, node: Any, text: str) -> CodeEdit:
        """Replace a statement's whole lines."""
        return self.remove_lines(node) | self.insert(text, node, False)

    def ancestors(self, node: ast.AST) -> Iterator[Any]:
        """Yield the nodes that contain this one, the innermost first."""
        while node in self.parents:
            yield (node := self.parents[node])

    def block_of(self, statement: ast.AST) -> list[Any]:
        return next(block for block in blocks_of(self.parents[statement]) if statement in block)

    def function_at(self, line: int | None) -> str | None:
        """Return the name of the innermost function that holds a line."""
        functions = [node for node in ast.walk(self.tree) if isinstance(node, Function)]
        holding = [f for f in functions if first_line(f) <= (line or 0) <= (f.end_lineno or 0)]
        return holding[-1].name if holding else None

    def names_in_scope(self, node: ast.AST) -> list[str]:
        """Return the variables of the functions around a node, and the attributes of `self`."""
        function = next((each for each in self.ancestors(node) if isinstance(each, Function)), None)
        if function not in self._names:
            self._names[function] = self._find_names(node)
        return self._names[function]

    def names_in(self, node: ast.AST) -> list[str]:
        """Return the variables in scope that a node uses."""
        used = {self.text(n) for n in ast.walk(node) if isinstance(n, ast.Name | ast.Attribute)}
        inner = node.body[0] if isinstance(node, Function) else node
        return [name for name in self.names_in_scope(inner) if name in used]

    def names_like(self, name: str, node: ast.AST) -> list[str]:
        """Return the other variables in scope that may hold the same type of value as `name`."""
        own = self.types[name]
        others = (other for other in self.names_in_scope(node) if other != name)
        return [other for other in others if not own or own & self.types[other]]

    def names_of_type(self, kind: Any, node: ast.AST) -> list[str]:
        names = self.names_in_scope(node)
        return [name for name in names if any(issubclass(t, kind) for t in self.types[name])]

    def _find_names(self, node: ast.AST) -> list[str]:
        names = []
        for scope in self.ancestors(node):
            for each in ast.walk(scope) if isinstance(scope, Function | ast.ClassDef) else ():
                match each:
                    case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                        names.append(self.text(each))
                    case ast.Attribute(value=ast.Name(id="self")) if isinstance(scope, Function):
                        is_called = getattr(self.parents[each], "func", None) is each
                        names += [] if is_called else [self.text(each)]
                    case ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()):
                        names += [name] if isinstance(scope, Function) and name != "self" else []
        return list(dict.fromkeys(names))

    def _span(self, node: Any) -> tuple[int, int]:
        starts = self._line_starts
        return starts[node.lineno] + node.col_offset, starts[node.end_lineno] + node.end_col_offset

    def _line_span(self, node: Any) -> tuple[int, int]:
        return self._line_starts[first_line(node)], self._line_starts[node.end_lineno + 1]


def is_statement(node: Any) -> bool:
    """Say whether a node is a statement that does something, unlike an import or a docstring."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_declaration = isinstance(node, ast.Import | ast.ImportFrom | ast.ClassDef)
    return isinstance(node, ast.stmt) and not is_docstring and not is_declaration


def first_line(node: Any) -> int:
    return min(int(each.lineno) for each in [node, *getattr(node, "decorator_list", [])])


def blocks_of(node: ast.AST) -> list[list[Any]]:
    """Return the lists of statements that lie directly in a node."""
    fields = (getattr(node, name, None) for name in ("body", "orelse", "finalbody"))
    return [block for block in fields if isinstance(block, list) and block]
