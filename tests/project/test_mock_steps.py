"""A mock from start to debrief: its commands, its clock and its files."""

from pathlib import Path

import pytest

from answers import FUNCTIONS, edited, following, with_mistakes
from bpekata.app.interview import steps, talking
from bpekata.app.interview.debrief import Debrief
from bpekata.app.interview.finishing import finish
from bpekata.errors import InputError
from bpekata.oracle.rules import HOUSE, Rules


@pytest.mark.exhaustive
def test_a_whole_interview_in_separate_commands(workspace, cli):
    started = cli("mock", "start", "--seed", 7, "--json").json
    assert (started["minutes"], started["seed"]) == (45, 7)
    file = Path(started["file"])
    assert list(file.parent.iterdir()) == [file]
    assert cli("mock", "run").code == cli("mock", "submit").code == 1
    assert cli("mock", "answer", "c").refused("no question is open")

    values = {topic: cli("mock", "ask", topic, "--json").json["value"] for topic in vars(HOUSE)}
    file.write_text(following(Rules(**values)), "utf-8")
    assert cli("mock", "run").code == 0
    submitted = cli("mock", "submit", "--json").json
    assert submitted["parts"] == [{"name": f"part {n}", "state": "passed"} for n in (1, 2)]
    assert (submitted["passed"], submitted["overtime"]) == (True, False)
    assert cli("mock", "answer", "no idea").refused("one letter")
    assert "Right." in cli("mock", "answer", "O(n*m)").out
    cli("mock", "answer", "<script>a | heap</script> [x](y)\n# \x1b[2J")

    finished = cli("mock", "finish", "--json").json
    assert (finished["rules"], finished["missed"], finished["passed"]) == (values, [], True)
    report = Path(finished["report"]).read_text("utf-8")
    assert r"&lt;script&gt;a \| heap&lt;/script&gt; \[x\](y) \# \\x1b\[2J" in report
    assert "What matters most" in report
    assert cli("mock", "status").refused("no mock is open")


@pytest.mark.exhaustive
def test_the_prompt_takes_the_same_steps_and_resumes(workspace, cli):
    first = cli("mock", "--house", "--round", "screen", stdin=b"who wins a tie?\nsumbit\nhint\n")
    assert "The smallest pair wins" in first.out
    assert "stays open" in first.out
    next(workspace.root.glob("mocks/*/tokenizer.py")).write_text(FUNCTIONS)
    second = cli("mock", stdin=b"submit\nb\nfinish\n")
    assert all(words in second.out for words in ["part 1 passes", "Not quite", "1 hint"])


def test_a_second_mock_never_touches_the_first(workspace, cli):
    first = Path(cli("mock", "start", "--seed", 1, "--json").json["file"])
    first.write_text("mine = 1\n")
    assert cli("mock", "start", "--seed", 1).refused("still open")
    assert cli("mock", "finish").code == 0
    assert cli("mock", "start", "--seed", 1, "--json").json["file"] != str(first)
    assert first.read_text() == "mine = 1\n"


@pytest.mark.parametrize("minutes", ["0", "-5", "nan", "1e9"])
def test_impossible_times_are_refused(workspace, cli, minutes):
    assert cli("mock", "start", "--minutes", minutes).refused("the minutes must be")


def test_a_killed_terminal_resumes_with_the_right_time_and_each_warning_once(start):
    mock = start()
    assert mock.at(10).record.seconds_left == 35 * 60
    warnings = [steps.time_warning(mock.at(minute)) for minute in (22, 23, 24, 40, 41, 46, 50)]
    assert [each and each[:10] for each in warnings] == [
        None,
        "You have 2",
        None,
        "Five minut",
        None,
        "Time is up",
        None,
    ]


@pytest.mark.exhaustive
def test_a_save_before_the_deadline_counts_although_nobody_was_looking(start):
    mock = start()
    mock.save(44, FUNCTIONS)
    assert steps.submit(mock.at(60)).overtime
    mock.save(61, "broken(")
    assert Debrief(mock.at(62)).passed


@pytest.mark.exhaustive
def test_a_pass_in_overtime_is_marked_and_does_not_count(start):
    mock = start()
    mock.save(30, with_mistakes("encode-longest-match"))
    assert not steps.submit(mock.at(31)).overtime
    mock.save(50, FUNCTIONS)
    late = steps.submit(mock.at(51))
    assert (late.overtime, late.failure) == (True, None)
    finished = finish(mock.at(52))
    debrief = finished.debrief
    assert (debrief.passed, debrief.mistakes) == (False, ["encode-longest-match"])
    assert "the version from 30:00" in finished.page
    assert "51:00 Part 2 passed (overtime)" in finished.page
    assert 5 in [each.kata.number for each in finished.advice if each.kata]
    assert mock.file.read_text("utf-8") == FUNCTIONS


@pytest.mark.exhaustive
def test_the_debrief_says_what_each_guess_cost(start):
    mock = start(Rules(direction="right-to-left", unknown="skip"))
    mock.save(5, FUNCTIONS)
    steps.submit(mock.at(6))
    talking.ask(mock.at(7), "do I merge from the left or the right?")
    mock.save(8, following(Rules(direction="right-to-left")))
    debrief = Debrief(mock.at(9))
    assert (debrief.asked, debrief.missed) == (["direction"], ["ties", "ids", "unknown"])
    _, ties, direction, _, unknown = debrief.rules
    assert ties.cost == "nothing: a lucky guess"
    assert direction.assumed == "left-to-right, then right-to-left"
    assert (direction.asked, direction.cost) == ("at 7:00", "1 failed submission")
    assert unknown.cost == "the result"  # The submission had already failed in part 1.


@pytest.mark.exhaustive
def test_a_hang_fails_its_part_alone(start, impatient):
    mock = start()
    mock.save(1, edited(FUNCTIONS, "table = ", "while True: pass\n    table = "))
    result = steps.submit(mock.at(2))
    assert (result.parts, result.failure.kind) == ({"part 1": True, "part 2": False}, "timeout")


def test_a_damaged_record_is_set_aside_and_a_newer_one_is_left(workspace, start):
    mock = start()
    terms = workspace.state / "mock" / "terms.json"
    terms.write_text('{"version": 99}')
    with pytest.raises(InputError, match="newer"):
        mock.at(1)
    terms.write_text(terms.read_text()[:-1])
    with pytest.raises(InputError, match="damaged"):
        mock.at(1)
    assert mock.at(1) is None
    assert mock.file.exists()


def test_bugs_that_were_handed_over_are_not_held_against_you(workspace, cli):
    cli("mock", "start", "--round", "review", "--seed", 2)
    assert len(cli("mock", "finish", "--json").json["mistakes"]) >= 2
    assert cli("stats", "--json").json["mistakes"] == {}
