"""What a release has stored still opens, and what it has offered still works.

Each file in released/ holds a workspace that the release wrote, and what it then printed.
"""

import hashlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bpekata
from bpekata.app.interview.playback import Playback, past_mocks
from bpekata.app.interview.timeline import Line
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import stub
from bpekata.store.mocks import read_terms
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds

RELEASES = sorted(Path(__file__).with_name("released").glob("*.json"))


@pytest.fixture(params=RELEASES, ids=lambda file: file.stem)
def release(request, workspace):
    """Restore the release's workspace, and give what it printed."""
    stored = json.loads(request.param.read_bytes())
    for name, text in stored["files"].items():
        (workspace.root / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace.root / name).write_bytes(text.encode())
    with closing(sqlite3.connect(workspace.state / "history.sqlite")) as history:
        history.executescript("\n".join(stored["history"]))
    return stored


def test_each_finished_mock_is_played_back_whole(release, new_session, workspace):
    past = past_mocks(new_session())
    assert len(past) == sum("past-mocks" in n and "terms" in n for n in release["files"]) > 0
    for each in past:
        playback, record = Playback(new_session(), each.name), f".bpekata/past-mocks/{each.name}"
        end = playback.frame(len(playback.times))
        assert end.code == release["files"][f"{record}/tokenizer.py"]
        assert playback.debrief == release["files"][f"mocks/{each.name}/debrief.md"]
        lines = release["files"][f"{record}/events.jsonl"].split("\n")[1:]
        assert len(new_session().mocks.past_record(each.name).events()) == len(lines)
        said = [line.text for line in end.story if isinstance(line, Line)]
        for data in (json.loads(line)["data"] for line in lines):
            assert all(data[key] in said for key in ("text", "answer", "reply") if data.get(key))


def contains(new, old):
    """Say whether JSON has all that it had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and contains(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(contains, new, old))
    return new == old


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def test_the_history_the_answers_and_the_kept_code_open(release, cli, workspace):
    run = cli("stats", "--json")
    assert (contains(run.json, release["stats"]), run.err) == (True, "")
    assert cli("check", 2).code == 0
    cli("restore", 2, 1)
    assert "counts[pair] > threshold" in workspace.file(find(2)).read_text()


def test_the_open_mock_goes_on_under_its_rules(release, cli):
    assert contains(cli("mock", "status", "--json").json, release["status"])
    finished = cli("mock", "finish", "--json").json
    assert contains(finished, release["debrief"])
    assert "1 hint" in Path(finished["report"]).read_text("utf-8")
    assert cli("stats", "--json").json["mocks"]["sat"] == release["stats"]["mocks"]["sat"] + 1


def test_the_finished_mock_has_the_rules_of_its_seed(release, workspace):
    for folder in (workspace.state / "past-mocks").iterdir():
        terms = read_terms(folder)
        round = rounds()[terms.round]
        assert Interviewer.opening(round, terms.rules) == Interviewer.draw(
            round, terms.seed, terms.house
        )


def test_the_model_gives_the_same_ids(release, cli):
    run = cli("encode", "-m", "model.json", "--text", "the pairs<s>", "--allow-special")
    assert run.out == release["ids"]


@pytest.mark.exhaustive
def test_each_seed_gives_the_same_rules_and_the_same_file(release):
    for name, expected in release["seeds"].items():
        round = rounds()[name]
        drawn = [
            (list(Interviewer.draw(round, seed).rules.values()), round.subject.handout(round, seed))
            for seed in range(500)
        ]
        assert digest(repr(drawn)) == expected, name


def without_docstrings(source):
    return re.sub(r'(?s)""".*?"""', "", source)


def test_the_stubs_differ_only_in_their_docstrings(release):
    now = {name: digest(without_docstrings(stub(find(name)))) for name in release["stubs"]}
    assert now == release["stubs"]


def test_a_kata_that_the_release_lacked_counts_as_added_later(release):
    assert all(kata.added_later for kata in katas() if kata.filename not in release["stubs"])


def test_a_stub_with_other_docstrings_is_not_started(write, cli):
    write(3, stub(find(3)).replace("Lists reach", "Once, lists reached"))
    assert cli("check", 3, "--json").json["katas"][0]["state"] == "todo"


def test_the_package_offers_the_same_names():
    names = [
        "GPT2_PATTERN",
        "GPT4_PATTERN",
        "BasicTokenizer",
        "ModelError",
        "RegexTokenizer",
        "load",
    ]
    assert [name for name in bpekata.__all__ if getattr(bpekata, name)] == names


def test_a_new_mock_stores_its_rules_by_name(workspace, cli):
    cli("mock", "start", "--seed", 7)
    terms = json.loads((workspace.state / "mock" / "terms.json").read_bytes())
    assert terms["rules"] == cli("mock", "kit", "--seed", 7, "--json").json["rules"]
