"""The screens of `trace`."""

from collections.abc import Sequence
from itertools import pairwise

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.explore import Trace, length
from bpekata.app.results import Chunk, Pair, Round
from bpekata.notation import show_counts, show_pair
from bpekata.text import clip, plural, visible

_WINDOW = 120  # characters of tokens
_TOKEN_WIDTH = 40
_UNSEEN = {"raise": "encode raises", "replace": "encode gives -1", "skip": "encode skips these"}
_TIES = {
    "smallest-pair": "the smallest pair",
    "smallest-joined": "the smallest when joined",
    "largest-pair": "the largest pair",
    "first-seen": "the first in the text",
}


def one_round(trace: Trace, step: Round[str]) -> RenderableType:
    """Return the round that has just been made."""
    top = step.counts[step.pair]
    tied = sum(count == top for count in step.counts.values())
    rows: dict[str, Text | str] = {
        "tokens": _window(step.before, step.pair, trace.words),
        "top pairs": show_counts(step.counts, step.pair, most=4, tied_only=False),
    }
    if tied > 1:
        winner = f"{show_pair(step.pair)} wins as {_TIES[trace.rules.ties]}"
        rows["tie"] = f"{tied:,} pairs have a count of {top:,}; {winner}"
    rows["length"] = f"{length(step.before):,} → {length(step.after):,} tokens"
    made = clip(visible("".join(step.pair)), _TOKEN_WIDTH)
    return _block(f"Round {len(trace.merges)}: merge {show_pair(step.pair)} into {made}", rows)


def ending(trace: Trace) -> RenderableType:
    vocab = len(trace.alphabet) + len(trace.merges)
    rows: dict[str, Text | str] = {
        "tokens": _window(trace.chunks, None, trace.words),
        "learned": f"{plural(len(trace.merges), 'merge')}, for a vocab of {vocab:,}",
        "length": plural(length(trace.chunks), "token"),
    }
    return _block(trace.ending, rows)


def tried(trace: Trace, text: str) -> RenderableType:
    """Return a text as the merges so far tokenize it."""
    tokens = trace.tokenize(text)
    rows: dict[str, Text | str] = {"tokens": " ".join(map(visible, tokens))}
    if unseen := sorted(set("".join(tokens)) - trace.alphabet):
        rows["unseen"] = f"{' '.join(map(visible, unseen))}  ({_UNSEEN[trace.rules.unknown]})"
    heading = (
        f"Your text after {plural(len(trace.merges), 'merge')}: {plural(len(tokens), 'token')}"
    )
    return _block(heading, rows)


def _block(heading: str, rows: dict[str, Text | str]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, value in rows.items():
        grid.add_row(f"  {name}", value)
    return Group(Text(heading, "bold"), grid)


def _window(chunks: Sequence[Chunk[str]], pair: Pair | None, words: bool) -> Text:
    """Return the tokens: all of a short text, and of a long one those around the first `pair`."""
    cells: list[tuple[str, str]] = []  # each with its style
    for tokens, weight in chunks:
        starts = {i for i, found in enumerate(pairwise(tokens)) if found == pair}
        cells += [(t, "bold green" if {i, i - 1} & starts else "") for i, t in enumerate(tokens)]
        cells += [(f"×{weight};", "dim")] if words else []
    first = next((i for i, (_, style) in enumerate(cells) if "green" in style), 0)
    is_short = sum(len(token) + 1 for token, _ in cells[:_WINDOW]) <= _WINDOW
    start = 0 if is_short else max(first - 4, 0)
    window = Text("… " if start else "")
    for token, style in cells[start:]:
        if len(window) > _WINDOW and not is_short:
            return window.append("…")
        window.append(clip(visible(token), _TOKEN_WIDTH), style).append(" ")
    window.rstrip()
    return window
