"""No miss is recorded on a guess, and a question is never taken for an answer."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from answers import FUNCTIONS
from bpekata.app.interview import steps, talking
from bpekata.app.interview.finishing import finish
from bpekata.course.catalogue import read_toml
from bpekata.errors import InputError
from bpekata.interviewer.marking import read_ids, take
from bpekata.interviewer.questions import Exercise
from bpekata.subjects.script import questions
from bpekata.subjects.stopping.exercises import read_text
from utterances import UNSEEN

SEED = 7  # Its trace merges (a, b), then (ab, c), then (ab, abc).


def fixed(read):
    return replace(questions()["trace"], exercise=lambda _: Exercise("", "", "", read))


ASKED = {
    "merges": questions()["trace"],
    "ids": fixed(partial(read_ids, [5, 3, 4, 1])),
    "complexity": questions()["complexity"],
    "incremental": questions()["incremental"],
    "stop": fixed(partial(read_text, "xabbc")),
}


def taken(name, text, read_back=None):
    try:
        return take(ASKED[name], SEED, text, read_back).kind
    except InputError:
        return "asked again"


def unseen(kind):
    answers = read_toml(UNSEEN / "answers.toml")
    return Counter(taken(name, text) for name in answers for text in answers[name][kind])


def test_no_right_answer_is_marked_wrong_and_most_are_marked_at_once():
    marks = unseen("right")
    assert (marks["wrong"], marks["right"] >= 0.8 * marks.total()) == (0, True), marks


def test_no_wrong_answer_is_marked_right():
    marks = unseen("wrong")
    assert (marks["right"], marks["read back"] > 0) == (0, True), marks


def test_a_question_or_a_pause_is_not_marked():
    assert set(unseen("not_answers")) <= {"question", "asked again"}


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        *(
            ("complexity", text, "right")
            for text in [
                *["c", "C)", "3", "option c", "O(nm)", "O(m * n)", "n squared", "is it O(nm)?"],
                "a O(n*m) algorithm",
                "not O(n log n), it is quadratic",
                "It's O(N·K) where K is the number of merges",
                "each round is O(n) and there are m rounds",
                "linear per merge, so O(n^2) in the worst case",
                "the text length times the number of merges",
                "O(n*m) time and O(n) space",
                "O(nm), but with a heap it could be O(n log n)",
                "Counting is O(n) and we do it m times.",
            ]
        ),
        *(
            ("complexity", t, "wrong")
            for t in ["a", "b) O(n log n)", "linear", "O(n^2 * m)", "n + m"]
        ),
        ("complexity", "it isn't quadratic, it's n log n", "read back"),
        ("complexity", "O(n)?", "read back"),
        *(("complexity", t, "asked again") for t in ["no idea", "O(n) or O(n*m)", "not quadratic"]),
        ("complexity", "Do you mean O(nm) for each round", "question"),
        ("complexity", "skip", "skip"),
        ("incremental", "O((n+m) log n)", "right"),
        ("incremental", "O(n + m log n)", "wrong"),
        ("merges", "First a and b become ab, then ab and c become abc, then ab with abc.", "right"),
        ("merges", "ab, abc, ababc", "right"),
        ("merges", "(a, b), (b, c)", "wrong"),
        ("merges", "a and b, and then I think b and c", "read back"),
        ("ids", "abc=5, ab=3, bc=4, b=1, so [5, 3, 4, 1]", "right"),
        ("ids", "5 3 4 1, no wait, 5 3 1 2 1", "read back"),
        ("ids", "5, 3, 4", "wrong"),
    ],
)
def test_an_answer_is_read_from_the_candidates_own_words(name, text, kind):
    assert taken(name, text) == kind


def test_only_a_yes_confirms_what_was_read_back():
    replies = ["yes", "Yep, that's it", "no", "no, O(nm)", "yes, O(nm)"]
    kinds = [taken("complexity", text, "O(n)") for text in replies]
    assert kinds == ["wrong", "wrong", "asked again", "right", "right"]
    assert taken("complexity", "yes") == "asked again"


@pytest.mark.exhaustive
def test_in_a_mock_a_question_waits_until_it_is_answered(start):
    (mock := start()).save(1, FUNCTIONS)
    steps.submit(mock.at(2))
    unsure = talking.answer(mock.at(3), "I'd say it is linear in the text")
    assert (unsure.right, unsure.reply.startswith("I heard O(n).")) == (None, True)
    assert talking.answer(mock.at(3), "yes").right is False
    for words in [
        "Do you mean UTF-8 bytes?",
        "can I use numpy",
        "Let me think for a second.",
        "hmm, good question",
    ]:
        talking.answer(mock.at(4), words)
        assert mock.at(4).status().question.name == "scale"
    talking.answer(mock.at(5), "skip")
    assert mock.at(5).status().question.name == "bytes"
    assert "Your answer: I'd say it is linear in the text (wrong)" in finish(mock.at(6)).page


@pytest.mark.exhaustive
def test_a_vague_remark_after_a_question_does_not_go_back_to_an_earlier_rule(start):
    (mock := start()).save(1, FUNCTIONS)
    assert talking.ask(mock.at(1), "which way do I merge?").topics == ["direction"]
    steps.submit(mock.at(2))
    said = talking.ask(mock.at(3), "wait can you repeat that")
    assert "direction" not in said.topics and "My question is still open" in said.answer


def test_the_quiz_reads_back_before_it_records_a_miss(workspace, cli):
    typed = b"Do you mean in the worst case?\nI guess it is linear\nno\nn times m\n"
    run = cli("quiz", "complexity", stdin=typed)
    assert "I heard O(n). Is that your answer?" in run.out
    assert "1 of 1 went well" in run.out
