"""What a bench has shown, in sentences that every front end uses."""

from collections.abc import Iterator

from bpekata.app.bench.growth import CannotTell
from bpekata.app.bench.results import Results, Row, rough_duration
from bpekata.app.bench.trainers import INCREMENTAL, NAIVE

# Two times closer than this count as a draw, since another run could reverse them.
_CLEAR_LEAD = 1.5


def fit_warnings(results: Results, run_longer: str) -> Iterator[str]:
    """For each exponent that could not be fitted, yield the reason and what would help."""
    for name, fit in results.growth().items():
        if isinstance(fit, CannotTell):
            advice = ""
            if name in results.out_of_time:
                advice = f" {run_longer}"
            elif name not in results.dropped:
                advice = " Use a longer text."
            yield f"Could not tell how {name} grows: {fit.reason}.{advice}"


def conclusions(results: Results) -> Iterator[str]:
    """Yield where the incremental trainer wins, and where the naive one does."""
    rows = results.by_trainer()
    both = list(zip(rows.get(NAIVE, []), rows.get(INCREMENTAL, []), strict=False))
    for naive, incremental in both[-1:]:
        yield (
            f"On {naive.chars:,} characters the naive trainer makes"
            f" {naive.pair_updates:,} pair updates, and the incremental one"
            f" {incremental.pair_updates:,}."
        )
    for name, exponent in results.line_exponents().items():
        if exponent is not None:
            yield f"The lines that {name} runs grow like n^{exponent:.2f}, on any machine."
    leaner = [
        naive.chars
        for naive, other in both
        if _CLEAR_LEAD * naive.peak_bytes < other.peak_bytes and not naive.peak_is_partial
    ]
    memory = f", and needs less memory at {leaner[-1]:,} characters" if leaner else ""
    yield f"The naive trainer has the shortest code{memory}."
    if len(results.on_a_run) == 2:
        yield _on_a_run(*results.on_a_run)


def _on_a_run(naive: Row, incremental: Row) -> str:
    verb = "wins, with" if _CLEAR_LEAD * naive.seconds < incremental.seconds else "takes"
    return (
        f"Its time depends on the merges: on aaaa… ({naive.chars:,} characters, {naive.merges}"
        f" merges) it {verb} {rough_duration(naive.seconds)} against"
        f" the incremental trainer's {rough_duration(incremental.seconds)}."
    )
