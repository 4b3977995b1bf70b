"""Who takes part: three references, and the learner's own passing trainers."""

from dataclasses import dataclass

from bpekata.course.catalogue import find
from bpekata.grading.answer import Answer
from bpekata.practice.progress import Progress

NAIVE, INCREMENTAL, VECTORISED = "naive", "incremental", "vectorised"


@dataclass(frozen=True)
class Trainer:
    name: str
    answer: Answer


def trainers(progress: Progress | None) -> list[Trainer]:
    """Return the references, and with a workspace the learner's trainers that pass."""
    references = {NAIVE: find(4), INCREMENTAL: find(8), VECTORISED: find(10)}
    own = progress.passed(4, 7, 8, 10).values() if progress else []
    return [
        *(Trainer(name, Answer(kata, kata.solution)) for name, kata in references.items()),
        *(Trainer(f"yours-{answer.kata.id}", answer) for answer in own),
    ]
