"""The table under a failure, which ends at the round that goes wrong."""

from rich.table import Table
from rich.text import Text

from bpekata.app.results import EncodingRow, Failure, TrainingRow
from bpekata.notation import show_chunks, show_counts, show_pair, show_tokens

_MOST_ROWS = 6
_SHORT_TEXT = 24  # tokens; the rows of a longer text wrap, so only two of them are shown


def cells(failure: Failure) -> list[list[str]]:
    """Return the headings, and then the last few rows. Return nothing if there is no table."""
    rows = [_row(each) for each in failure.table]
    match failure.table:
        case [TrainingRow(chunks=chunks), *_]:
            is_short = sum(len(tokens) for tokens, _ in chunks) <= _SHORT_TEXT
            headings = ["round", "tokens", "top pairs", "expected", "yours"]
            return [headings, *rows[-(_MOST_ROWS if is_short else 2) :]]
        case [EncodingRow(), *_]:
            return [["merge", "pair", "tokens"], *rows[-_MOST_ROWS - 1 :]]
    return []


def table(failure: Failure) -> Table:
    headings, *rows, last = cells(failure)
    grid = Table.grid(padding=(0, 2))
    for _ in range(len(headings) + 1):
        grid.add_column(overflow="fold")
    grid.add_row(*headings, style="dim")
    for row in rows:
        grid.add_row(*row)
    grid.add_row(*last[:-1], Text(last[-1], "red"), Text("←", "bold red"))
    return grid


def _row(row: TrainingRow | EncodingRow) -> list[str]:
    if isinstance(row, EncodingRow):
        return [row.label, show_pair(row.pair) if row.pair else "", show_tokens(row.tokens)]
    choices = [show_pair(pair) if pair else "stop" for pair in (row.expected, row.yours)]
    return [str(row.number), show_chunks(row.chunks), show_counts(row.counts, row.yours), *choices]
