"""The debrief of a mock, as Markdown."""

from collections.abc import Iterator

from bpekata.course.mistakes import mistakes
from bpekata.display.markdown import bullets, escaped, table
from bpekata.display.text import clip, clock_time, plural, spaced
from bpekata.mock.debrief import Debrief
from bpekata.mock.script import RULE_ANSWERS

_TYPE_NOTES = 5


def page(debrief: Debrief) -> str:
    return "\n\n".join(_paragraphs(debrief)) + "\n"


def _paragraphs(debrief: Debrief) -> Iterator[str]:
    sitting = debrief.sitting
    yield f"# Debrief: {sitting.terms.round}, {sitting.terms.minutes:g} minutes"
    yield from _result(debrief)

    yield "## Timeline"
    yield bullets(
        f"{clock_time(at)} {what}{' (overtime)' * (at > sitting.seconds)}"
        for at, what in debrief.timeline()
    )

    yield "## This interviewer's rules"
    rules = debrief.rules()
    yield bullets(f"**{r.topic}: {r.value}.** {RULE_ANSWERS[r.topic][r.value]}" for r in rules)
    yield table(
        ["Topic", "You asked", "Your code assumed", "It cost you"],
        ([r.topic, r.learned, r.assumed or "unclear", r.cost] for r in rules),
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
    sitting, counted = debrief.sitting, debrief.counted
    when = "at the deadline" if debrief.ended > sitting.seconds else "at the end"
    failed = debrief.failed_parts
    verdict = f"does not pass {spaced(failed)}" if failed else "passes every part"
    yield (
        f"**Your code, as it stood {when}, {verdict}.**"
        f" You took {plural(len(debrief.hints), 'hint')}. The seed was {sitting.terms.seed}."
    )
    if debrief.changed_since:
        saved = max((event.at for event in sitting.events("saved")), default=0)
        yield (
            f"The file has changed since. What counts is the version from {clock_time(saved)}, the"
            " last that was seen in time; any save between that and the deadline is not known."
        )
    if failure := counted.failure:
        said = {"call": failure.call, "expected": failure.expected, "yours": failure.actual}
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
