"""The debrief of a mock, as Markdown."""

from collections.abc import Iterator

from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.markdown import bullets, escaped, table
from bpekata.course.mistakes import mistakes
from bpekata.course.rounds import RULE_ANSWERS
from bpekata.text import clip, clock_time, join_words, plural

_TYPE_NOTES = 5


def page(debrief: Debrief) -> str:
    return "\n\n".join(_paragraphs(debrief)) + "\n"


def _paragraphs(debrief: Debrief) -> Iterator[str]:
    record = debrief.record
    yield f"# Debrief: {record.terms.round}, {record.terms.minutes:g} minutes"
    yield from _result(debrief)

    yield "## Timeline"
    yield bullets(
        f"{clock_time(at)} {what}{' (overtime)' * (at > record.seconds)}"
        for at, what in debrief.timeline()
    )

    yield "## This interviewer's rules"
    rules = debrief.rules()
    yield bullets(f"**{r.topic}: {r.value}.** {RULE_ANSWERS[r.topic][r.value]}" for r in rules)
    yield table(
        ["Topic", "You asked", "Your code assumed", "It cost you"],
        ([r.topic, r.asked, r.assumed or "unclear", r.cost] for r in rules),
    )

    yield "## Mistakes"
    yield bullets(_mistakes(debrief)) or "None that has a name."

    yield "## Questions"
    yield from _questions(debrief)

    yield "## What mypy --strict says"
    notes = debrief.type_notes
    more = [f"and {len(notes) - _TYPE_NOTES} more"] if len(notes) > _TYPE_NOTES else []
    yield bullets(map(escaped, [*notes[:_TYPE_NOTES], *more])) or "Nothing."

    yield "## Rubric"
    yield table(
        ["Line", "Met", "Evidence"],
        ([name, "yes" if met else "no", why] for name, (met, why) in debrief.rubric().items()),
    )

    yield "## Practise next"
    katas = (
        f"Kata {kata.number}, {escaped(kata.name)}: {kata.summary}" for kata in debrief.next_katas()
    )
    yield bullets(katas) or "No kata stands out. Sit another mock, or go on to the Scale track."


def _result(debrief: Debrief) -> Iterator[str]:
    record, counted = debrief.record, debrief.counted
    when = "at the deadline" if debrief.ended > record.seconds else "at the end"
    failed = debrief.failed_parts
    verdict = f"does not pass {join_words(failed)}" if failed else "passes every part"
    yield (
        f"**Your code, as it stood {when}, {verdict}.**"
        f" You took {plural(len(debrief.hints), 'hint')}. The seed was {record.terms.seed}."
    )
    if debrief.changed_since:
        saved = max((event.at for event in record.events("saved")), default=0)
        yield (
            f"The file has changed since. What counts is the version from {clock_time(saved)}, the"
            " last one seen before the deadline. A later save in time would have gone unnoticed."
        )
    if failure := counted.failure:
        said = {
            "call": str(failure.call or ""),
            "expected": failure.expected,
            "yours": failure.actual,
        }
        yield f"What failed: {escaped(failure.message)}"
        yield bullets(f"{name}: {escaped(clip(text, 300))}" for name, text in said.items() if text)


def _mistakes(debrief: Debrief) -> Iterator[str]:
    for name in debrief.mistakes:
        state = "still there" if name in debrief.counted.mistakes else "not in the code that counts"
        yield f"`{name}`: {mistakes()[name].headline} ({state})."


def _questions(debrief: Debrief) -> Iterator[str]:
    for question, event in debrief.answers():
        yours = escaped(event.data["text"]) if event else "none"
        if event and question.choices:
            choice = event.data["choice"]
            yours = (
                f"{question.choices[choice]}, {'right' if choice == question.right else 'wrong'}"
            )
        yield f"**{question.text}**"
        yield bullets([f"Your answer: {yours}", f"A model answer: {question.model}"])
