"""The tables under a verdict: the rounds up to the one that goes wrong, or the times of a pass."""

from rich.table import Table
from rich.text import Text

from bpekata.app.results import EncodingRow, Failure, TrainingRow, Verdict
from bpekata.notation import show_chunks, show_counts, show_pair, show_tokens
from bpekata.text import duration

_MAX_ROWS = 6
_SHORT_TEXT = 24  # tokens; the rows of a longer text wrap, so only two of them are shown


def cells(failure: Failure) -> list[list[str]]:
    """Return the headings, and then the last few rows. Return nothing if there is no table."""
    rows = [_row(each) for each in failure.table]
    match failure.table:
        case [*_, TrainingRow() as last]:
            is_short = sum(len(tokens) for tokens, _ in last.chunks) <= _SHORT_TEXT
            headings = ["round", "tokens", "top pairs", "expected", "yours"]
            return [headings, *rows[-(_MAX_ROWS if is_short else 2) :], *_own_row(last)]
        case [EncodingRow(), *_]:
            return [["merge", "pair", "tokens"], *rows[-_MAX_ROWS - 1 :]]
    return []


def table(failure: Failure) -> Table:
    headings, *rows = cells(failure)
    wrong = rows[-2] if isinstance(failure.table[0], TrainingRow) and not rows[-1][-1] else rows[-1]
    grid = Table.grid(padding=(0, 2))
    for _ in range(len(headings) + 1):
        grid.add_column(overflow="fold")
    grid.add_row(*headings, style="dim")
    for row in rows:
        if row is wrong:
            grid.add_row(*row[:-1], Text(row[-1], "red"), Text("←", "bold red"))
        else:
            grid.add_row(*row, style="red" if row[0] == "yours" else None)
    return grid


def timings(verdict: Verdict) -> list[Table | Text]:
    grid = Table("input", box=None, header_style="dim", pad_edge=False)
    for heading in ("length", "your time", "our time", "your growth", "our growth"):
        grid.add_column(heading, justify="right", no_wrap=True)
    for each in verdict.timings:
        times = duration(each.seconds), duration(each.reference_seconds)
        growths = [f"{g:.1f}×" if g else "–" for g in (each.growth, each.reference_growth)]
        grid.add_row(each.about, f"{each.size:,}", *times, *growths)
    key = "Growth is how much longer twice the text takes: linear is 2×, and quadratic 4×."
    return [grid, Text(key, "dim")]


def _own_row(row: TrainingRow) -> list[list[str]]:
    """Return a row with what the learner's own variables held in this round, where that differs."""
    if row.your_tokens is None and row.your_counts is None:
        return []
    tokens = "" if row.your_tokens is None else show_tokens(row.your_tokens)
    counts = "" if row.your_counts is None else show_counts(row.your_counts, row.expected)
    return [["yours", tokens, counts, "", ""]]


def _row(row: TrainingRow | EncodingRow) -> list[str]:
    if isinstance(row, EncodingRow):
        return [row.label, show_pair(row.pair) if row.pair else "", show_tokens(row.tokens)]
    choices = [show_pair(pair) if pair else "stop" for pair in (row.expected, row.yours)]
    if not row.is_known:
        choices[1] = "?"
    return [str(row.number), show_chunks(row.chunks), show_counts(row.counts, row.yours), *choices]
