"""`today`, followed with a clock that the test moves, and all that follows its plan."""

import shlex

import pytest

from bpekata import MATERIAL
from bpekata.app import plans, quiz
from bpekata.app.interview import mock as mocks
from bpekata.app.interview import talking
from bpekata.app.interview.finishing import finish
from bpekata.app.review import review
from bpekata.app.today import today, with_open_mock
from bpekata.course.catalogue import find
from bpekata.store.history import QUIZ
from bpekata.store.mock_events import Submitted

NOON = 1_800_014_400


class Learner:
    def __init__(self, new_session):
        self.now = NOON
        self.session = new_session(lambda: self.now)

    def sleep(self, days=1):
        self.now += 86_400 * days

    def passes(self, *numbers):
        for number in numbers:
            self.now += 5
            self.session.history.record(find(number).id, "passed")

    @property
    def steps(self):
        return today(self.session).steps

    @property
    def katas(self):
        return [step.kata.number for step in self.steps if step.kata]


@pytest.fixture
def learner(workspace, new_session):
    return Learner(new_session)


def test_one_evening_is_a_kata_a_mock_a_note_and_a_quiz(workspace, cli):
    steps = cli("today", "--in", 1, "--json").json["steps"]
    commands = [shlex.split(step["command"])[1:] for step in steps]
    assert [" ".join(each) for each in commands] == [
        "show 7",
        "mock --round onsite",
        "explain 8 --yes",
        "quiz",
    ]
    assert cli(*commands[2]).code == 0
    assert [step["done"] for step in cli("today", "--json").json["steps"]] == [0, 0, 1, 0]
    assert "Start here: kata 7" in cli("check").out


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--in", "-1", "in the past"),
        ("--in", "2020-01-01", "in the past"),
        ("--in", "soon", "give the days"),
        ("--in", "9" * 30, "at most 366"),
        ("--told", "trees", "Choose: bpe"),
    ],
)
def test_a_bad_goal_is_refused_and_changes_nothing(workspace, cli, option, value, words):
    before = cli("today", "--in", 3, "--told", "stream", "--json").json
    refused = cli("today", option, value)
    assert refused.code == 2 and words in refused.err
    assert cli("today", "--json").json == before


def test_a_damaged_goal_gives_the_usual_plan(workspace, cli):
    cli("today", "--told", "stream")
    (workspace.state / "goal.json").write_text("{")
    run = cli("today")
    assert "cannot be read" in run.err and "Day 1 of 5" in run.out


def test_steps_stay_as_they_are_done_and_what_was_missed_is_carried_over(learner):
    plans.remember_goal(learner.session, "5")
    first_day = learner.katas
    learner.passes(1, 2)
    assert learner.katas == first_day
    assert [step.done for step in learner.steps[:3]] == [True, True, False]
    learner.sleep()
    assert learner.katas[:2] == [3, 4]
    learner.sleep()
    assert [(step.kata.number, step.is_redo) for step in learner.steps[:3]] == [
        (1, True),
        (2, True),
        (3, False),
    ]
    assert learner.steps[0].command.endswith("reset 1")


def test_nothing_is_due_after_the_interview(learner):
    plans.remember_goal(learner.session, "1")
    learner.passes(1)
    learner.session.history.record(QUIZ, "failing", "ties")
    due = review(learner.session)
    assert not due.reviews and [each.name for each in due.questions] == ["ties"]
    learner.sleep(2)
    assert not learner.steps and not review(learner.session).questions


def test_without_a_date_practice_goes_on_after_five_days(learner):
    plans.remember_goal(learner.session)
    learner.passes(1)
    learner.sleep(9)
    assert learner.katas[:2] == [1, 2] and review(learner.session).due


def test_an_open_mock_and_then_its_advice_come_first(learner):
    plans.remember_goal(learner.session, "5")
    mock = mocks.start(learner.session, "review", seed=1)
    assert with_open_mock(learner.session, today(learner.session)).steps[0].command.endswith("mock")
    advised = next(each.kata for each in finish(mock).advice if each.kata)
    learner.sleep()
    assert learner.steps[0].kata == advised and "In your last mock" in learner.steps[0].why
    learner.passes(advised.number)
    assert learner.steps[0].done


def test_a_failed_mock_is_sat_again_but_not_on_the_same_day(learner):
    plans.remember_goal(learner.session, "5", "stream")
    finish(mocks.start(learner.session, "stream", seed=1))
    assert "Sit the stream mock again" not in [step.what for step in learner.steps]
    learner.sleep()
    assert "Sit the stream mock again" in [step.what for step in learner.steps]


def test_the_questions_of_a_mock_are_not_the_days_quiz(learner):
    mock = mocks.start(learner.session, "onsite", seed=1)
    mock.record.add(Submitted(0, ["part 1", "part 2"]))
    mock.move_on()
    while mock.status().question:
        talking.skip(mock)
    finish(mock)
    assert not learner.steps[-1].done
    for card in quiz.draw(learner.session):
        quiz.skip(learner.session, card)
    assert learner.steps[-1].done


def test_next_skips_the_katas_that_the_plan_skips(workspace, cli, write, new_session):
    cli("today", "--told", "bytes")
    assert "19 more katas" in (screen := cli("check").out) and "Scale" not in screen
    write(7)
    assert "Next: kata 12" in cli("check").out


def test_the_quiz_asks_about_the_plan_and_what_has_been_opened(learner):
    def asked():
        return {card.question.name for card in quiz.draw(learner.session, 99)}

    assert "ties" in asked() and "matching-cost" not in asked()
    learner.passes(23)
    assert "matching-cost" in asked()
    plans.remember_goal(learner.session, told="stream")
    assert "ties" not in asked()


def in_words(tasks):
    forms = {
        "kata": "kata {}",
        "note": "the note of kata {}",
        "mock": "`{}` mock",
        "blind": "blind `{}` mock",
    }
    words = ", ".join(forms[task.kind].format(task.name) for task in tasks)
    return words.replace("kata 1, kata 2, kata 3, kata 4, kata 5, kata 6, kata 7", "katas 1–7")


def rows_of_the_page():
    usual = plans.plans()["bpe"]
    left = usual.steps
    for day in range(1, 6):
        tasks = plans.first_day(usual.fit(left, 6 - day), 6 - day)
        left = left[len(tasks) :]
        yield f"| {day} | {in_words(tasks)} | {sum(task.minutes for task in tasks)} |"
    for name, plan in plans.plans().items():
        lists = " | ".join(map(in_words, [plan.evening, plan.steps, plan.more]))
        yield f"| {plan.said} | `{name}` | {lists} |"


@pytest.mark.parametrize("plan", plans.plans().values(), ids=plans.plans())
def test_one_evening_has_only_its_own_steps(plan):
    tasks = list(dict.fromkeys(plan.steps + plan.evening))
    assert set(plans.first_day(plan.fit(tasks, 1), 1)) == set(plan.evening)


def test_the_page_has_the_same_plans():
    page = (MATERIAL / "docs" / "plan.md").read_text("utf-8")
    assert [row for row in rows_of_the_page() if row not in page] == []
