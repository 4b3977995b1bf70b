"""The screen of `bench`."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bpekata.app.bench.results import PROJECTED_CHARS, Results, Row
from bpekata.app.bench.trainers import INCREMENTAL, NAIVE
from bpekata.text import duration, printable


def screen(results: Results) -> Iterator[RenderableType]:
    """Yield the paragraphs of the screen."""
    yield _measurements(results)
    yield _growth(results)
    if results.disagree:
        yield Text(f"Not the same merges as the others: {', '.join(results.disagree)}.", "bold red")
    else:
        yield Text("All gave the same merges, at threshold 2. Times are CPU time.")
    yield Text("\n".join(_lessons(results)))


def _measurements(results: Results) -> Table:
    table = _table("trainer", "characters", "merges", "time", "speed-up", "memory", "pair updates")
    naive = {row.chars: row.seconds for row in results.by_trainer().get(NAIVE, [])}
    for name, rows in results.by_trainer().items():
        for row in rows:
            table.add_row(
                Text(name if row is rows[0] else "", "bold"),
                f"{row.chars:,}",
                f"{row.merges:,}",
                duration(row.seconds),
                f"{naive[row.chars] / row.seconds:,.1f}×" if row.chars in naive else "",
                f"{row.peak_bytes / 1e6:,.2f} MB",
                f"{row.pair_updates:,}" if row.pair_updates else "",
            )
    return table


def _growth(results: Results) -> Table:
    table = _table("trainer", "grows like", f"{PROJECTED_CHARS:,}, projected")
    table.add_column("dropped", style="dim")
    exponents, projections = results.exponents(), results.projections()
    for name in {**exponents, **results.dropped}:
        figures = ["", ""]
        if name in exponents:
            figures = [f"n^{exponents[name]:.2f}", f"~ {duration(projections[name])}"]
        table.add_row(Text(name, "bold"), *figures, printable(results.dropped.get(name, "")))
    return table


def _lessons(results: Results) -> Iterator[str]:
    rows = results.by_trainer()
    both = list(zip(rows.get(NAIVE, []), rows.get(INCREMENTAL, []), strict=False))
    for naive, incremental in both[-1:]:
        yield (
            f"On {naive.chars:,} characters the naive trainer makes"
            f" {naive.pair_updates:,} pair updates, and the incremental one"
            f" {incremental.pair_updates:,}."
        )
    leaner = [naive.chars for naive, other in both if naive.peak_bytes < other.peak_bytes]
    memory = f", and on memory at {leaner[-1]:,} characters" if leaner else ""
    yield f"The naive trainer wins on length of code{memory}. Its time depends on the merges:"
    if len(results.on_a_run) == 2:
        yield _on_a_run(*results.on_a_run)


def _on_a_run(naive: Row, incremental: Row) -> str:
    verb = "wins, with" if naive.seconds < incremental.seconds else "takes"
    return (
        f"on aaaa… ({naive.chars:,} characters, {naive.merges} merges) it {verb}"
        f" {duration(naive.seconds)} against {duration(incremental.seconds)}."
    )


def _table(first: str, *others: str) -> Table:
    table = Table(first, box=None, header_style="dim", pad_edge=False)
    for heading in others:
        table.add_column(heading, justify="right", no_wrap=True)
    return table
