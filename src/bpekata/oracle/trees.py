"""How merges build a word's tokens, as trees."""

from collections.abc import Sequence

from bpekata.oracle.rules import HOUSE, Rules
from bpekata.oracle.training import Pair, merge

Tree = str | tuple["Tree", "Tree"]


def spelled(tree: Tree) -> str:
    return tree if isinstance(tree, str) else spelled(tree[0]) + spelled(tree[1])


def grow(chars: str, merges: Sequence[Pair], rules: Rules = HOUSE) -> list[Tree]:
    """Return a tree for each token that the merges make of `chars`."""
    tokens, trees = list(chars), list[Tree](chars)
    for pair in merges:
        if tokens != (tokens := merge(tokens, pair, rules)):
            old = iter(trees)
            trees = [
                first if spelled(first) == token else (first, next(old))
                for token, first in zip(tokens, old, strict=False)
            ]
    return trees
