"""bench."""

from pathlib import Path

import click

from bpekata.app.bench import running
from bpekata.app.bench.results import PROJECTED_CHARS, Results
from bpekata.errors import InputError
from bpekata.files import check_writable
from bpekata.invocation import short_path
from bpekata.terminal.commands.options import EXISTING_FILE, NEW_FILE, json_option, session
from bpekata.terminal.output import show_all, show_json
from bpekata.terminal.screens.bench import screen
from bpekata.terminal.screens.chart import check_drawable, draw


@click.command()
@click.option("--file", type=EXISTING_FILE, help="Train on this text, not on the built-in words.")
@click.option("--plot", type=NEW_FILE, help="Draw a chart in this .png or .svg file.")
@click.option("--seconds", type=click.IntRange(1, 150), default=28, help="About how long to take.")
@json_option
def bench(file: Path | None, plot: Path | None, seconds: int, as_json: bool) -> int:
    """Time the naive, incremental and vectorised trainers, and yours."""
    if plot:
        check_drawable(plot)
        check_writable(plot, [file])
    results = running.bench(session(), file, seconds)
    if plot:
        draw(results, plot)
    if as_json:
        show_json(_json(results))
    else:
        show_all([*screen(results), *([f"The chart is in {short_path(plot)}."] if plot else [])])
    if results.stopped:
        raise InputError(results.stopped)
    return int(bool(results.disagree))


def _json(results: Results) -> dict[str, object]:
    return {
        "rows": [vars(row) for row in results.rows],
        "exponents": {name: round(k, 2) for name, k in results.exponents().items()},
        "projection": {"chars": PROJECTED_CHARS, "seconds": results.projections()},
        "on_a_run": [vars(row) for row in results.on_a_run],
        "dropped": results.dropped,
        "disagree": results.disagree,
        "stopped": results.stopped,
    }
