"""What a mock trains besides the code, and what its debrief says about that."""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from answers import FUNCTIONS, following, with_mistakes
from bpekata.app.interview import hints, steps, talking
from bpekata.app.interview.finishing import finish
from bpekata.app.interview.timeline import conversation
from bpekata.errors import InputError
from bpekata.oracle.rules import Rules
from bpekata.oracle.training import train
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds
from bpekata.text import clock_time

ONSITE = rounds()["onsite"]

# Each line goes where `{}` is, in a tokenizer that is otherwise right under the house rules.
CHANGED = {
    "merge-limit": "if len(self.merges) == max_merges: break",
    "spaces": "counts = {p: n for p, n in counts.items() if ' ' not in p}",
    "longest-tie": "counts = {p: n + len(''.join(p)) / 1000 for p, n in counts.items()}",
}
CHANGEABLE = """
from collections import Counter
class Tokenizer:
    def train(self, text, threshold, max_merges=None):
        if threshold < 1: raise ValueError
        self.merges, tokens = [], list(text)
        while True:
            counts = Counter(zip(tokens, tokens[1:]))
            {}
            pair = min(counts, key=lambda p: (-counts[p], p), default=None)
            if not pair or counts[pair] < threshold: break
            self.merges.append(pair)
            tokens = self.merged(tokens, pair)
        self.vocab = sorted(set(text)) + [a + b for a, b in self.merges]
    def merged(self, tokens, pair):
        out = []
        for token in tokens:
            if out and (out[-1], token) == pair: out[-1] += token
            else: out.append(token)
        return out
    def encode(self, text):
        tokens = list(text)
        for pair in self.merges: tokens = self.merged(tokens, pair)
        return [self.vocab.index(token) for token in tokens]
"""


def skip_all(mock, minute):
    while mock.at(minute).story.waiting_question:
        talking.skip(mock.at(minute))


def assert_cites_the_timeline(finished):
    times = {clock_time(moment.at) for moment in finished.debrief.timeline}
    for score in finished.rubric.values():
        cited = set(re.findall(r"\d+:\d\d", score.evidence))
        assert cited and cited <= times, score


@pytest.mark.exhaustive
def test_a_script_for_the_first_release_has_the_same_exit_codes(workspace, cli):
    Path(cli("mock", "start", "--house", "--json").json["file"]).write_text(FUNCTIONS, "utf-8")
    script = [["ask", "ties"], ["submit"], ["answer", "c"], ["answer", "a heap"]]
    script += [["answer", "256 tokens"], ["answer", "split first"], ["submit"]]
    assert [cli("mock", *step).code for step in script] == [0] * len(script)
    report = Path(cli("mock", "finish", "--json").json["report"]).read_text("utf-8")
    assert report.index("bytes, not") < report.index("256 tokens") < report.index("crossing a word")


@pytest.mark.exhaustive
def test_ask_remembers_the_last_training_between_commands(workspace, cli):
    cli("mock", "start", "--house")
    first = cli("mock", "ask", "What does train('aaaa', 2) give?", "--json").json
    assert first["example"] == {"call": "train('aaaa', 2)", "result": [["a", "a"]]}
    second = cli("mock", "ask", "And encode('aaa')?", "--json").json
    assert (second["example"]["result"], second["topics"]) == ([1, 0], ["direction"])
    both = cli("mock", "ask", "How do ties go, and how are ids assigned?", "--json").json
    assert (both["topic"], both["value"], both["agrees"]) == ("ties", "smallest-pair", None)
    assert cli("mock", "finish", "--json").json["missed"] == ["unknown"]


@pytest.mark.exhaustive
def test_a_good_interview_meets_every_line_that_it_reaches(start):
    mock = start()
    talking.ask(mock.at(1), "ties, direction, id numbering and unknown characters?")
    talking.ask(mock.at(2), "I'll keep a list of tokens and recount each round. Sound OK?")
    mock.save(20, FUNCTIONS)
    steps.submit(mock.at(41))
    assert talking.answer(mock.at(41), "quadratic").right
    for _ in range(3):
        talking.answer(mock.at(42), "something good")
        talking.tick(mock.at(42), ["all"])
    [text] = re.findall(r'train\("(\w+)", 2\)', mock.at(43).story.waiting_question.text)
    assert talking.answer(mock.at(43), str(train(text, 2))).right
    assert [line.speaker for line in conversation(mock.at(43).story)[:3]] == [
        "interviewer",
        "candidate",
        "interviewer",
    ]
    finished = finish(mock.at(44))
    met = {name: score.met for name, score in finished.rubric.items()}
    assert met == {**dict.fromkeys(met, True), "Tests": False, "Adapts": None}
    assert [each.why for each in finished.advice] == ["no test of yours was run on your code"]
    assert_cites_the_timeline(finished)


def test_an_empty_stub_earns_nothing(start):
    mock = start()
    mock.save(0, ONSITE.subject.handout(ONSITE, 0))
    steps.run(mock.at(1))
    finished = finish(mock.at(2))
    assert not any(score.met for score in finished.rubric.values())
    assert_cites_the_timeline(finished)


@pytest.mark.exhaustive
def test_a_rule_that_was_asked_only_after_it_cost_a_submission_was_a_guess(start):
    mock = start(rules := Rules(direction="right-to-left"))
    talking.ask(mock.at(1), "ties, id numbering and unknown characters?")
    mock.save(5, FUNCTIONS)
    steps.submit(mock.at(6))
    talking.ask(mock.at(7), "direction")
    mock.save(8, following(rules))
    steps.submit(mock.at(9))
    finished = finish(mock.at(10))
    assert finished.rubric["Clarifies"] == (False, "guessed direction, and asked only at 7:00")
    assert_cites_the_timeline(finished)


