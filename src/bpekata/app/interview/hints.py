"""Choose a hint from what the candidate has asked, and from what their code gets wrong."""

from collections.abc import Iterator
from dataclasses import replace

from bpekata.app.interview.judging import Judgement, judge_file
from bpekata.app.interview.mock import Mock
from bpekata.app.interview.story import Story
from bpekata.course.mistakes import mistakes
from bpekata.grading.sources import Reader
from bpekata.store.mock_events import Hinted, Submitted
from bpekata.subjects.script import CHANGE

_NOTHING_WRONG = "I see nothing wrong in your file as it stands. Submit it."
_READ_THE_CODE = "Work two or three short inputs through the code by hand, line by line."


def hint(mock: Mock) -> str:
    """Return the most useful hint that has not been given. When none is left, repeat the last."""
    at, story = mock.record.elapsed, mock.story
    if story.passes_every_part:
        return "Every part has passed, so there is nothing to hint at."
    given = {event.text for event in story.all(Hinted)}
    hints = list(_hints(mock, story))
    for part, text in hints:
        if text not in given:
            mock.record.add(Hinted(at, part, text))
            return text
    return "That was my last hint for {}: {}".format(*hints[-1])


def _hints(mock: Mock, story: Story) -> Iterator[tuple[str, str]]:
    """Yield the hints that fit, each with its part, the most useful first."""
    interviewer = story.interviewer
    if interviewer.change:
        yield CHANGE, interviewer.change.hint
    elif not interviewer.revealed:
        yield interviewer.parts[0], _READ_THE_CODE
    elif story.terms.blind:  # A hint must not tell what passes.
        parts = interviewer.parts[-1:] if interviewer.round.one_at_a_time else interviewer.parts
        yield from ((part, text) for part in parts for text in _scripted(story, part))
    else:
        yield from _for_the_failing_part(story, _judgement(mock, story))


def _judgement(mock: Mock, story: Story) -> Judgement:
    if not any(part.timed for part in story.interviewer.round.parts.values()):
        return judge_file(mock, Reader())
    # Timing the code would keep the candidate waiting, so the latest submission stands for it.
    last = (Judgement(e.passed, None, e.assumed, e.mistakes) for e in story.all(Submitted)[-1:])
    return next(last, Judgement([], None))


def _for_the_failing_part(story: Story, judged: Judgement) -> Iterator[tuple[str, str]]:
    given = story.interviewer.parts
    part = next((part for part in given if part not in judged.passed), None)
    if part is None:
        yield given[-1], _NOTHING_WRONG
        return
    pointed, scripted = list(_pointed(story, judged, part)), _scripted(story, part)
    # Where finding the bugs is the task, naming one is the last resort.
    is_a_hunt = story.interviewer.round.plants_bugs
    yield from ((part, text) for text in (scripted + pointed if is_a_hunt else pointed + scripted))


def _scripted(story: Story, part: str) -> list[str]:
    known = {*story.asked_topics, *story.interviewer.settled}
    hints = story.interviewer.round.parts[part].hints
    return [each.text for each in hints if not each.until_asked or {*each.until_asked} - known]


def _pointed(story: Story, judged: Judgement, part: str) -> Iterator[str]:
    """Yield hints about the code's mistakes, without stating a rule that was not asked about."""
    interviewer, round = story.interviewer, story.interviewer.round
    guessed = [
        topic
        for topic, value in interviewer.values.items()
        if interviewer.part_that_tests(topic) == part and judged.assumed.get(topic, value) != value
    ]
    for topic in [] if round.house else guessed:
        if topic in story.asked_topics:
            yield f"Your code does not yet do what I told you. {interviewer.answer_on(topic)}"
        else:
            yield round.knowledge.rules[topic].nudge
    up_to_here = replace(interviewer, revealed=list(round.parts).index(part) + 1)
    of_later_parts = set(round.subject.mistakes_to_catch(interviewer))
    of_later_parts -= set(round.subject.mistakes_to_catch(up_to_here))
    for name in (name for name in judged.mistakes if name not in of_later_parts):
        mistake = mistakes()[name]
        if name in round.subject.given_mistakes(round, story.terms.seed):
            yield f"The code that I gave you still breaks this rule. {mistake.rule}"
        elif round.house or not (mistake.right_under or name in judged.assumed.values()):
            # The advice for a mistake assumes the house rules.
            advice = f" {mistake.hint}" if interviewer.has_house_rules else ""
            yield f"I think {mistake.headline}.{advice}"
    failure = judged.failure
    if failure and failure.kind not in ("missing", "too-slow", "wrong-answer") and not guessed:
        place = f" Look at line {failure.line}." if failure.line else ""
        yield f"First make it run: {failure.message}{place}"
