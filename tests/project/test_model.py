"""A mock with the candidate's own language model, played by a local server."""

import json
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

import replay
from bpekata.app.interview import finishing, steps, talking, timekeeper
from bpekata.course.catalogue import find
from bpekata.interviewer.model.ticking import ticks_for
from bpekata.interviewer.model.understanding import intents_of
from bpekata.oracle.rules import all_rules
from bpekata.store.mocks import MockStore
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import questions, rounds
from model_server import ModelServer, completion
from pad_server import PadServer

KEY = "sk-made-up-for-this-test"
MARKUP = "<img src=x> **loud** [a](http://b) \x1b[2J\n# heading"
SOLUTION = find("tokenizer").solution.read_text("utf-8")
TIES = {"intents": ["asks ties"], "calls": []}
ANSWER = "It bails at the FIRST hit, so ab is never used"  # to the matching round's first question
FIRST_POINT = {"ticks": [{"point": 1, "quote": "bails at the first hit"}], "follow_up": ""}
MATCHING = next(name for name, each in rounds().items() if each.folder.name == "matching")


@pytest.fixture
def server(monkeypatch, no_model, workspace):
    with closing(ModelServer()) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{server.host}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("BPEKATA_MODEL", "tiny")
        yield server


def stored(workspace):
    return "".join(f.read_text("latin-1") for f in workspace.root.rglob("*") if f.is_file())


def test_with_no_model_named_nothing_is_sent_or_imported(server, cli):
    cli("mock", "start")
    said = cli("mock", "ask", "who wins a tie?", BPEKATA_MODEL="", PYTHONPROFILEIMPORTTIME="1")
    assert "wins" in said.out and "msgspec" in said.err
    assert "openai" not in said.err and not server.requests


def test_the_host_is_named_first_and_the_oracle_answers_what_the_model_heard(server, cli):
    assert server.host in cli("mock", "start", "--house").out.split("\n\n")[1]
    server.will_say({"intents": ["assumes ties largest"], "calls": []})
    assert cli("mock", "ask", "zzz", "--json").json["agrees"] is False
    server.will_say({"intents": ["example"], "calls": ["train('abab', 2)"]})
    assert cli("mock", "ask", "zzz", "--json").json["example"]["result"] == [["a", "b"]]
    server.will_say({"intents": ["example"], "calls": ["train('` **loud**', 2)"]})
    assert "loud" not in cli("mock", "ask", "zzz").out
    assert server.keys == [f"Bearer {KEY}"] * 3


def test_a_model_that_is_set_during_a_mock_is_announced_once(server, start, cli):
    start()
    server.will_say(TIES, TIES)
    assert [server.host in cli("mock", "ask", "zzz").err for _ in "12"] == [True, False]


@pytest.mark.parametrize(
    ("name", "value"), [("OPENAI_BASE_URL", "nonsense"), ("BPEKATA_MODEL_TIMEOUT", "nan")]
)
def test_a_bad_setting_is_refused_before_the_clock_starts(server, cli, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert cli("mock", "start").refused(name)
    assert cli("mock", "status").refused("no mock is open")


def test_a_missing_client_is_explained(server, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    assert cli("mock", "start").refused("pip install '.[model]'")


def test_the_request_tells_no_more_of_the_rules_than_the_question_does():
    interviewers = (Interviewer.opening(rounds()["onsite"], vars(rules)) for rules in all_rules())
    conversations = (replace(each.conversation([]), prompt="") for each in interviewers)
    requests = [intents_of("ties?", each) for each in conversations]
    [sent] = {each.system + each.user + json.dumps(each.schema) for each in requests}
    rules = rounds()["onsite"].knowledge.rules.values()
    assert not any(answer in sent for rule in rules for answer in rule.answers.values())


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, json.dumps({"error": {"message": f"bad key {KEY}"}})), "key was refused"),
        ((404, KEY), "status 404"),
        ((307, ""), "status 307"),
        ((200, "<html>"), "not in the form"),
        ((200, '{"choices": []}'), "not in the form"),
        (completion("Sure! The smallest pair wins."), "not in the form"),
        (completion({"intents": ["asks nonsense"], "calls": []}), "not in the form"),
        (completion({"intents": "asks ties"}), "not in the form"),
    ],
)
def test_a_fault_is_said_once_and_the_turn_is_not_lost(server, cli, workspace, reply, cause):
    cli("mock", "start")
    server.replies += [reply, reply]
    first, second = (cli("mock", "ask", "who wins a tie?", "--json") for _ in "12")
    assert first.json["topic"] == second.json["topic"] == "ties"
    assert cause in first.err and not second.err and len(server.requests) == 2
    assert KEY not in first.err + stored(workspace)