@pytest.mark.exhaustive
def test_what_is_not_ticked_is_not_shown_and_comes_back_for_practice(start):
    mock = start()
    mock.save(1, FUNCTIONS)
    steps.submit(mock.at(2))
    with pytest.raises(InputError, match="nothing to tick"):
        talking.tick(mock.at(2), ["1"])
    for text in ["c", "No idea, sorry.", "256 of them, and join before decoding"]:
        talking.answer(mock.at(3), text)
    with pytest.raises(InputError, match="from 1 to 3"):
        talking.tick(mock.at(3), ["4"])
    talking.tick(mock.at(3), ["1,3"])
    finished = finish(mock.at(4))
    assert finished.rubric["Explains"].met is False
    assert [each.kata.number for each in finished.advice if each.kata] == [8, 11]


@pytest.mark.parametrize("name", CHANGED)
@pytest.mark.exhaustive
def test_the_hidden_tests_follow_a_changed_requirement(start, name):
    seed = next(
        seed for seed in count() if Interviewer.opening(ONSITE).pick_change(seed).name == name
    )
    mock = start(seed=seed)
    mock.save(1, FUNCTIONS)
    steps.submit(mock.at(2))
    assert mock.at(2).status().change is None
    skip_all(mock, 3)
    assert steps.submit(mock.at(4)).parts == {"part 1": True, "part 2": True, "change": False}
    assert mock.at(4).status().change.hint == hints.hint(mock.at(4))
    mock.save(5, CHANGEABLE.format(CHANGED[name]))
    assert steps.submit(mock.at(6)).passed
    mock.save(7, "broken(")
    finished = finish(mock.at(8))
    assert (finished.debrief.passed, finished.rubric["Adapts"].met) == (True, False)
    assert_cites_the_timeline(finished)


@pytest.mark.exhaustive
def test_a_blind_mock_says_the_same_of_right_and_wrong_code(workspace, cli):
    heard = []
    for source in [FUNCTIONS, with_mistakes("tie-joined"), "broken("]:
        started = cli("mock", "start", "--house", "--blind", "--seed", 1, "--json")
        Path(started.json["file"]).write_text(source, "utf-8")
        submitted, status = cli("mock", "submit", "--json"), cli("mock", "status", "--json").json
        assert (submitted.code, submitted.json["passed"], status["passed_parts"]) == (0, None, [])
        later = [cli("mock", step).out for step in ["hint", "submit", *["skip"] * 5]]
        heard.append((submitted.out, later))
        assert cli("mock", "finish", "--json").json["passed"] == (source == FUNCTIONS)
    assert heard[0] == heard[1] == heard[2]


@pytest.mark.exhaustive
def test_hints_fit_what_was_asked_and_what_fails(start):
    mock = start(rules := Rules(ties="first-seen"))
    mock.save(0, ONSITE.subject.handout(ONSITE, 0))
    talking.ask(mock.at(1), "direction")
    assert "Before you code" in hints.hint(mock.at(1))
    mock.save(2, FUNCTIONS)
    assert hints.hint(mock.at(3)) == ONSITE.knowledge.rules["ties"].nudge
    talking.ask(mock.at(4), "ties")
    assert "occurs first" in hints.hint(mock.at(5))
    mock.save(6, following(replace(rules, ids="first-seen-chars")))
    assert hints.hint(mock.at(7)) == ONSITE.knowledge.rules["ids"].nudge


def test_a_hint_is_about_the_part_that_fails(start):
    mock = start(Rules(ids="first-seen-chars"))
    mock.save(1, with_mistakes("threshold-strict"))
    assert "equals the threshold" in hints.hint(mock.at(2))


def test_no_hint_says_to_ask_once_everything_has_been_asked(start):
    mock = start()
    mock.save(0, ONSITE.subject.handout(ONSITE, 0))
    talking.ask(mock.at(1), "ties and direction?")
    assert "three small functions" in hints.hint(mock.at(2))


@pytest.mark.exhaustive
def test_the_prompt_takes_answers_ticks_and_inputs_without_a_step(workspace, cli):
    Path(cli("mock", "start", "--house", "--json").json["file"]).write_text(FUNCTIONS, "utf-8")
    typed = b"run 'a a a' 2\nsubmit\nhmm well\nquadratic\nuse a heap\n1 3\nskip\nskip\nskip\n"
    run = cli("mock", stdin=typed)
    for words in ["train('a a a', 2)", "Right.", "2 of 4 key points", "One requirement changes"]:
        assert words in run.out
    assert "could not read" in run.err


@pytest.mark.exhaustive
def test_stats_shows_each_mock_and_how_the_rubric_moves(workspace, cli):
    for source in ["", FUNCTIONS]:
        Path(cli("mock", "start", "--house", "--json").json["file"]).write_text(source, "utf-8")
        cli("mock", "submit")
        cli("mock", "finish")
    mocks = cli("stats", "--json").json["mocks"]
    assert (mocks["sat"], mocks["passed"]) == (2, 1)
    assert [each["rubric"]["Correct"] for each in mocks["history"]] == [False, True]
    assert re.search(r"Correct +✗ +✓", cli("stats").out)
