"""Find the tests in a candidate's file: plain asserts, test functions and test classes."""

import ast
import inspect
import unittest
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import product
from typing import Any

TOP_LEVEL = "top-level code"
MAIN = "__main__"
_DEFAULT = "<default>"  # a key that no name in a file can be


def section_of(statement: ast.stmt) -> str:
    is_main = isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
    return MAIN if is_main else TOP_LEVEL


def asserting_sections(tree: ast.Module) -> set[str]:
    """Return the sections that assert something, themselves or through a function such as main.

    >>> asserting_sections(ast.parse("def check(): assert 1\\ncheck()"))
    {'top-level code'}
    """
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
    return {section_of(node) for node in running if asserts(node, frozenset())}


def collect(
    namespace: Mapping[str, Any], default: object = None
) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield the name of each test, and a function that runs it.

    A test's first parameter is given `default`, if there is one, unless it names a fixture.
    """
    namespace = {**namespace, _DEFAULT: default}
    for name, value in list(namespace.items()):
        if inspect.isfunction(value) and name.startswith("test"):
            yield name, partial(_run_function, value, namespace)
        elif inspect.isclass(value) and (
            name.startswith("Test") or issubclass(value, unittest.TestCase)
        ):
            for method in [each for each in vars(value) if each.startswith("test")]:
                yield f"{name}.{method}", partial(_run_method, value, method, namespace)


def _run_method(owner: type, name: str, namespace: Mapping[str, Any]) -> None:
    if issubclass(owner, unittest.TestCase):
        unittest.TestSuite([owner(name)]).debug()
    else:
        instance = owner()
        getattr(instance, "setup_method", lambda: None)()
        _run_function(getattr(instance, name), namespace)


def _run_function(test: Callable[..., object], namespace: Mapping[str, Any]) -> None:
    """Call a test once for each case of any `pytest.mark.parametrize`."""
    marks = (mark for mark in getattr(test, "pytestmark", []) if mark.name == "parametrize")
    for cases in product(*(_cases(*mark.args[:2]) for mark in marks)):
        _call(test, {name: value for case in cases for name, value in case.items()}, namespace)


def _cases(names: Any, rows: Any) -> list[dict[str, object]]:
    names = names.replace(",", " ").split() if isinstance(names, str) else names

    def values(row: Any) -> Any:
        if hasattr(row, "marks"):  # It is a `pytest.param`.
            return row.values
        return row if len(names) > 1 else [row]

    return [dict(zip(names, values(row), strict=True)) for row in rows]


def _call(function: Any, given: dict[str, object], namespace: Mapping[str, Any]) -> Any:
    """Call a function, filling its other parameters from the file's fixtures and classes."""
    arguments = dict(given)
    for name, parameter in inspect.signature(function).parameters.items():
        if name in given or parameter.default is not parameter.empty:
            continue
        is_first = arguments.keys() == given.keys()
        is_fixture = hasattr(namespace.get(name), "__wrapped__")
        if namespace[_DEFAULT] and is_first and not is_fixture:
            arguments[name] = namespace[_DEFAULT]
            continue
        if name not in namespace:
            raise unittest.SkipTest(f"the fixture `{name}` is not in this file")
        fixture = getattr(namespace[name], "__wrapped__", None)
        value = _call(fixture, {}, namespace) if fixture else namespace[name]
        arguments[name] = next(value) if inspect.isgenerator(value) else value
    return function(**arguments)
