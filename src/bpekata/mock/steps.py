"""What a candidate can do in a mock. Each step is recorded, for the debrief."""

import re
from dataclasses import dataclass

from bpekata.errors import InputError
from bpekata.grading.verdict import Failure
from bpekata.mock import judging
from bpekata.mock.interviewer import Reply
from bpekata.mock.script import Question
from bpekata.mock.sitting import Sitting

LONGEST = 5_000  # characters, in a question or an answer


@dataclass(frozen=True)
class Submission:
    parts: dict[str, bool]
    failure: Failure | None
    overtime: bool


def ask(sitting: Sitting, question: str) -> Reply:
    reply = sitting.interviewer.reply(_checked(question, "question"))
    sitting.record("asked", question=question, topic=reply.topic)
    return reply


def hint(sitting: Sitting) -> str:
    """Return the next hint for the part that the candidate is on. The last may be had again."""
    hints = sitting.interviewer.round.hints
    part = next((part for part in hints if part not in passed_parts(sitting)), None)
    if part is None:
        return "Every part has passed, so there is nothing to hint at."
    given = sum(event.data["part"] == part for event in sitting.events("hint"))
    if given >= len(hints[part]):
        return f"That was my last for {part}: {hints[part][-1]}"
    sitting.record("hint", part=part)
    return hints[part][given]


def run(sitting: Sitting) -> judging.Tryout:
    sitting.record("ran")
    return judging.try_example(sitting.file, sitting.interviewer)


def submit(sitting: Sitting) -> Submission:
    at = sitting.elapsed  # Grading takes a moment, which is not the candidate's.
    judged = judging.judge(sitting.file, sitting.interviewer)
    sitting.record(
        "submitted", at, passed=judged.passed, assumed=judged.assumed, mistakes=judged.mistakes
    )
    parts = {part: part in judged.passed for part in sitting.interviewer.round.parts}
    return Submission(parts, judged.failure, at > sitting.seconds)


def answer(sitting: Sitting, text: str) -> str:
    """Record an answer to the open question, and return what the interviewer says to it."""
    question = open_question(sitting)
    if question is None:
        raise InputError("no question is open. They are asked as the parts pass")
    _checked(text, "answer")
    choice = _choice(question.choices, text) if question.choices else None
    sitting.record("answered", question=question.name, text=text, choice=choice)
    if choice is None:
        return "Thank you. The debrief shows that beside a model answer."
    return f"{'Right.' if choice == question.right else 'Not quite. It is'} {question.model}"


def open_question(sitting: Sitting) -> Question | None:
    answered = {event.data["question"] for event in sitting.events("answered")}
    due = (q for q in sitting.interviewer.round.questions if q.after in passed_parts(sitting))
    return next((question for question in due if question.name not in answered), None)


def passed_parts(sitting: Sitting) -> set[str]:
    """Return the parts that have passed at any time."""
    return {part for event in sitting.events("submitted") for part in event.data["passed"]}


def warning(sitting: Sitting) -> str | None:
    """Return the latest warning that is due, unless it has been given."""
    warnings = {sitting.seconds / 2: "Half of the time has gone."}
    if sitting.seconds > 300:
        warnings[300] = "Five minutes left."
    warnings[0] = "Time is up. You may go on, but only what you saved in time counts."
    due = min((left for left in warnings if sitting.left <= left), default=None)
    if due is None or any(event.data["left"] == due for event in sitting.events("warned")):
        return None
    sitting.record("warned", left=due)
    return warnings[due]


def _checked(text: str, what: str) -> str:
    if not text.strip():
        raise InputError(f"the {what} is empty")
    if len(text) > LONGEST:
        raise InputError(f"the {what} is over the limit of {LONGEST:,} characters")
    return text


def _choice(choices: dict[str, str], text: str) -> str:
    """Return the letter that an answer names, by itself or by its formula.

    >>> [_choice({"a": "O(n)", "b": "O(n·m)"}, text) for text in ["B)", "it is O(m * n)", "1"]]
    ['b', 'b', 'a']
    """
    labels = {label: letter for n, letter in enumerate(choices, 1) for label in (letter, str(n))}
    formulas = {_formula(formula): letter for letter, formula in choices.items()}
    written = [*re.findall(r"(?i)o\s*\([^)]*\)+", text), text]
    named = {formulas[each] for each in map(_formula, written) if each in formulas}
    label = re.match(r"\W*(\w)($|[^\w\s*·]|\s+o\s*\()", text.strip().lower())
    if label and label[1] in labels:
        return labels[label[1]]
    if len(named) == 1:
        return named.pop()
    raise InputError(f"answer with one letter: {', '.join(choices)}")


def _formula(text: str) -> str:
    plain = text.lower().replace("²", "2").replace("log", "L").replace("times", "")
    return re.sub(r"[\s*·×x^()o.]", "", plain).replace("mn", "nm")
