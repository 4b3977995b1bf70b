"""The quiz, and how `review` schedules questions and katas."""

import re
from datetime import date, datetime

import pytest

from bpekata.app import quiz, schedule
from bpekata.course.catalogue import katas
from bpekata.oracle import encoding, training
from bpekata.oracle.rules import all_rules
from bpekata.store.history import QUIZ, RESTORED, Event, History
from bpekata.subjects.script import questions, quiz_questions


def on(day, subject, what, detail=""):
    return Event(datetime(2030, 1, day, 12).timestamp(), subject, what, detail)


def mark(exercise, text):
    heard = exercise.read(text)
    return heard and heard.is_right


@pytest.mark.parametrize("seed", range(8))
def test_exercises_are_marked_by_the_oracle(seed):
    trace = questions()["trace"].exercise(seed)
    [text] = re.findall(r'train\("(\w+)"', trace.text)
    [merges] = {tuple(training.train(text, 2, rules)) for rules in all_rules()}
    assert (mark(trace, str(merges)), mark(trace, str(merges[::-1]))) == (True, False)
    assert mark(trace, "I have no idea") is None

    step = questions()["next-merge"].exercise(seed)
    tokens = re.findall("`(.*?)`", step.text)[0].split()
    assert mark(step, str(training.choose(training.count([(tokens, 1)]), 1)))
    assert mark(step, "(d, d)") is False

    ids = questions()["ids"].exercise(seed)
    merges, [text] = re.findall(r"`\((\w+), (\w+)\)`", ids.text), re.findall(r"'(\w+)'", ids.text)
    assert mark(ids, str(encoding.encode(text, merges, encoding.build_vocab("abc", merges))))
    assert mark(ids, "99") is False

    rule = questions()["which-rule"].exercise(seed)
    assert {mark(rule, "1"), mark(rule, "rule 2")} == {True, False}


def test_a_quiz_asks_marks_and_schedules(workspace, cli):
    typed = b"\n7\n1 2\nno idea\nO(n)\nskip\n"
    run = cli("quiz", "bytes", "complexity", "unigram", stdin=typed)
    assert (run.code, "1 of 3 went well" in run.out) == (0, True)
    assert "from 1 to 3" in run.err
    reasons = {each["name"]: each["reason"] for each in cli("review", "--json").json["questions"]}
    assert reasons == {
        "complexity": "you missed it",
        "unigram": "you missed it",
        "bytes": "it went well",
    }
    assert re.search(r"unigram +tomorrow", cli("review").out)


def test_what_is_due_comes_first(workspace, new_session):
    session = new_session(lambda: on(1, "", "passed").at)
    for name in ["unigram", "bytes"]:
        [card] = quiz.draw(session, names=[name])
        quiz.tick(session, card, ["none" if name == "unigram" else "all"])
    drawn = [card.question for card in quiz.draw(new_session(lambda: on(2, "", "passed").at), 5, 0)]
    assert (drawn[0].name, bool(drawn[1].exercise)) == ("unigram", True)
    assert questions()["bytes"] not in drawn


def test_each_good_day_doubles_the_wait_and_a_miss_ends_that():
    def due(*answers):
        [review] = schedule.question_reviews(
            [on(day, QUIZ, what, "bytes") for day, what in answers]
        )
        return review.due

    assert due((1, "passed"), (1, "passed")) == date(2030, 1, 3)
    assert due((1, "passed"), (3, "passed")) == date(2030, 1, 7)
    assert due((1, "passed"), (3, "failing")) == date(2030, 1, 4)


def test_the_quiz_works_with_no_workspace_and_no_input(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    assert cli("quiz").code == 0
    assert len(cli("quiz", "--count", 99, "--json").json["questions"]) == len(quiz_questions())
    assert cli("quiz", "nonsense").refused("no question 'nonsense'")


def test_review_says_how_many_katas_it_leaves_out(workspace, cli):
    for kata in katas()[:8]:
        History(workspace, pytest.fail).record(kata.id, "passed")
    assert "And 3 more katas" in cli("review").out


def test_a_restored_kata_is_not_under_way():
    kata = katas()[0].id
    reset = [on(1, kata, "passed"), on(2, kata, "reset"), on(2, kata, "failing")]
    restored = [*reset, on(2, kata, "reset", RESTORED), on(2, kata, "passed")]
    assert [schedule.reviews(each)[0].under_way for each in (reset, restored)] == [True, False]
