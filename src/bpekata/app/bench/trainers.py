"""The trainers to measure: references with a `bench_name`, and the learner's passing ones."""

from dataclasses import dataclass

from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import Kata, katas
from bpekata.runner.snapshot import Snapshot

NAIVE, INCREMENTAL = "naive", "incremental"


@dataclass(frozen=True)
class Trainer:
    name: str
    kata: Kata
    snapshot: Snapshot
    is_own: bool = False


def trainers(session: Session) -> tuple[list[Trainer], list[str]]:
    """Return the trainers, and a sentence for each of the learner's that cannot take part."""
    progress, references, own, left_out = Progress(session), [], [], []
    for kata in (kata for kata in katas() if kata.trains_on == "text"):
        if kata.bench_name:
            snapshot, _ = progress.reader.snapshot(kata, kata.solution)
            references.append(Trainer(kata.bench_name, kata, snapshot))
        if session.nearest_workspace and (passing := progress.passing_snapshot(kata)):
            own.append(Trainer(f"yours-{kata.id}", kata, passing, is_own=True))
        elif session.nearest_workspace and progress.verdict(kata).state == "failing":
            left_out.append(f"Your kata {kata.number} is left out, because it fails its tests.")
    return references + own, left_out
