"""init, reset, restore, review, stats and watch."""

import subprocess
import sys
import threading
from datetime import date, datetime

import pytest

from answers import with_mistakes
from bpekata.app import schedule
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import stub
from bpekata.errors import InputError
from bpekata.store import attempts
from bpekata.store.history import MOCK, RESTORED, Event, History


def test_init_writes_only_what_is_missing(cli, workspace, write):
    mine = write(1, "mine = 1\n")
    workspace.file(find(2)).unlink()
    assert "Wrote 1 stub" in cli("init", workspace.root).out
    assert mine.read_text() == "mine = 1\n"
    assert cli("init", mine).refused("is a file")


@pytest.mark.parametrize(
    ("before", "added"),
    [
        (None, b".bpekata/\n__pycache__/\n/mocks/\n"),
        (b".bpekata/\n__pycache__/\n", b"/mocks/\n"),
        (b"# caf\xe9\r\n.bpekata\r\n**/__pycache__/", b"\r\n/mocks/\r\n"),
        (b".bpekata/\n__pycache__/\n!mocks/\n", b""),
    ],
)
def test_init_adds_what_the_gitignore_lacks(cli, workspace, before, added):
    file = workspace.root / ".gitignore"
    if before:
        file.write_bytes(before)
    assert [cli("init", workspace.root).code for _ in range(2)] == [0, 0]
    assert file.read_bytes() == (before or b"") + added


def test_every_attempt_is_kept_byte_for_byte_and_can_come_back(cli, write):
    file, fresh = write(4), stub(find(4)).encode()
    first, second, third = b"\xef\xbb\xbfone\r\n", fresh + b"# only a comment\n", b"caf\xe9"
    for code in (first, second):
        file.write_bytes(code)
        assert cli("reset", 4).code == 0
        assert file.read_bytes() == fresh
    assert "no code of yours" in cli("reset", 4).out
    file.write_bytes(third)
    for choice, code in [([], second), ([1], first), ([], third)]:
        cli("restore", 4, *choice)
        assert file.read_bytes() == code
    assert len(cli("restore", 4, "--list").out.splitlines()) == 1 + 3
    assert cli("restore", 4, 9).refused("1 to 3")
    assert cli("restore", 5).refused("no kept attempt")


def test_reset_all_brings_back_a_deleted_file_too(cli, workspace, write):
    write(1)
    write(2).unlink()
    assert cli("reset").refused("--all")
    assert cli("reset", "--all").out.count("attempt") == 1
    assert {each["state"] for each in cli("list", "--json").json["katas"]} == {"todo"}


@pytest.mark.parametrize("failing_write", [0, 1])
@pytest.mark.parametrize("accident", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_nothing_is_lost_when_a_reset_stops_half_way(
    workspace, write, monkeypatch, failing_write, accident
):
    file, writes = write(1, "mine = 1\n"), iter(range(9))

    def sync(_):
        if next(writes) == failing_write:
            raise accident

    monkeypatch.setattr("os.fsync", sync)
    with pytest.raises((InputError, type(accident))):
        attempts.reset(workspace, find(1))
    assert file.read_text() == "mine = 1\n"


def on(day, minute, what, detail="", mistakes=(), subject="k02"):
    at = datetime(2030, 1, day, 12, minute).timestamp()
    return Event(at, subject, what, detail, list(mistakes))


def due(*events):
    return [(review.due - date(2029, 12, 31)).days for review in schedule.reviews(events)]


def test_clean_passes_push_a_kata_further_off():
    first, second = on(1, 5, "passed"), [on(3, 0, "reset"), on(3, 5, "passed")]
    assert due(on(1, 0, "failing")) == []
    assert due(first) == [3]
    assert due(first, *second) == [7]
    assert due(first, on(1, 6, "reset"), on(1, 7, "passed")) == [3]
    assert due(first, on(3, 0, "reset", RESTORED), on(3, 5, "passed")) == [3]


def test_hints_and_mistakes_bring_it_back_the_next_day():
    passed = on(1, 5, "passed")
    assert due(on(1, 0, "hint"), passed) == [2]
    assert due(on(1, 0, "failing", "", ["tie-joined"]), passed) == [2]
    assert due(passed, on(1, 9, "failing", "", ["tie-joined"], MOCK)) == [2]


def test_a_break_is_not_time_spent():
    events = [on(1, 0, "opened"), on(1, 4, "failing"), on(2, 0, "failing"), on(2, 3, "passed")]
    assert [each.seconds for each in schedule.attempts(events, find(2))] == [7 * 60]


@pytest.mark.exhaustive
def test_review_and_stats_read_what_checking_wrote(cli, write):
    assert "Nothing to review" in cli("review").out
    for _ in range(2):
        cli("reset", 2)
        for source in (with_mistakes("tie-joined"), None):
            write(2, source)
            cli("check")
    stats = cli("stats", "--json").json
    assert stats["mistakes"] == {"tie-joined": 2}
    assert len(stats["katas"][0]["seconds_to_pass"]) == 2
    assert "joined string" in cli("stats").out
    assert "tomorrow" in cli("review").out


@pytest.mark.exhaustive
def test_commands_at_once_lose_no_event(workspace):
    command = [sys.executable, "-m", "bpekata", "reset", "--all"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert len(History(workspace, pytest.fail).events()) == 4 * len(katas())


@pytest.fixture
def watch(workspace):
    """Start watching. Give a function that types keys, and then reads up to some words."""
    command = [sys.executable, "-m", "bpekata", "watch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def read_to(words, keys=b""):
            process.stdin.write(keys)
            process.stdin.flush()
            seen = b""
            while words.encode() not in seen:
                seen += (line := process.stdout.readline())
                assert line, seen
            return seen.decode()

        watchdog = threading.Timer(300, process.kill)  # Words that never come fail the test.
        watchdog.start()
        yield read_to
        watchdog.cancel()
        process.communicate(b"q")
        assert process.returncode == 0


@pytest.mark.exhaustive
def test_watch_grades_a_save_by_rename_takes_keys_and_moves_on(write, workspace, watch):
    watch("q quit")
    draft = workspace.answers / ".draft"
    draft.write_text(with_mistakes("count-non-overlapping"))
    draft.replace(workspace.file(find(1)))
    watch("you skip overlapping pairs")
    watch("str.count jumps", keys=b"h")
    watch("all that the interview itself needs", keys=b"l")
    write(1)
    assert "every test passes" in watch("Next: kata 2")


@pytest.mark.exhaustive
def test_a_newer_save_cancels_the_run(write, workspace, watch):
    watch("q quit")
    file = workspace.file(find(1))
    saves_a_right_answer = f"""
def count_pairs(tokens):
    import os, shutil
    draft = {str(file)!r} + str(os.getpid())  # A plain copy could be cancelled half done.
    shutil.copy({str(find(1).solution)!r}, draft)
    os.replace(draft, {str(file)!r})
    while True:
        pass
"""
    write(1, saves_a_right_answer)
    assert "did not finish" not in watch("Next: kata 2")


@pytest.mark.exhaustive
def test_a_history_cut_short_is_set_aside_and_grading_goes_on(cli, workspace, write):
    write(1)
    for _ in range(3):
        cli("reset", "--all")
    file = workspace.state / "history.sqlite"
    file.write_bytes(file.read_bytes()[:5000])
    write(1)
    run = cli("check")
    assert (run.code, "set aside" in run.err) == (0, True)
    assert cli("stats").err == ""
