"""A candidate's own tests: `run` runs them, and the debrief says what they are worth."""

from itertools import product
from pathlib import Path

import pytest

from answers import FUNCTIONS
from bpekata.app.interview import steps
from bpekata.app.interview.finishing import finish
from bpekata.checks.outcomes import outcome
from bpekata.course.mistakes import mistakes
from bpekata.diagnosis.inputs import random_texts
from bpekata.oracle.rules import HOUSE, all_rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.subjects.bpe.tokenizers import mistake_names, tokenizer_class

TESTS = """
import pytest

def trained(text, threshold=2):
    t = Tokenizer()
    t.train(text, threshold)
    return t

def test_threshold():
    assert trained("abab").merges == [("a", "b")]

@pytest.mark.parametrize("ids", [[-1], [9]])
def test_unknown_ids(ids):
    with pytest.raises(ValueError):
        trained("ab").decode(ids)

def test_mistaken():
    assert trained("aaa").merges == []

print("top")
if __name__ == "__main__":
    print("main")
    assert trained("ba", 9).encode("ab") == [0, 1]
"""


def behaviour(make):
    """Yield what a class of tokenizer does on many inputs."""
    texts = ["", "ab", *random_texts(25, 30), "bcbcbcabab", "aaaaabaaaaab", "abababbbb", "baaabaa"]
    for text, threshold in product(texts, [2, 1, 0]):
        first, second, ids = make(), make(), [0]
        first.train("xyxyx", 2)
        yield outcome(first.train, text, threshold), list(first.merges), list(second.merges)
        yield [
            outcome(first.encode, each)
            for each in [text[::-1], text[1:], text[2:] * 2, text[-5:] * 3, "abc", "z"]
        ]
        yield [outcome(first.decode, each) for each in [ids, [-1], [99]]], ids


SOME_RULES = [
    pytest.param(rules, id=str(i), marks=[pytest.mark.exhaustive] * bool(i % 47))
    for i, rules in enumerate(all_rules())
]


@pytest.mark.parametrize("rules", SOME_RULES)
def test_the_right_stand_in_is_the_oracle_and_each_wrong_one_is_not(rules):
    right = list(behaviour(lambda: Tokenizer(rules)))
    assert list(behaviour(tokenizer_class(None, rules))) == right
    for name in mistake_names(rules):
        assert name in mistakes()
        wrong = behaviour(tokenizer_class(name, rules))
        assert any(ours != theirs for ours, theirs in zip(right, wrong, strict=True)), name


@pytest.mark.exhaustive
def test_run_runs_the_file_as_a_pad_does_and_the_debrief_judges_its_tests(workspace, cli):
    file = Path(cli("mock", "start", "--house", "--json").json["file"])
    file.write_text(FUNCTIONS + TESTS, "utf-8")
    run = cli("mock", "run", "--json")
    assert (run.code, run.json["output"]) == (1, "top\nmain\n")
    assert {test["name"]: test["state"] for test in run.json["tests"]} == {
        "__main__": "passed",
        "test_threshold": "passed",
        "test_unknown_ids": "passed",
        "test_mistaken": "failing",
    }
    finished = cli("mock", "finish", "--json").json
    own = finished["own_tests"]
    assert (own["count"], own["wrong"], finished["rubric"]["Tests"]) == (4, ["test_mistaken"], True)
    assert {"threshold-strict", "negative-id-wraps", "ids-first-seen"} <= set(own["caught"])
    assert {"count-non-overlapping", "tie-joined", "unseen-dropped"} <= set(own["missed"])
    assert sorted(own["caught"] + own["missed"]) == sorted(mistake_names(HOUSE))


def test_one_input_shows_only_what_the_code_gives(workspace, cli):
    Path(cli("mock", "start", "--seed", 7, "--json").json["file"]).write_text(FUNCTIONS, "utf-8")
    run = cli("mock", "run", "aaa", 2, "--json")
    assert [(each["expected"], each["actual"]) for each in run.json["examples"]] == [
        (None, "[('a', 'a')]"),
        (None, "[1, 0]"),
        (None, "'aaa'"),
    ]
    assert cli("mock", "run", "aaa", "many").code == 2


@pytest.mark.parametrize(
    "tests",
    [
        "",
        "def test_nothing():\n    assert True",
        "def test_trip():\n    t = Tokenizer()\n    t.train('abab', 2)\n"
        "    assert t.decode(t.encode('abab')) == 'abab'",
    ],
)
@pytest.mark.exhaustive
def test_running_weak_tests_earns_nothing(start, tests):
    mock = start()
    mock.save(1, f"{FUNCTIONS}\n{tests}")
    assert steps.run(mock.at(2)).passed
    assert finish(mock.at(3)).rubric["Tests"].met is False


def test_a_test_that_hangs_or_exits_fails_alone(start, impatient):
    mock = start()
    tests = "def test_a():\n    print('x')\n    while True: pass\ndef test_b(): raise SystemExit\n"
    mock.save(1, f"{FUNCTIONS}\n{tests}def test_c(): pass")
    own = steps.run(mock.at(2)).own
    assert {t.name: t.state for t in own.tests} == {
        "test_a": "failing",
        "test_b": "failing",
        "test_c": "passed",
    }
    assert own.output == "x\n"


@pytest.mark.exhaustive
def test_unittest_classes_and_fixtures_run_and_a_test_of_internals_is_not_called_wrong(start):
    mock = start()
    mock.save(
        1,
        f"""{FUNCTIONS}
import pytest, unittest
Tokenizer.secret = 1

@pytest.fixture
def t():
    yield Tokenizer()

def test_inside(t):
    assert t.own_vocab == {{}}

class Cases(unittest.TestCase):
    def test_zero(self):
        self.assertRaises(ValueError, Tokenizer().train, "ab", 0)

if __name__ == "__main__":
    unittest.main()
""",
    )
    own = steps.run(mock.at(2)).own
    assert [(t.name, t.state) for t in own.tests] == [
        ("test_inside", "failing"),
        ("Cases.test_zero", "passed"),
    ]
    review = finish(mock.at(3)).debrief.own_tests
    assert (review.wrong, review.unjudged) == ({}, ["test_inside"])
    assert review.caught == ["threshold-not-checked"]
