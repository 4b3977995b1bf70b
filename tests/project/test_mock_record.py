"""Every view of a mock says what its record says."""

import pytest

from answers import FUNCTIONS, with_mistakes
from bpekata.app.interview import mock as mocks
from bpekata.app.interview import steps, talking
from bpekata.app.interview.finishing import finish
from bpekata.app.interview.playback import Playback
from bpekata.app.interview.timeline import Line, conversation
from bpekata.course.mistakes import mistakes
from bpekata.errors import InputError
from bpekata.store.history import QUIZ
from other_answers import MATCHING

TESTS = """
def merges(text, *args):
    (tokenizer := Tokenizer()).train(text, 2, *args)
    return tokenizer.merges

def test_overlap(): assert merges("aaa") == [("a", "a")]
def test_empty(): assert merges("") == []
def test_tie(): assert merges("cdcdabab")[0] == ("a", "b")
"""
SPACES = 8  # a seed whose change is that a space never merges


def passed(start, source=FUNCTIONS, **terms):
    """Return a mock in which every part has passed at minute 2."""
    (mock := start(**terms)).save(1, source)
    assert steps.submit(mock.at(2)).passed
    return mock


def changed(start, source=FUNCTIONS):
    mock = passed(start, source, round="screen", seed=SPACES)
    for _ in range(2):
        talking.skip(mock.at(3))
    assert mock.at(3).status().change.name == "spaces"
    return mock


@pytest.mark.exhaustive
@pytest.mark.parametrize("minute", [10, 50], ids=["after-the-change", "in-overtime"])
def test_tests_count_whenever_they_were_written(start, minute):
    (mock := changed(start)).save(minute, FUNCTIONS + TESTS)
    steps.run(mock.at(minute))
    finished = finish(mock.at(minute + 1))
    assert (finished.debrief.own_tests.count, finished.rubric["Tests"].met) == (3, True)


@pytest.mark.exhaustive
def test_tests_that_were_run_and_then_deleted_count(start):
    (mock := start()).save(1, FUNCTIONS + TESTS)
    steps.run(mock.at(2))
    mock.save(3, "broken(")
    review = finish(mock.at(4)).debrief.own_tests
    assert (review.count, "count-non-overlapping" in review.caught) == (3, True)


@pytest.mark.exhaustive
def test_a_test_is_judged_under_the_rules_of_its_time(start):
    old = FUNCTIONS + TESTS + 'def test_old(): assert merges("a a ") == [("a", " ")]\n'
    right = 'def test_new(): assert merges("a a ") == []\n'
    wrong = 'def test_late(): assert merges("b b ") == [("b", " ")]\n'
    (mock := changed(start, old)).save(4, old + right + wrong)
    assert list(finish(mock.at(5)).debrief.own_tests.wrong) == ["test_late"]


@pytest.mark.exhaustive
def test_a_question_appears_when_it_is_put_and_later_ones_are_not_reached(start, new_session):
    (mock := passed(start)).save(5, FUNCTIONS + "# later\n")
    question = mock.at(6).status().question
    assert conversation(mock.at(6).story)[-1] == (120, "interviewer", question.text)
    finished = finish(mock.at(7))
    assert finished.debrief.questions_not_reached == ["scale", "bytes", "words", "trace"]
    assert (finished.rubric["Analyses"].met, finished.rubric["Explains"].met) == (False, None)
    assert [e.detail for e in new_session().history.events() if e.subject == QUIZ] == ["complexity"]
    playback = Playback(new_session(), mock.file.parent.name)
    frame = playback.frame(playback.times.index(120))
    assert question.text in [each.text for each in frame.story if isinstance(each, Line)]


@pytest.mark.exhaustive
@pytest.mark.parametrize("is_fixed", [True, False])
def test_a_colleagues_bug_is_practice_only_if_it_is_left_in(workspace, new_session, is_fixed):
    mock = mocks.start(new_session(), "review", seed=2)
    steps.submit(mock)
    if is_fixed:
        mock.record.file.write_text(FUNCTIONS, "utf-8")
        mock.record.note_save()
    finished = finish(mock)
    assert "was in the code that you were given" in finished.page
    assert any("colleague's bug" in each.why for each in finished.advice) is not is_fixed
    assert not any(
        mistakes()[name].headline in finished.page.split("## Practise")[1]
        for name in finished.debrief.mistakes
    )


def test_examples_follow_the_parts_that_have_been_given(start):
    talking.skip((mock := start(round="longest-match")).at(1))
    reply = talking.ask(mock.at(2), 'What does encode("zza", {"a": 0}, -1) give?')
    assert reply.example.result == [-1, -1, 0]
    assert "in all" not in mock.at(2).story.interviewer.answer_on("unknown")


@pytest.mark.exhaustive
@pytest.mark.parametrize("goes_on", [False, True])
def test_and_so_do_tests(start, goes_on):
    test = 'def test_run(): assert encode("zza", {"a": 0}, -1) == [-1, -1, 0]\n'
    talking.skip((mock := start(round="longest-match")).at(1))
    mock.save(2, MATCHING + test)
    if goes_on:
        steps.submit(mock.at(3))
    review = finish(mock.at(4)).debrief.own_tests
    assert (review.count, review.wrong) == (1, {})


@pytest.mark.exhaustive
def test_a_part_has_one_state_and_its_failure_stays_in_view(start, cli):
    (mock := passed(start)).save(3, with_mistakes("tie-largest"))
    submission = steps.submit(mock.at(4))
    now = mock.at(5).status()
    assert (submission.parts["part 1"], now.parts["part 1"]) == (False, "failing")
    assert now.failure.call == str(submission.failure.call)
    assert now.failure.call in cli("mock", "status").out


def test_the_prompt_says_that_a_threshold_below_one_is_refused(start):
    assert "below 1 raises `ValueError`" in start().at(0).status().prompt


@pytest.mark.exhaustive
def test_a_step_that_is_sent_twice_takes_one_question(start):
    mock = passed(start)
    talking.skip(mock.at(3), "complexity")
    for again in (talking.skip, lambda opened, name: talking.answer(opened, "O(nm)", name)):
        with pytest.raises(InputError, match="another question"):
            again(mock.at(3), "complexity")
    assert mock.at(3).status().question.name == "scale"


def test_a_late_warning_gives_the_time_that_is_left(start):
    assert steps.time_warning(start().at(45 - 199 / 60)) == "You have 3:19 left."


def test_the_command_to_repeat_a_mock_has_all_its_terms(workspace, cli):
    cli("mock", "start", "--round", "screen", "--seed", 3, "--blind", "--minutes", 7)
    advice = cli("mock", "finish", "--json").json["practise"]
    assert "--round screen --seed 3 --blind --minutes 7`" in advice[-1]["what"]