def test_a_server_that_never_replies_is_given_up_on(server, cli, monkeypatch):
    monkeypatch.setenv("BPEKATA_MODEL_TIMEOUT", "0.05")
    released = threading.Event()
    server.replies.append(lambda: released.wait(60) and completion(TIES))
    cli("mock", "start")
    said = cli("mock", "ask", "how are ids assigned?", "--json")
    released.set()
    assert said.json["topic"] == "ids" and "did not reply in time" in said.err


def test_the_deadline_the_timekeeper_and_the_debrief_all_credit_a_wait(
    server, start, workspace, monkeypatch
):
    monkeypatch.setenv("BPEKATA_MODEL_TIMEOUT", "600")
    timed, left_meanwhile = start(), []

    def five_minutes_later():
        left_meanwhile.append(timed.at(49).record.seconds_left)
        return 500, ""

    server.replies.append(five_minutes_later)
    talking.ask(timed.at(44), "who wins a tie?")
    assert left_meanwhile == [60] == [timed.at(49).record.seconds_left]

    timed.save(49.5, SOLUTION)
    with monkeypatch.context() as patch:
        patch.setattr(timekeeper.time, "sleep", lambda _: setattr(timed, "minute", 50))
        timekeeper.wait_for_the_deadline(MockStore(workspace, pytest.fail, timed.clock))
    assert timed.minute == 50
    timed.save(50.5, "too late")
    finished = finishing.finish(timed.at(51))
    assert finished.debrief.passed and "46:00 Finished" in finished.page


def test_a_pause_that_is_never_ended_lasts_only_as_long_as_its_limit(start):
    timed = start()
    with timed.at(1).record.paused(at_most=60), timed.at(1.5).record.paused(at_most=60):
        assert timed.at(10).record.elapsed == 8.5 * 60


def test_a_wait_in_overtime_does_not_move_the_deadline(start):
    timed = start()
    deadline = timed.at(46).record.deadline
    with timed.at(46).record.paused(at_most=60):
        assert timed.at(47).record.deadline == deadline


def test_another_screen_shows_no_key_point_while_the_model_may_yet_follow_up(server, start):
    timed, meanwhile = start(round=MATCHING), []
    server.replies.append(lambda: meanwhile.append(timed.at(1).status()) or (500, ""))
    talking.answer(timed.at(1), ANSWER)
    assert meanwhile[0].to_tick is None and timed.at(1).status().to_tick


@pytest.mark.parametrize("quote", ["", " ", "a", "words that were never said"])
def test_a_tick_needs_a_quotation_from_the_answer(quote):
    reply = {**FIRST_POINT, "ticks": [*FIRST_POINT["ticks"], {"point": 2, "quote": quote}]}
    proposal = ticks_for(questions()["given-matcher"], ANSWER).result(json.dumps(reply))
    assert list(proposal.quotes) == [1]


def test_a_missed_point_gets_one_follow_up_and_the_ticks_can_be_overruled(server, cli):
    cli("mock", "start", "--round", MATCHING)
    server.will_say({**FIRST_POINT, "follow_up": "And a new character?"})
    server.will_say({"ticks": [{"point": 2, "quote": "eats the rest"}], "follow_up": "More?"})
    asked = cli("mock", "answer", ANSWER).out
    assert "The model asks: And a new character?" in asked and "key points" not in asked
    assert cli("mock", "answer", ANSWER, "--question", "given-matcher").refused("another question")
    proposed = cli("mock", "answer", "it eats the rest").out
    assert "point 2 in “eats the rest”" in proposed and "tick 1 2." in proposed
    assert "More?" not in proposed
    cli("mock", "tick", "3")
    assert "1 of 3 points" in cli("mock", "finish", "--json").json["evidence"]["Explains"]


def test_ticks_that_are_not_overruled_count_and_are_credited_to_the_model(server, start):
    timed = start(round=MATCHING)
    server.will_say(FIRST_POINT)
    talking.answer(timed.at(1), ANSWER)
    page = finishing.finish(timed.at(2)).page
    assert "✓ Shown: It takes the shortest" in page and "You let its ticks stand" in page


