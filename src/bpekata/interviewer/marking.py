"""Mark an answer to a spoken question. The mock and the quiz both use this."""

import re
from collections.abc import Iterable

from bpekata.errors import InputError
from bpekata.interviewer import complexity
from bpekata.interviewer.questions import Question

LIST_IDS = "List the ids in order, such as 7, 8, 9"


def mark(question: Question, seed: int, text: str) -> bool | None:
    """Return whether an answer is right, or None if the candidate is to tick its key points.

    An answer that cannot be read raises InputError, whose message asks for it again.
    """
    if question.points:
        return None
    if question.exercise:
        made = question.exercise(seed)
        right, how = made.mark(text), made.how
    else:
        choices = question.choices or {}
        right = complexity.is_right(text, question.accepts, choices)
        listed = ", ".join(f"{letter}) {formula}" for letter, formula in choices.items())
        how = f"What is the time in all? Give it in n and m, or as one letter: {listed}"
    if right is None:
        raise InputError(f"I could not read one answer in that. {how}. To move on, say `skip`")
    return right


def mark_ids(right: list[int], answer: str) -> bool | None:
    lists = re.findall(r"\[[-\d,\s]+\]", answer)
    numbers = re.findall(r"-?\d{1,9}", lists[-1] if lists else answer)
    return [*map(int, numbers)] == right if numbers else None


def ticked(question: Question, words: Iterable[str]) -> list[int]:
    """Return the numbers of the key points that some words name: "1 3", "1,2", "all" or "none"."""
    said = " ".join(words).lower().replace(",", " ").split()
    numbers = range(1, len(question.points) + 1)
    if said in (["all"], ["none"], ["0"]):
        return list(numbers) if said == ["all"] else []
    if not said or not set(said) <= set(map(str, numbers)):
        raise InputError(f"tick the points by number, from 1 to {numbers[-1]}, or say all or none")
    return sorted(set(map(int, said)))
