"""What a candidate can do in a mock. Each step is recorded for the debrief."""

import re
from dataclasses import dataclass

from bpekata.app.interview.mock import Mock
from bpekata.errors import InputError
from bpekata.grading.mock import ExampleRun, Judgement, judge, try_example
from bpekata.grading.sources import Reader
from bpekata.interviewer.interviewer import Reply
from bpekata.runner.failure import Failed, Failure

LONGEST = 5_000  # characters in a question or an answer


@dataclass(frozen=True)
class Submission:
    parts: dict[str, bool]  # whether each passed
    failure: Failure | None
    overtime: bool


def ask(mock: Mock, question: str) -> Reply:
    reply = mock.interviewer.reply(_checked(question, "question"))
    mock.record.add("asked", question=question, topic=reply.topic)
    return reply


def hint(mock: Mock) -> str:
    """Return the next hint for the part that the candidate is on. The last one is repeated."""
    hints = mock.interviewer.round.hints
    part = next((part for part in hints if part not in mock.passed_parts), None)
    if part is None:
        return "Every part has passed, so there is nothing to hint at."
    given = sum(event.data["part"] == part for event in mock.record.events("hint"))
    if given >= len(hints[part]):
        return f"That was my last hint for {part}: {hints[part][-1]}"
    mock.record.add("hint", part=part)
    return hints[part][given]


def run(mock: Mock) -> ExampleRun:
    at = mock.record.elapsed
    try:
        result = try_example(mock.session.runner, mock.snapshot(Reader()), mock.interviewer)
    except Failed as error:
        result = ExampleRun([], error.failure)
    mock.record.add("ran", at)
    return result


def submit(mock: Mock) -> Submission:
    at = mock.record.elapsed  # The time that grading takes is not the candidate's.
    mock.session.on_progress("Running my tests…")
    result = judge_code(mock, Reader())
    found = {"passed": result.passed, "assumed": result.assumed, "mistakes": result.mistakes}
    mock.record.add("submitted", at, **found)
    parts = {part: part in result.passed for part in mock.interviewer.round.parts}
    return Submission(parts, result.failure, at > mock.record.seconds)


def judge_code(mock: Mock, reader: Reader) -> Judgement:
    """Run the hidden tests on the candidate's file, as `reader` gives it."""
    try:
        return judge(mock.session.runner, mock.snapshot(reader), mock.interviewer)
    except Failed as error:
        return Judgement([], error.failure)


def answer(mock: Mock, text: str) -> str:
    """Record an answer to the open question, and return what the interviewer says to it."""
    with mock.record.changing():
        if (question := mock.open_question) is None:
            raise InputError("no question is open. They are asked as the parts pass")
        _checked(text, "answer")
        choice = _choice(question.choices, text) if question.choices else None
        mock.record.add("answered", question=question.name, text=text, choice=choice)
    if choice is None:
        return "Thank you. The debrief shows that beside a model answer."
    return f"{'Right.' if choice == question.right else 'Not quite. It is'} {question.model}"


def time_warning(mock: Mock) -> str | None:
    """Return the latest warning about the time that is due, unless it has been given."""
    record = mock.record
    warnings = {record.seconds / 2: "Half of the time has gone."}  # by the seconds left
    if record.seconds > 300:
        warnings[300] = "Five minutes left."
    warnings[0] = "Time is up. You may go on, but only what you saved in time counts."
    due = min((left for left in warnings if record.seconds_left <= left), default=None)
    if due is None or any(event.data["left"] == due for event in record.events("warned")):
        return None
    record.add("warned", left=due)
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