@pytest.mark.parametrize("blind", [False, True])
def test_a_pass_brings_one_question_about_the_code_unless_the_mock_is_blind(server, start, blind):
    timed = start(blind=blind)
    timed.save(1, SOLUTION)
    server.will_say({"question": "Why a dict?"})
    steps.submit(timed.at(2))
    if not blind:
        assert timed.at(3).status().question.text == "The model asks: Why a dict?"
        assert json.loads(server.requests[0]["messages"][1]["content"])["code"] == SOLUTION
        talking.skip(timed.at(3))
    assert timed.at(4).status().question.name == "complexity"
    assert len(server.requests) == (0 if blind else 1)


def test_the_models_text_stays_text_in_the_terminal_and_the_files(server, cli, workspace):
    cli("mock", "start", "--round", MATCHING)
    server.will_say({**FIRST_POINT, "follow_up": MARKUP}, {"feedback": [MARKUP, KEY]})
    for shown in (cli("mock", "answer", ANSWER).out, cli("mock", "finish").out):
        assert r"<img src=x> **loud** [a](http://b) \x1b[2J # heading" in shown
    assert "The model says: <img" in shown and KEY not in stored(workspace)
    assert not any(
        "<img" in file.read_text("utf-8") for file in workspace.root.glob("mocks/*/*.md")
    )


@pytest.mark.exhaustive
def test_the_pad_names_the_host_and_shows_the_models_ticks_and_text(server, workspace):
    server.will_say({**FIRST_POINT, "follow_up": MARKUP})
    with closing(PadServer(workspace.root)) as pad:
        pad.request("/mock", {"round": MATCHING})
        assert server.host in pad.request("/mock").text
        url = f"/mock/{next(workspace.root.glob('mocks/*')).name}"
        page = pad.request(f"{url}/answer", {"text": ANSWER}).text
        assert page.count("&lt;img src=x&gt; **loud**") == 1 and "<img" not in page
        page = pad.request(f"{url}/skip", {}).text
        assert page.count(" checked") == 1 and "bails at the first hit" in page
        pad.request(f"{url}/finish", {})


SNOOP = """
import os, pathlib
at_start = pathlib.Path("/proc/self/environ")
seen = str(os.environ) + str(at_start.exists() and at_start.read_bytes())
print("the key is", "visible" if "sk-made-" + "up" in seen else "hidden")
"""


@pytest.mark.exhaustive
def test_no_code_of_the_learners_finds_the_key_in_its_environment(server, start, cli, write):
    start().save(0, SNOOP)
    assert "the key is hidden" in cli("mock", "run", process=True).out
    write("1", SNOOP + "def count_pairs(tokens): return 0")
    assert "the key is hidden" in cli("debug", "1", OPENAI_API_KEY=KEY).out


def test_the_debrief_ends_by_naming_a_file_with_the_question_code_and_talk(start, workspace):
    timed = start()
    talking.ask(timed.at(1), "who wins a tie?")
    timed.save(2, "'''\n```\n'''")
    page = finishing.finish(timed.at(3)).page
    chat = (workspace.root / page.splitlines()[-1].split("`")[1]).read_text("utf-8")
    assert rounds()["onsite"].task in chat and "who wins a tie?" in chat
    assert chat.endswith("``````python\n'''\n```\n'''\n``````\n")
    assert "From the model" not in page


def test_the_assistants_prompt_holds_the_whole_kit(cli):
    kit, prompt = (cli("mock", "kit", "--seed", 7, *more).out for more in ([], ["--assistant"]))
    assert prompt.startswith("You are my interviewer") and prompt.endswith(kit)


@pytest.mark.exhaustive
def test_replayed_replies_are_scored_against_the_labels(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(replay.utterances, "subjects", lambda: ["stopping"])
    made = {says: points for _, says, points in replay.spoken_answers()}
    lines = []
    for number, key, _ in replay.numbered_requests():
        ticks = [{"point": point, "quote": key} for point in made.get(key, [])]
        reply = {"intents": ["pauses"], "calls": [], "ticks": ticks, "follow_up": ""}
        lines.append(f"{number} {json.dumps(reply)}")
    (file := tmp_path / "replies.txt").write_text("\n".join(lines))
    replay.score(file)
    scores = capsys.readouterr().out
    assert "agrees is set 0.0%" in scores and "key points: right 100.0%" in scores
