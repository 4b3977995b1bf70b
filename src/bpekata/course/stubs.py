"""Generate each stub from its solution.

A stub keeps docstrings, public signatures, types, constants, the imports that these need, and the
imports of earlier katas. It leaves out function bodies, comments and private names. If a solution
has an `__all__`, every name that is not in it counts as private. The functions that a
kata's entry lists as `given` keep their bodies.
"""

import ast
from collections.abc import Iterator, Sequence
from pathlib import Path

from bpekata.course.catalogue import Kata, katas
from bpekata.files import write_atomically


def stub(kata: Kata) -> str:
    """Return the file that a learner starts from."""
    if kata.written_stub.exists():
        return kata.written_stub.read_text(encoding="utf-8")
    source = kata.solution.read_text(encoding="utf-8")
    docstring, *statements = ast.parse(source).body
    lines = source.splitlines()
    body = "".join(_public_parts(_exported(statements), lines, kata.given))
    needed = {node.id for node in ast.walk(ast.parse(body)) if isinstance(node, ast.Name)}
    head = "\n\n".join(filter(None, [_text(docstring, lines), *_imports(statements, needed)]))
    gap = "\n" if body.startswith("\n\n") else "\n\n"
    return f"{head}{gap}{body}"


def given_code(kata: Kata) -> str:
    """Return the functions that a kata's stub has in full."""
    source = kata.solution.read_text(encoding="utf-8")
    given = (node for node in ast.parse(source).body if _name(node) in kata.given)
    return "\n\n\n".join(_text(node, source.splitlines()) for node in given)


def is_untouched(kata: Kata, source: str) -> bool:
    """Say whether `source` is still the stub. Formatting, comments and docstrings may differ."""
    original = stub(kata)
    return source == original or _code_of(source) == _code_of(original)


def _code_of(source: str) -> list[object]:
    """Return the nodes of some code as a flat list, since a long sum is too deep to recurse on."""
    nodes: list[object] = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(value=ast.Constant(value=str()) as docstring):
                docstring.value = ""
        for _, value in ast.iter_fields(node):
            items = value if isinstance(value, list) else [value]
            nodes.append([type(item) if isinstance(item, ast.AST) else item for item in items])
    return nodes


def _exported(statements: Sequence[ast.stmt]) -> Sequence[ast.stmt]:
    for node in statements:
        if isinstance(node, ast.Assign) and _name(node) == "__all__":
            return [each for each in statements if _name(each) in ast.literal_eval(node.value)]
    return statements


def _name(node: ast.stmt) -> str:
    """Return the name that a statement defines, or an empty one."""
    match node:
        case (
            ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
        ):
            return name
    return ""


def _public_parts(
    statements: Sequence[ast.stmt], lines: Sequence[str], given: Sequence[str] = ()
) -> Iterator[str]:
    for node in (node for node in statements if _is_public(_name(node))):
        gap = "\n" if node.col_offset else "\n\n"
        match node:
            case ast.FunctionDef() if node.name in given:
                yield f"{gap}{_text(node, lines)}\n"
            case ast.FunctionDef():
                indent = " " * node.body[0].col_offset
                yield f"{gap}{_heading(node, lines)}\n{indent}raise NotImplementedError\n"
            case ast.ClassDef():
                members = "".join(_public_parts(node.body, lines)).lstrip("\n")
                yield f"{gap}{_heading(node, lines)}\n\n{members}"
            case _:
                yield f"{_text(node, lines)}\n"


def _imports(statements: Sequence[ast.stmt], needed: set[str]) -> list[str]:
    libraries, earlier_katas = [], []
    for node in statements:
        if isinstance(node, ast.ImportFrom) and node.level:
            earlier_katas.append(ast.unparse(node))
        elif isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in needed]
            if node.names:
                libraries.append(ast.unparse(node))
    return ["\n".join(libraries), "\n".join(earlier_katas)]


def _is_public(name: str) -> bool:
    return name == "__init__" or name[:1] not in ("", "_")


def _heading(node: ast.FunctionDef | ast.ClassDef, lines: Sequence[str]) -> str:
    """Return a definition from its decorators to the end of its docstring, which it must have."""
    if not ast.get_docstring(node):
        raise ValueError(f"{node.name} is public, so it needs a docstring for its stub")
    first = min(part.lineno for part in [node, *node.decorator_list])
    return "\n".join(lines[first - 1 : node.body[0].end_lineno])


def _text(node: ast.stmt, lines: Sequence[str]) -> str:
    return "\n".join(lines[node.lineno - 1 : node.end_lineno])


def write_missing(folder: Path) -> list[Kata]:
    """Write the stubs that `folder` lacks, and return their katas. Nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (package := folder / "__init__.py").exists():
        write_atomically(package, '"""Your answers. Start with k01_count_pairs.py."""\n')
    missing = [kata for kata in katas() if not (folder / kata.filename).exists()]
    for kata in missing:
        write_atomically(folder / kata.filename, stub(kata))
    return missing
