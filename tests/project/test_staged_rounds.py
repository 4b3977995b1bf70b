"""The rounds that reveal one part at a time."""

from dataclasses import replace

import pytest

from answers import edited
from bpekata.app.interview import finishing, hints, steps, talking
from bpekata.app.interview import mock as mocks
from bpekata.app.interview.timeline import conversation
from bpekata.course.catalogue import find
from bpekata.course.mistakes import mistakes
from bpekata.interviewer import marking
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds
from other_answers import BUCKETS, BY_CHARACTER, MATCHING, SAMPLER

STAGED = [round for round in rounds().values() if round.one_at_a_time]
each_round = pytest.mark.parametrize("round", STAGED, ids=lambda round: round.name)

ONE_STOP = edited(BY_CHARACTER, "max(ended, key=len)", "stops[0]")
OVER_IDS = """
import codecs

def decode_until_stop(ids, vocab, stops):
    return until_stop(codecs.iterdecode((vocab[i] for i in ids), "utf-8", "replace"), stops)
"""
OWN_TESTS = """
def test_stops():
    assert "".join(until_stop(["aE", "NDb"], ["END"])) == "a"
    assert "".join(until_stop(["aE"], ["END"])) == "aE"
"""


@pytest.fixture
def begin(workspace, new_session):
    return lambda round, **terms: mocks.start(new_session(), round, seed=1, **terms)


def having_given(round, parts=None):
    return replace(Interviewer.opening(round), revealed=parts or len(round.parts))


def submitted(mock, source):
    mock.record.file.write_text(source, "utf-8")
    mock.record.note_save()
    return steps.submit(mock)


@pytest.mark.exhaustive
def test_each_part_is_revealed_when_the_one_before_it_passes(begin):
    mock = begin("stream")
    assert (list(mock.status().parts), "Part 2" in mock.status().prompt) == (["part 1"], False)
    first = submitted(mock, ONE_STOP)
    assert (first.parts, first.failure, first.passed) == ({"part 1": True}, None, False)
    now = mock.status()
    assert now.parts == {"part 1": "passed", "part 2": "todo"}
    assert now.task in now.prompt and "decode_until_stop" not in now.prompt
    assert [line.text for line in conversation(mock.story)][1:] == [now.question.text, now.task]
    assert submitted(mock, ONE_STOP).parts == {"part 1": True, "part 2": False}
    assert submitted(mock, BY_CHARACTER + OVER_IDS + OWN_TESTS).passed
    assert steps.run(mock).passed
    finished = finishing.finish(mock)
    assert finished.rubric["Correct"].met and finished.rubric["Tests"].met
    assert {"stop-leaks", "stop-tail-lost"} <= set(finished.debrief.own_tests.caught)
    assert "stop-holds-too-much" in finished.debrief.own_tests.missed


@pytest.mark.exhaustive
def test_the_given_code_is_discussed_before_part_1(begin):
    mock = begin("longest-match")
    assert (mock.status().question.name, mock.status().task) == ("given-matcher", "")
    talking.answer(mock, "It takes the shortest match.")
    assert mock.status().to_tick and "Part 1" in mock.status().prompt
    assert steps.submit(mock).parts == {"part 1": False}
    assert "fewest" not in finishing.finish(mock).page.split("## Questions")[0]


@pytest.mark.exhaustive
def test_a_guess_gets_a_nudge_and_is_in_the_debrief(begin):
    mock = begin("stream")
    failure = submitted(mock, edited(ONE_STOP, "if not all(stops)", "if False")).failure
    assert failure.mistakes == [] and "you accept" not in failure.message
    assert hints.hint(mock) == rounds()["stream"].knowledge.rules["empty-stop"].nudge
    rules = {rule.topic: rule for rule in finishing.finish(mock).debrief.rules}
    assert list(rules) == ["holding", "ending", "empty-stop"]
    assert rules["empty-stop"].guessed and rules["empty-stop"].was_wrong


