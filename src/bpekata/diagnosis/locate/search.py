"""List the small edits that could mend a failure, the likeliest first."""

import ast
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bpekata.diagnosis.locate import expression_edits, missing_code, statement_edits
from bpekata.diagnosis.locate.cases import Cases
from bpekata.diagnosis.locate.code import CodeEdit, Function

# The kinds of edit that most often repair an answer come first.
_KINDS_OF_EDIT = [
    expression_edits.slips,
    statement_edits.rearrangements,
    missing_code.function_start_edits,
    missing_code.heap_upkeep,
    missing_code.back_links,
    missing_code.leftovers,
    expression_edits.similar_names,
    expression_edits.similar_expressions,
    missing_code.checks,
    missing_code.calls,
    expression_edits.wrappings,
    missing_code.updates,
    expression_edits.other_values,
    missing_code.mirror_images,
]
_NEARLY_AS_SUSPICIOUS = 0.8


class Search:
    """Edits only the code that the failing cases run."""

    def __init__(self, cases: Cases) -> None:
        self.code, self._cases = cases.code, cases
        self._lines = {line for case in cases.targets for line in case.lines}
        functions = (node for node in self.code.parents if isinstance(node, Function))
        self._names_used = {name for f in functions if self._runs(f) for name in _names(f)}
        for statement in reversed(self.code.tree.body):  # A constant may be built from others.
            if self._is_used_assignment(statement):
                self._names_used |= _names(statement)

    def edits(self) -> Iterator[tuple[str, CodeEdit]]:
        """Yield edits, each after the name of its kind, the most suspicious lines first."""
        suspicion = self._suspicion()
        nodes: list[Any] = [node for node in self.code.parents if self._is_involved(node)]
        nodes.sort(key=lambda node: (-suspicion.get(node.lineno, 0), node.lineno))
        # Slips are tried everywhere, and then all the rest where the suspicion is highest.
        high = _NEARLY_AS_SUSPICIOUS * max(suspicion.values(), default=0)
        split = sum(suspicion.get(node.lineno, 0) >= high for node in nodes)
        slips, *others = _KINDS_OF_EDIT
        rounds = [(kind, some) for some in (nodes[:split], nodes[split:]) for kind in others]
        for kind, some in [(slips, nodes), *rounds]:
            for node in some:
                with suppress(RecursionError):  # A very long expression cannot be rewritten.
                    yield from ((kind.__name__, edit) for edit in kind(self.code, node))

    def _suspicion(self) -> dict[int, float]:
        """Score each line by the Ochiai formula: high if mostly the failing cases run it."""
        failing = Counter(line for case in self._cases.failing for line in case.lines)
        total = failing + Counter(line for case in self._cases.passing for line in case.lines)
        scores = {line: failing[line] / math.sqrt(total[line]) for line in total}
        # A missing line has no score, so no line scores far below the best of its function.
        for function in (node for node in self.code.parents if isinstance(node, Function)):
            lines = range(function.lineno, (function.end_lineno or 0) + 1)
            best = max(scores.get(line, 0) for line in lines)
            scores |= {
                line: max(scores.get(line, 0), _NEARLY_AS_SUSPICIOUS * best) for line in lines
            }
        return scores

    def _is_involved(self, node: Any) -> bool:
        if not isinstance(node, ast.expr | ast.stmt):
            return False
        around = [node, *self.code.ancestors(node)]
        if any(map(self._is_annotation, around[:-1])) or any(
            isinstance(each, ast.JoinedStr) for each in around[1:]
        ):
            return False
        function = next((each for each in around if isinstance(each, Function)), None)
        if function is None:
            return any(map(self._is_used_assignment, around[:-1]))
        if not self._lines:
            return True
        # An edit can matter only if the failing input reaches its line, or the block around it.
        block = next(each for each in around if isinstance(each, ast.stmt))
        if isinstance(node, ast.stmt) and node is not function:
            block = self.code.parents[node]
        first = block.body[0].lineno if block is function else block.lineno
        return not self._lines.isdisjoint(range(first, (block.end_lineno or first) + 1))

    def _runs(self, function: Any) -> bool:
        return not self._lines.isdisjoint(range(function.body[0].lineno, function.end_lineno + 1))

    def _is_used_assignment(self, node: ast.AST) -> bool:
        """Say whether a statement outside any function sets a name that the failing call uses.

        No other such code is edited, so no edit can reach the `__main__` block.
        """
        if not isinstance(self.code.parents[node], ast.Module | ast.ClassDef):
            return False
        match node:
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                return not self._names_used.isdisjoint(_names(target))
        return False

    def _is_annotation(self, node: ast.AST) -> bool:
        parent = self.code.parents[node]
        return node in (getattr(parent, "annotation", None), getattr(parent, "returns", None))


def _names(code: ast.AST) -> set[str]:
    """Return the variables and the attributes that some code mentions."""
    nodes = list(ast.walk(code))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return attributes | {node.id for node in nodes if isinstance(node, ast.Name)}
