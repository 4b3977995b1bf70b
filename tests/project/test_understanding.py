from collections import Counter
from pathlib import Path

import pytest

from bpekata.course.catalogue import read_toml
from bpekata.course.rounds import FIXED_ANSWERS
from bpekata.interviewer.understanding import candidates
from bpekata.oracle.rules import TOPICS


@pytest.mark.parametrize("topic", [*TOPICS, *FIXED_ANSWERS])
def test_every_topic_can_be_asked_by_name(topic):
    assert candidates(topic) == candidates(f"{topic.upper()}?") == [topic]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("does aaa count as one or two?", "overlap"),
        ("what if two pairs have the same count", "ties"),
        ("what about a character I've never seen", "unknown"),
        ("does aaa become aa a or a aa?", "direction"),
        ("what does the embedding mean", "embedding"),
    ],
)
def test_the_usual_questions_are_understood(question, topic):
    assert candidates(question) == [topic]


@pytest.mark.parametrize("question", ["hmm", "?", "count", "what's for lunch", "日本語", "unsure"])
def test_nothing_is_guessed(question):
    assert len(candidates(question)) != 1


def test_questions_that_it_was_not_tuned_on_are_seldom_misread():
    tally = Counter()
    for topic, questions in read_toml(Path(__file__).with_name("held_out_questions.toml")).items():
        for found in map(candidates, questions):
            reply = found[0] if len(found) == 1 else "unsure"
            tally["right" if reply == topic else "unsure" if reply == "unsure" else "wrong"] += 1
    assert tally["right"] >= 0.9 * tally.total(), tally
    assert tally["wrong"] <= 0.02 * tally.total(), tally
