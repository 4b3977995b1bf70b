"""The screens of `trace`."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from itertools import islice, pairwise

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.explore import Trace, length
from bpekata.app.results import Chunk, Pair, TrainingRound
from bpekata.notation import TIE_WINNERS, show_counts, show_pair
from bpekata.text import clip, plural, visible

_WINDOW = 120  # characters of tokens
_TOKEN_WIDTH = 40
_MERGING = "bold green"
_UNSEEN = {"raise": "encode raises", "replace": "encode gives -1", "skip": "encode skips these"}


def one_round(trace: Trace, step: TrainingRound[str]) -> RenderableType:
    """Return the round that has just been made."""
    top = step.counts[step.pair]
    tied = sum(count == top for count in step.counts.values())
    leaders = nsmallest(5, step.counts, key=lambda pair: (-step.counts[pair], pair))
    counts = {pair: step.counts[pair] for pair in [*leaders, step.pair]}
    rows: dict[str, Text | str] = {
        "tokens": _window(step.before, step.pair, trace.words),
        "top pairs": show_counts(counts, step.pair, most=4, tied_only=False),
    }
    if tied > 1:
        winner = f"{show_pair(step.pair)} wins as {TIE_WINNERS[trace.rules.ties]}"
        rows["tie"] = f"{tied:,} pairs have a count of {top:,}; {winner}"
    rows["length"] = f"{length(step.before):,} → {length(step.after):,} tokens"
    return block(heading(len(trace.merges), step.pair), rows)


def heading(number: int, pair: Pair) -> str:
    return f"Round {number}: merge {show_pair(pair)} into {short(''.join(pair))}"


def short(token: str, width: int = _TOKEN_WIDTH) -> str:
    """Return a token as it is shown. A very long one is clipped first, to save time."""
    return clip(visible(clip(token, 4 * width)), width)


def stop_reason(trace: Trace) -> RenderableType:
    vocab = len(trace.alphabet) + len(trace.merges)
    rows: dict[str, Text | str] = {
        "tokens": _window(trace.chunks, None, trace.words),
        "learned": f"{plural(len(trace.merges), 'merge')}, for a vocab of {vocab:,}",
        "length": plural(length(trace.chunks), "token"),
    }
    return block(trace.stop_reason, rows)


def sample_tokens(trace: Trace, text: str) -> RenderableType:
    """Return a text as the merges so far tokenize it."""
    tokens = trace.tokenize(text)
    rows: dict[str, Text | str] = {"tokens": " ".join(map(visible, tokens))}
    if unseen := sorted(set("".join(tokens)) - trace.alphabet):
        rows["unseen"] = f"{' '.join(map(visible, unseen))}  ({_UNSEEN[trace.rules.unknown]})"
    title = f"Your text after {plural(len(trace.merges), 'merge')}: {plural(len(tokens), 'token')}"
    return block(title, rows)


def block(title: str, rows: dict[str, Text | str]) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, value in rows.items():
        grid.add_row(f"  {name}", value)
    return Group(Text(title, "bold"), grid)


def _window(chunks: Sequence[Chunk[str]], pair: Pair | None, words: bool) -> Text:
    """Return the tokens: all of a short text, and of a long one those around the first `pair`."""
    is_short = (
        sum(len(token) + 1 for token, _ in islice(_cells(chunks, pair, words), _WINDOW)) <= _WINDOW
    )
    start = 0
    if pair and not is_short:
        styles = (style for _, style in _cells(chunks, pair, words))
        start = max(next(i for i, style in enumerate(styles) if style == _MERGING) - 4, 0)
    window = Text("… " if start else "")
    for token, style in islice(_cells(chunks, pair, words), start, None):
        if len(window) > _WINDOW and not is_short:
            return window.append("…")
        window.append(short(token), style).append(" ")
    window.rstrip()
    return window


def _cells(
    chunks: Sequence[Chunk[str]], pair: Pair | None, words: bool
) -> Iterator[tuple[str, str]]:
    """Yield each token with its style, and after each word its count."""
    for tokens, weight in chunks:
        ends_pair = False
        for found in pairwise([*tokens, ""]):
            yield found[0], _MERGING if ends_pair or found == pair else ""
            ends_pair = found == pair
        if words:
            yield f"×{weight};", "dim"
