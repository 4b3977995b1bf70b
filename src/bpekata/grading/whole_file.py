"""Run the top level of a learner's file, one statement at a time.

Between statements, a class or a function of ours can take the place of the learner's.
"""

import __future__

import ast
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from types import CodeType, ModuleType

from _pytest.assertion.rewrite import rewrite_asserts

from bpekata.runner.snapshot import PACKAGE, Source

TOP_LEVEL = "top-level code"
MAIN = "__main__"


def new_module(name: str, file: str) -> ModuleType:
    """Return an empty module that imports its helpers as an answer does."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = file, name.rpartition(".")[0] or PACKAGE
    return module


def statements(
    source: Source, module: ModuleType, replacements: Mapping[str, object]
) -> Iterator[tuple[str, Callable[[], None]]]:
    """Yield the section of each statement, and a function that runs it in `module`."""

    def run(code: CodeType) -> None:
        exec(code, namespace := vars(module))
        namespace.update({name: new for name, new in replacements.items() if name in namespace})

    for section, code in _compiled(source):
        yield section, partial(run, code)


def asserting_sections(source: str) -> set[str]:
    """Return the sections that assert something, themselves or through a function such as main.

    >>> asserting_sections("def check(): assert 1\\ncheck()")
    {'top-level code'}
    """
    tree = ast.parse(source)
    functions = {
        node.name: node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("test")
    }

    def asserts(code: ast.AST, seen: frozenset[str]) -> bool:
        nodes = list(ast.walk(code))
        called = {node.id for node in nodes if isinstance(node, ast.Name)} & functions.keys() - seen
        return any(isinstance(node, ast.Assert) for node in nodes) or any(
            asserts(functions[name], seen | called) for name in called
        )

    running = (node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef))
    return {_section_of(node) for node in running if asserts(node, frozenset())}


@lru_cache
def _compiled(source: Source) -> list[tuple[str, CodeType]]:
    """Compile each statement, with pytest's asserts, which show the values that they compare."""
    whole = compile(source.text, source.path, "exec", dont_inherit=True)
    flags = whole.co_flags & __future__.annotations.compiler_flag
    tree = ast.parse(source.text)
    rewrite_asserts(tree, source.text.encode())
    compile_one = partial(compile, filename=source.path, mode="exec", flags=flags)
    return [(_section_of(each), compile_one(ast.Module([each], []))) for each in tree.body]


def _section_of(statement: ast.stmt) -> str:
    is_main = isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
    return MAIN if is_main else TOP_LEVEL
