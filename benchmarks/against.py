"""`make latency AGAINST=commit`: time the long waits in fresh clones of that commit and of HEAD."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from bpekata import MATERIAL

WAITS = {
    "first": ["make", "test"],
    "verify": ["make", "verify"],
    "ci": ["bash", ".ci/run"],
}
TURNS = {"first": 5}  # A short wait varies more, so its median counts.


def seconds_in_a_fresh_clone(commit: str, wait: str) -> float:
    with tempfile.TemporaryDirectory() as folder:

        def run(*words: str | Path) -> None:
            subprocess.run(words, cwd=folder, check=True, capture_output=True)

        run("git", "clone", MATERIAL, ".")
        run("git", "checkout", commit)
        if wait == "verify":  # Installing is timed as a part of the other two.
            run("sh", "scripts/setup.sh", "dev")
        started = time.perf_counter()
        run(*WAITS[wait])
        return time.perf_counter() - started


@click.command()
@click.argument("commit")
@click.argument("waits", nargs=-1, type=click.Choice(list(WAITS)))
def main(commit: str, waits: tuple[str, ...]) -> None:
    """Time the named WAITS, or all of them, at COMMIT and at HEAD."""
    for wait in waits or WAITS:
        turns = [
            [seconds_in_a_fresh_clone(each, wait) for each in (commit, "HEAD")]
            for _ in range(TURNS.get(wait, 1))
        ]
        before, now = map(median, zip(*turns, strict=True))
        name = " ".join(WAITS[wait])
        click.echo(f"{name:14}{before:7.0f} s at {commit}{now:7.0f} s now{now / before:7.2f}×")


if __name__ == "__main__":
    main()
