"""check, list, show, hint, debug and explain, as a learner runs them."""

import shutil

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import stub
from bpekata.grading.sources import Reader


def states(run):
    return {kata["id"]: kata["state"] for kata in run.json["katas"] if kata["state"] != "todo"}


@pytest.mark.exhaustive
def test_with_nothing_started_the_references_are_checked_and_said_to_be_ours(workspace, cli):
    run = cli("check")
    assert run.code == 0
    assert "none of your code was graded" in run.out
    assert "kata/k01_count_pairs.py" in run.out
    assert "✓" not in run.out
    assert states(cli("check", "--json")) == {}


def test_an_untouched_stub_fails_when_it_is_asked_for(workspace, cli):
    run = cli("check", "train", "--json")
    assert (run.code, run.json["katas"][0]["state"]) == (1, "todo")


def test_only_the_first_failure_is_shown(write, cli):
    write(1)
    write(2, with_mistakes("tie-largest"))
    write(6, with_mistakes("negative-id-wraps"))
    run = cli("check")
    assert run.code == 1
    assert "Kata 2, best_pair: you give a tie to the largest pair." in run.out
    assert "negative" not in run.out
    assert "\x1b" not in run.out
    assert states(cli("check", "--json")) == {"k01": "passed", "k02": "failing", "k06": "failing"}


def test_the_json_of_a_failure_has_the_promised_keys(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(with_mistakes("threshold-strict"))
    [kata] = cli("check", 4, "--file", "mine.py", "--json").json["katas"]
    assert (kata["id"], kata["name"], kata["state"]) == ("k04", "train", "failing")
    assert (
        kata["failure"].items()
        >= {
            "kind": "wrong-answer",
            "mistakes": ["threshold-strict"],
            "call": "train('aaa', 2)",
            "expected": "[('a', 'a')]",
            "actual": "[]",
            "line": None,
        }.items()
    )
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.exhaustive
def test_one_bug_fails_one_kata_and_the_stand_in_is_reported(write, cli):
    write(1)
    write(3, with_mistakes("drops-last-token"))
    write(4)
    assert states(cli("check", "--json")) == {"k01": "passed", "k03": "failing", "k04": "passed"}
    assert "The reference stood in for katas 2 and 3" in cli("check", 4).out


@pytest.mark.parametrize(
    "line",
    [
        "from .k01_count_pairs import *",
        "from kata.k01_count_pairs import *",
        "from k01_count_pairs import *",
    ],
)
@pytest.mark.exhaustive
def test_a_passed_kata_is_the_one_that_is_imported(new_session, write, line):
    write(1, FUNCTIONS)
    write(6, line)
    assert Progress(new_session()).verdict(find(6)).state == "passed"
    write(1)
    assert Progress(new_session()).verdict(find(6)).failure.kind == "missing"


def test_a_kata_is_graded_again_only_when_something_that_it_reads_changes(workspace, write, runner):
    helper = workspace.answers / "helper.py"
    helper.write_text(FUNCTIONS)
    write(6, "from .helper import decode\n")
    graded = []
    for _ in range(2):
        assert Progress(Session(graded.append, runner=runner)).verdict(find(6)).state == "passed"
    assert len(graded) == 1
    helper.write_text(with_mistakes("negative-id-wraps"))
    assert Progress(Session(runner=runner)).verdict(find(6)).failure.mistakes == [
        "negative-id-wraps"
    ]


def test_a_formatter_does_not_start_a_kata(write):
    reformatted = stub(find(7)).replace("    ", "\t").replace('"""', "'''") + "\n# later\n"
    assert not Reader().is_started(find(7), write(7, reformatted))


def test_a_deleted_file_is_reported_as_that(workspace, cli):
    workspace.file(find(3)).unlink()
    run = cli("check")
    assert (run.code, "k03_merge_pair.py has been deleted or renamed" in run.out) == (1, True)


def test_grading_works_when_the_state_folder_is_broken(workspace, write, cli):
    workspace.state.write_text("not a folder")
    write(6)
    run = cli("check", 6)
    assert (run.code, "Nothing is being recorded" in run.err) == (0, True)


def test_what_an_answer_prints_or_raises_stays_text(write, cli):
    write(1, "def count_pairs(t):\n    print('\\x1b[2J[red]')\n    raise OSError('\\x1b]0;x\\a')\n")
    run = cli("check", FORCE_COLOR="1", NO_COLOR="1")
    assert "\\x1b[2J[red]" in run.out
    assert "\x1b" not in run.out + run.err


@pytest.mark.exhaustive
def test_hints_begin_with_the_current_mistake_and_then_go_on(write, cli):
    write(2, with_mistakes("tie-first-seen"))
    assert "return the first item" in cli("hint").out
    assert "Look in best_pair" in cli("hint").out
    rest = [cli("hint").out for _ in range(6)]
    first = next(place for place, hint in enumerate(rest) if "hint 1 of 3" in hint)
    assert "hint 2 of 3" in rest[first + 1] and "hint 3 of 3" in rest[first + 2]
    assert "every hint" in rest[first + 3]


@pytest.mark.exhaustive
def test_debug_replays_the_failing_input_with_prints_and_breakpoints(write, cli):
    stop = "print('ids are', ids); breakpoint()\n    table = "
    write(7, edited(with_mistakes("negative-id-wraps"), "table = ", stop))
    run = cli("debug", stdin=b"p len(vocab) + 40\nc\n", process=True)
    assert "ids are [-1]" in run.out
    assert "(Pdb) 4" in run.out
    assert "expected  ValueError" in run.out


def test_explain_asks_before_a_pass_and_not_after(write, cli):
    assert "pairwise" not in cli("explain", 1).out
    assert "pairwise" in cli("explain", 1, stdin=b"y\n").out
    write(1, FUNCTIONS)
    shown = cli("explain").out
    assert all(part in shown for part in ["def best_pair", "pairwise", "Why it works"])


def test_list_and_show_need_no_workspace(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    listed = cli("list").out
    assert all(kata.summary in listed for kata in katas())
    assert "def train(text: str, threshold: int)" in cli("show", 4).out


def test_a_wrong_request_gets_one_line(workspace, cli):
    assert cli("check", 99).refused("no kata '99'")
    assert cli("check", 1, "--file", "nowhere.py").refused("does not exist")
    assert cli("chekc").refused("No such command")
    shutil.rmtree(workspace.answers)
    assert cli("check").refused("no kata/ folder")
