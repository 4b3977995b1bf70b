"""Find what a candidate's own tests are worth, each under the rules of its time."""

from dataclasses import replace
from functools import partial

from bpekata.app.interview.mock import Mock
from bpekata.app.interview.story import Story
from bpekata.grading.own_tests import TestReview, review_tests
from bpekata.grading.sources import Reader
from bpekata.runner.failure import Failed
from bpekata.store.mock_events import Changed, Ran, Revealed
from bpekata.subjects.interviewer import Interviewer


def review_own_tests(mock: Mock, story: Story) -> TestReview:
    """Review the file as it is now, or if it has no tests, as it was when some were last run."""
    mock.session.on_progress("Trying your tests on wrong code…")
    record, reader = mock.record, Reader()
    review = _review(mock, reader, story.interviewer)
    if not review.count and (runs := [event for event in story.all(Ran) if event.tests]):
        reader = Reader({record.file: record.code_at(runs[-1].at)})
        review = _review(mock, reader, story.interviewer)
        if not review.count:
            return replace(review, count=runs[-1].tests)  # That version was not kept.
    for event in reversed(story.events):
        if review.wrong and isinstance(event, Revealed | Changed):
            # A test that was right when the rules were other ones is out of date, and not wrong.
            earlier = story.before(event).interviewer
            then = _review(mock, Reader({record.file: record.code_at(event.at)}), earlier)
            review = _excused(review, then, _review(mock, reader, earlier))
    return review


def _review(mock: Mock, reader: Reader, interviewer: Interviewer) -> TestReview:
    subject = interviewer.round.subject
    mistakes = subject.mistakes_to_catch(interviewer)
    try:
        snapshot = mock.snapshot(reader)
    except Failed:  # The file does not compile, so it has no tests.
        return TestReview(0, {}, [], [], mistakes)
    code_with = partial(subject.code_with, interviewer)
    return review_tests(mock.session.runner, snapshot, code_with, mistakes)


def _excused(review: TestReview, then: TestReview, under_old_rules: TestReview) -> TestReview:
    """Return the review, with the tests that passed under earlier rules, and still do, as sound."""
    excused = review.wrong.keys() & set(then.sound) & set(under_old_rules.sound)
    if not excused:
        return review
    caught = {*review.caught, *then.caught}
    mistakes = review.caught + review.missed
    return replace(
        review,
        wrong={name: error for name, error in review.wrong.items() if name not in excused},
        caught=[name for name in mistakes if name in caught],
        missed=[name for name in mistakes if name not in caught],
    )
