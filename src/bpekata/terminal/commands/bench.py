"""The `bench` command."""

import shlex
from pathlib import Path

import click

from bpekata.app.bench import running, schedule
from bpekata.app.bench.findings import fit_warnings
from bpekata.app.bench.growth import Growth
from bpekata.app.bench.results import PROJECTED_CHARS, PROJECTIONS_ASSUME, THRESHOLD_NOTE, Results
from bpekata.errors import InputError
from bpekata.invocation import program, short_path
from bpekata.outputs import check_output
from bpekata.terminal.commands.options import EXISTING_FILE, NEW_FILE, json_option, session
from bpekata.terminal.output import show_all, show_json
from bpekata.terminal.screens.bench import screen
from bpekata.terminal.screens.chart import CHART, check_drawable, draw


@click.command()
@click.option("--file", type=EXISTING_FILE, help="Train on this text, not on the built-in words.")
@click.option("--plot", type=NEW_FILE, help="Draw a chart in this .png or .svg file.")
@click.option(
    "--seconds",
    type=click.IntRange(1, running.MAX_SECONDS),
    help="About how long to take. Otherwise half a minute, or up to two while a fit is weak.",
)
@json_option
def bench(file: Path | None, plot: Path | None, seconds: int | None, as_json: bool) -> int:
    """Time the naive, incremental and vectorised trainers, and yours."""
    if plot:
        check_drawable(plot)
        check_output(plot, CHART, [file])
    results = running.bench(session(), file, seconds)
    if plot:
        draw(results, plot)
    run_longer = _how_to_run_longer(file, seconds)
    if as_json:
        show_json(_json(results, run_longer))
    else:
        show_all(
            [
                *screen(results, run_longer),
                *([f"The chart is in {short_path(plot)}."] if plot else []),
            ]
        )
    if results.stopped:
        raise InputError(results.stopped)
    return int(bool(results.disagree))


def _how_to_run_longer(file: Path | None, seconds: int | None) -> str:
    if seconds is None or seconds == running.MAX_SECONDS:
        return "Run it again when the machine is idle."
    longer = min(max(3 * seconds, schedule.USUAL_SECONDS), running.MAX_SECONDS)
    on_file = f" --file {shlex.quote(str(file))}" if file else ""
    return f"Run longer: {program()} bench --seconds {longer}{on_file}"


def _rounded(exponents: dict[str, float | None]) -> dict[str, float | None]:
    return {name: None if k is None else round(k, 2) for name, k in exponents.items()}


def _json(results: Results, run_longer: str) -> dict[str, object]:
    unknown, projections = dict.fromkeys(results.trainers), results.projections()
    margins = {
        name: fit.margin for name, fit in results.growth().items() if isinstance(fit, Growth)
    }
    return {
        "rows": [vars(row) for row in results.rows],
        "exponents": _rounded(results.exponents()),
        "margins": _rounded({**unknown, **margins}),
        "work_exponents": _rounded(results.work_exponents()),
        "line_exponents": _rounded(results.line_exponents()),
        "left_out": results.left_out,
        "could_not_tell": list(fit_warnings(results, run_longer)),
        "projection": {
            "chars": PROJECTED_CHARS,
            "seconds": unknown | {name: each.seconds for name, each in projections.items()},
            "range": unknown
            | {name: [each.least, each.most] for name, each in projections.items()},
            "assumes": f"{PROJECTIONS_ASSUME} {THRESHOLD_NOTE}",
        },
        "on_a_run": [vars(row) for row in results.on_a_run],
        "dropped": results.dropped,
        "disagree": results.disagree,
        "stopped": results.stopped,
    }
