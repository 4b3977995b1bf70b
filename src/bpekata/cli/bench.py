"""bench."""

from pathlib import Path

import click

from bpekata.bench import running
from bpekata.bench.trainers import trainers
from bpekata.checks.prose import babble
from bpekata.cli.common import (
    EXISTING_FILE,
    NEW_FILE,
    grading,
    json_option,
    print_json,
    print_paragraphs,
)
from bpekata.display.bench import screen
from bpekata.display.chart import check_drawable, draw
from bpekata.display.report import nearby
from bpekata.display.terminal import passing_status
from bpekata.errors import InputError
from bpekata.files import check_writable, read_text
from bpekata.practice.workspace import Workspace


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
    text = read_text(file, running.LONGEST_FILE) if file else babble(running.BUILT_IN_CHARS)
    contenders = trainers(None)
    if workspace := Workspace.nearest():
        with grading(workspace) as progress:
            contenders = trainers(progress)
    with passing_status() as say:
        results = running.bench(text, contenders, seconds, say)
    if plot:
        draw(results, plot)
    if as_json:
        print_json(results.as_json())
    else:
        print_paragraphs(
            [*screen(results), *([f"The chart is in {nearby(plot)}."] if plot else [])]
        )
    if results.stopped:
        raise InputError(results.stopped)
    return int(bool(results.disagree))
