"""The review of a colleague's patch, between parts 1 and 2 of `longest-match`."""

import pytest
from msgspec.structs import replace

from bpekata.app.interview import mock as mocks
from bpekata.app.interview import talking
from bpekata.app.interview.story import Story
from bpekata.solutions.k23_unknown_runs import encode
from bpekata.store.mock_events import Put, Submitted


@pytest.fixture
def past_part_1(workspace, new_session):
    mock = mocks.start(new_session(), "longest-match", seed=1)
    talking.skip(mock)
    mock.record.add(Submitted(mock.record.elapsed, ["part 1"]))
    mock.move_on()
    return mock


def test_part_2_waits_for_the_review(past_part_1):
    now = past_part_1.status()
    assert now.question.name == "patch-review" and "Part 2" not in now.prompt and not now.is_done
    talking.skip(past_part_1)
    assert "Part 2" in past_part_1.status().task


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_record_gains_no_question(past_part_1, version):
    terms, events = past_part_1.record.terms, past_part_1.record.events()
    story = Story.read(replace(terms, version=version), [e for e in events if type(e) is not Put])
    assert [each.question.name for each in story.exchanges] == ["given-matcher", "matching-trace"]


@pytest.mark.parametrize(("text", "vocab"), [("ab", {"ab": 0}), ("az", {"a": 0, "a?": 1})])
def test_the_inputs_in_the_key_points_break_the_patch(past_part_1, text, vocab):
    first, second = past_part_1.status().question.text.split("`")[3:6:2]
    patched = {"text": text, "vocab": dict(vocab), "unknown_id": -1}
    exec(f"{first}\n{second}", patched)
    assert encode(patched["text"], patched["vocab"], -1) != encode(text, vocab, -1)
