"""The screen of `bench`."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.bench.findings import conclusions, fit_warnings
from bpekata.app.bench.growth import Growth
from bpekata.app.bench.results import (
    PROJECTED_CHARS,
    PROJECTIONS_ASSUME,
    THRESHOLD_NOTE,
    Results,
    rough_duration,
    two_digits,
)
from bpekata.app.bench.trainers import NAIVE
from bpekata.text import printable


def screen(results: Results, run_longer: str) -> Iterator[RenderableType]:
    """Yield the paragraphs of the screen."""
    yield _measurements(results)
    yield _growth(results)
    if notes := [*results.left_out, *_endings(results), *fit_warnings(results, run_longer)]:
        yield "\n".join(notes)
    if results.projections():
        yield Text(f"{PROJECTIONS_ASSUME} {THRESHOLD_NOTE}")
    if results.disagree:
        yield Text(f"Not the same merges as the others: {', '.join(results.disagree)}.", "bold red")
    else:
        yield Text("All gave the same merges, at threshold 2. Times are CPU time.")
    yield Text("\n".join(conclusions(results)))


def _measurements(results: Results) -> Table:
    table = _table("trainer", "characters", "merges", "time", "speed-up", "memory", "pair updates")
    naive = {row.chars: row.seconds for row in results.by_trainer().get(NAIVE, [])}
    for name, rows in results.by_trainer().items():
        for row in rows:
            table.add_row(
                Text(name if row is rows[0] else "", "bold"),
                f"{row.chars:,}",
                f"{row.merges:,}",
                rough_duration(row.seconds),
                f"{two_digits(naive[row.chars] / row.seconds)}×" if row.chars in naive else "",
                f"{'≥ ' if row.peak_is_partial else ''}{two_digits(row.peak_bytes / 1e6)} MB",
                f"{row.pair_updates:,}" if row.pair_updates else "",
            )
    return table


def _growth(results: Results) -> Table:
    projected = f"projected, {PROJECTED_CHARS // 10**6}M chars"
    table = _table("trainer", "time grows like", "pair updates", projected)
    work, projections = results.work_exponents(), results.projections()
    for name, fit in results.growth().items():
        is_known = isinstance(fit, Growth)
        table.add_row(
            Text(name, "bold"),
            str(fit) if is_known else "could not tell",
            f"n^{work[name]:.2f}" if work.get(name) is not None else "",
            str(projections[name]) if is_known else "",
        )
    return table


def _endings(results: Results) -> Iterator[str]:
    """Yield why a trainer stopped, unless the bench's own time simply ran out."""
    for name, reason in results.dropped.items():
        if name not in results.out_of_time:
            yield f"{name} was dropped: {printable(reason)}"


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=None, header_style="dim", pad_edge=False)
    for heading in others:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
