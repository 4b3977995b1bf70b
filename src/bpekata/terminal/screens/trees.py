"""A word's merge trees, on a terminal and as SVG. A number is the round that made the token."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree

from rich import tree as outline
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from bpekata.app.results import Pair, Tree, spelled
from bpekata.outputs import FileKind, first_bytes
from bpekata.text import clip, plural, visible

_FONT, _ROW, _BOX, _GAP, _MARGIN = 16, 58, 28, 14, 20  # pixels
_INK, _PAPER, _LEAF, _MERGED = "#1f2328", "#ffffff", "#f0f2f4", "#d7ecff"
_EDGE = "#8c959f"


def in_terminal(trees: Sequence[Tree], merges: Sequence[Pair]) -> RenderableType:
    rounds = _rounds(merges)

    def branch(tree: Tree) -> outline.Tree:
        if isinstance(tree, str):
            return outline.Tree(Text(visible(tree)))
        label = (_label(tree), "bold"), (f"  round {rounds[spelled(tree)]}", "dim")
        node = outline.Tree(Text.assemble(*label))
        node.children = [branch(half) for half in tree]
        return node

    tokens = " ".join(visible(spelled(tree)) for tree in trees)
    heading = f"{plural(len(trees), 'token')} after {plural(len(merges), 'merge')}: {tokens}"
    return Group(Text(heading, "bold"), "", *map(branch, trees))


def _is_tree_picture(path: Path) -> bool:
    head = first_bytes(path)
    return head.startswith(b"<svg ") and f'<g stroke="{_EDGE}"'.encode() in head


TREE_PICTURE = FileKind("a picture of a merge tree", _is_tree_picture)


def as_svg(trees: Sequence[Tree], merges: Sequence[Pair]) -> str:
    """Return a picture with the characters along the bottom, and each token above its halves."""
    rounds = _rounds(merges)
    width, height = sum(map(_span, trees)) + 2 * _MARGIN, max(map(_depth, trees)) * _ROW
    height += _BOX + 2 * _MARGIN
    svg = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg")
    svg.attrib |= {
        "width": f"{width:g}",
        "height": f"{height}",
        "viewBox": f"0 0 {width:g} {height}",
    }
    _add(svg, "rect", width=width, height=height, fill=_PAPER)
    edges = _add(svg, "g", stroke=_EDGE, stroke_width=1.5)
    nodes = _add(
        svg, "g", font_family="monospace", font_size=_FONT, text_anchor="middle", fill=_INK
    )

    def draw(tree: Tree, left: float) -> tuple[float, float]:
        """Draw a tree in its span, and return the middle of its top box."""
        x, y = left + _span(tree) / 2, height - _MARGIN - _BOX / 2 - _depth(tree) * _ROW
        box, fill = _box(tree), _LEAF if isinstance(tree, str) else _MERGED
        if not isinstance(tree, str):
            start = x - sum(map(_span, tree)) / 2
            for half, offset in zip(tree, (0, _span(tree[0])), strict=True):
                half_x, half_y = draw(half, start + offset)
                _add(edges, "line", x1=x, y1=y + _BOX / 2, x2=half_x, y2=half_y - _BOX / 2)
            number = _add(nodes, "text", x=x + box / 2, y=y - _BOX / 2 - 3, font_size=11)
            number.text = str(rounds[spelled(tree)])
        _add(nodes, "rect", x=x - box / 2, y=y - _BOX / 2, width=box, height=_BOX, rx=5, fill=fill)
        _add(nodes, "text", x=x, y=y + _FONT / 3).text = _label(tree)
        return x, y

    left = float(_MARGIN)
    for tree in trees:
        draw(tree, left)
        left += _span(tree)
    return ElementTree.tostring(svg, "unicode") + "\n"


def _add(parent: ElementTree.Element, tag: str, **attributes: float | str) -> ElementTree.Element:
    spelled_out = {
        name.replace("_", "-"): value if isinstance(value, str) else f"{value:g}"
        for name, value in attributes.items()
    }
    return ElementTree.SubElement(parent, tag, spelled_out)


def _rounds(merges: Sequence[Pair]) -> Mapping[str, int]:
    return {left + right: number for number, (left, right) in enumerate(merges, 1)}


def _label(tree: Tree) -> str:
    return clip(visible(spelled(tree)), 40)


def _box(tree: Tree) -> float:
    return 0.62 * _FONT * cell_len(_label(tree)) + 16


def _span(tree: Tree) -> float:
    return max(_box(tree) + _GAP, 0 if isinstance(tree, str) else sum(map(_span, tree)))


def _depth(tree: Tree) -> int:
    return 0 if isinstance(tree, str) else 1 + max(map(_depth, tree))