@pytest.mark.exhaustive
def test_a_blind_mock_reveals_a_part_after_each_submission(begin):
    mock = begin("stream", blind=True)
    assert steps.submit(mock).parts == {"part 1": None}
    assert mock.status().parts == {"part 1": "submitted", "part 2": "todo"}
    assert "overlap" in hints.hint(mock)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("round", "source"),
    [
        ("longest-match", MATCHING),
        ("longest-match", find(23).solution.read_text("utf-8")),
        ("assessment", BUCKETS + SAMPLER),
    ],
    ids=["matching", "reference", "assessment"],
)
def test_an_answer_to_the_kata_passes_every_part(begin, round, source):
    assert submitted(begin(round), source).passed


@pytest.mark.parametrize(
    ("round", "utterance", "topic", "agrees"),
    [
        ("longest-match", "I'll assume every prefix of a token is a token.", "prefixes", False),
        ("longest-match", "Could the unknown id clash with a real one?", "unknown-id", True),
        ("longest-match", "So the longer first token wins a tie?", "equal-spellings", True),
        ("longest-match", "Do I raise if it can't be spelled?", "no-spelling", True),
        ("longest-match", "How long can tokens get?", "size", None),
        ("assessment", "Can the tokens come in any order?", "token-order", True),
        ("assessment", "I assume the data is uniform.", "evenness", False),
        ("assessment", "What if the data is shorter than the budget?", "small-data", None),
        ("assessment", "How accurate must it be?", "accuracy", None),
        ("stream", "Can I hold back a fixed length?", "holding", False),
        ("stream", "When the stream ends I flush the buffer, right?", "ending", True),
        ("stream", "I'll assume the stop that starts first wins.", "which-stop", False),
        ("stream", "What about invalid UTF-8?", "broken-bytes", None),
        ("stream", "How long do I have?", "time", None),
    ],
)
def test_the_interviewer_answers_and_says_yes_or_no(round, utterance, topic, agrees):
    reply = having_given(rounds()[round]).reply(utterance, [], 600)
    assert (reply.topics, reply.agrees) == ([topic], agrees)


@pytest.mark.parametrize(
    ("round", "utterance", "result", "topics"),
    [
        ("stream", "What does until_stop(['abcd'], ['abcd', 'bc']) give?", "a", ["which-stop"]),
        ("stream", "until_stop(['a'], [''])?", "ValueError", ["empty-stop"]),
        ("longest-match", "And encode('bab')?", [1, 0, 1], []),
        ("longest-match", "fewest_tokens('aaa', ['a', 'aa'])?", [1, 0], ["equal-spellings"]),
        ("assessment", "slow_tokenize(b'abc', [b'abc', b'ab'])?", [257, 99], ["token-order"]),
    ],
)
def test_a_worked_example_counts_as_asking_about_what_it_shows(round, utterance, result, topics):
    reply = having_given(rounds()[round]).reply(utterance, [], 600)
    assert (reply.example.result, reply.topics) == (result, topics)


@pytest.mark.parametrize("call", ["encode(5)", "encode('a', {1: 2, 'a': []}, x=1)", "encode(f())"])
def test_a_call_that_makes_no_sense_is_not_worked(call):
    reply = having_given(rounds()["longest-match"]).reply(call, [], 600)
    assert reply.example is None and "cannot work" in reply.answer


@each_round
def test_the_examples_that_are_offered_give_no_rule_away(round):
    for revealed, stage in enumerate(round.parts.values(), 1):
        for example in stage.examples:
            reply = having_given(round, revealed).reply(f"{example} step by step", [], 600)
            assert reply.example and set(reply.topics) <= set(round.in_the_handout), example


@each_round
def test_every_open_point_and_mistake_has_its_data(round):
    interviewer = having_given(round)
    for rule in round.knowledge.rules.values():
        _, *others = rule.answers
        assert set(others) <= set(round.parts[rule.part].mistakes)
    right = round.subject.code_with(interviewer, None)
    for part in round.parts.values():
        for name in part.mistakes:
            wrong = round.subject.code_with(interviewer, name)[part.function]
            assert mistakes()[name] and wrong is not right[part.function]


@each_round
def test_the_model_answer_of_a_trace_is_marked_right(round):
    [trace] = [question for question in round.questions if question.exercise]
    for seed in range(20):
        model = trace.worded(seed).model.split("`")[1]
        assert marking.take(trace, seed, model).kind == "right"
        assert marking.take(trace, seed, "xcc 99").kind == "read back"
