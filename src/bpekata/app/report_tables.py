"""The tables under a verdict: the rounds up to the one that goes wrong, or the times of a pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bpekata.checks.spy import Timing
from bpekata.notation import Pair, show_chunks, show_counts, show_pair
from bpekata.runner.failure import EncodingRow, Failure, TrainingRow
from bpekata.text import duration

_MAX_ROWS = 6
_SHORT_TEXT = 24  # tokens; the rows of a longer text wrap, so only two of them are shown


@dataclass(frozen=True)
class Cell:
    """Plain text. If it spells tokens or a pair, a front end may draw those instead."""

    text: str = ""
    chunks: Sequence[tuple[Sequence[Any], int]] = ()
    pair: Pair | None = None


@dataclass(frozen=True)
class TableRow:
    cells: list[Cell]
    is_wrong: bool = False  # whether this is where the answer first goes wrong
    is_yours: bool = False  # whether it holds the answer's own values, and not the right ones


@dataclass(frozen=True)
class ReportTable:
    caption: str
    headings: list[str]
    rows: list[TableRow]
    detail_column: int | None = None  # A narrow screen may put it under the column to its left.
    note: str = ""


def failure_table(failure: Failure) -> ReportTable | None:
    if rounds := [row for row in failure.table if isinstance(row, TrainingRow)]:
        return _training_table(rounds)
    if merges := [row for row in failure.table if isinstance(row, EncodingRow)]:
        return _encoding_table(merges)
    return None


def timings_table(timings: Sequence[Timing]) -> ReportTable:
    return ReportTable(
        "Your times, beside the reference's",
        ["input", "length", "your time", "our time", "your growth", "our growth"],
        [_timing_row(each) for each in timings],
        detail_column=1,
        note="Growth is how much longer twice the text takes: linear is 2×, and quadratic 4×.",
    )


def _training_table(rounds: Sequence[TrainingRow]) -> ReportTable:
    last = rounds[-1]
    is_short = sum(len(tokens) for tokens, _ in last.chunks) <= _SHORT_TEXT
    shown = rounds[-_MAX_ROWS:] if is_short else rounds[-2:]
    rows = [TableRow(_round_cells(each), is_wrong=each is last) for each in shown]
    if last.your_tokens is not None or last.your_counts is not None:
        rows.append(_own_row(last))
    headings = ["round", "tokens", "top pairs", "expected", "yours"]
    return ReportTable("The rounds, up to the one that goes wrong", headings, rows, detail_column=2)


def _round_cells(row: TrainingRow) -> list[Cell]:
    counts = Cell(show_counts(row.counts, row.yours))
    yours = _pair(row.yours, "stop") if row.is_known else Cell("?")
    return [Cell(str(row.number)), _chunks(row.chunks), counts, _pair(row.expected, "stop"), yours]


def _own_row(row: TrainingRow) -> TableRow:
    """Return what the learner's own variables held in this round, where that differs."""
    tokens = Cell() if row.your_tokens is None else _chunks([(row.your_tokens, 1)])
    counts = Cell() if row.your_counts is None else Cell(show_counts(row.your_counts, row.expected))
    return TableRow([Cell("yours"), tokens, counts, Cell(), Cell()], is_yours=True)


def _encoding_table(merges: Sequence[EncodingRow]) -> ReportTable:
    rows = []
    for each in merges[-_MAX_ROWS - 1 :]:
        cells = [Cell(each.label), _pair(each.pair, ""), _chunks([(each.tokens, 1)])]
        rows.append(TableRow(cells, is_wrong=each is merges[-1]))
    return ReportTable("The tokens after each merge", ["merge", "pair", "tokens"], rows)


def _timing_row(timing: Timing) -> TableRow:
    times = [duration(timing.seconds), duration(timing.reference_seconds)]
    growths = [f"{each:.1f}×" if each else "–" for each in (timing.growth, timing.reference_growth)]
    return TableRow([Cell(text) for text in [timing.about, f"{timing.size:,}", *times, *growths]])


def _chunks(chunks: Sequence[tuple[Sequence[Any], int]]) -> Cell:
    return Cell(show_chunks(chunks), chunks=chunks)


def _pair(pair: Pair | None, otherwise: str) -> Cell:
    return Cell(show_pair(pair), pair=pair) if pair else Cell(otherwise)
