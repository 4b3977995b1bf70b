"""The part of a debrief that tells what the candidate's own language model did."""

from collections.abc import Iterator

from bpekata.app.interview.model_words import as_question
from bpekata.app.interview.story import Story
from bpekata.markdown import bullets, escaped
from bpekata.store.mock_events import Faulted, Probed, Replied, Reviewed


def from_the_model(story: Story) -> Iterator[str]:
    if lines := [*_lines(story)]:
        yield "## From the model"
        yield "Nothing has checked what the model says here, and it may be wrong."
        yield bullets(lines)


def _lines(story: Story) -> Iterator[str]:
    for review in story.all(Reviewed)[-1:]:
        yield from (f"The model says: {escaped(line)}" for line in review.lines if line.strip())
    for each in story.exchanges:
        if each.quotes is not None:
            heard = (f"point {number} in “{escaped(q)}”" for number, q in each.quotes.items())
            whose = "Your own ticks count." if each.is_self_ticked else "You let its ticks stand."
            name = each.question.name
            yield f"In your {name} answer, it heard {', '.join(heard) or 'no key point'}. {whose}"
    answers = {event.name: event.text for event in story.all(Replied)}
    for probe in story.all(Probed):
        answer = escaped(answers.get(probe.name, "")) or "none"
        yield f"{as_question(probe).text} Your answer: {answer}"
    for fault in story.all(Faulted):
        yield f"At least once, the model was not used: {escaped(fault.cause)}."
