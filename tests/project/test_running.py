"""`bpekata run`: a learner's own calls, prints and tests, and the steps of a call."""

from collections import Counter
from pathlib import Path

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.course.catalogue import find
from bpekata.diagnosis.line_steps import MAX_STEPS, as_text

COUNTING = """\
def count_pairs(tokens):
    counts = {}
    pairs = zip(tokens, tokens[1:])
    for pair in pairs:
        print("saw", pair)
        counts[pair] = 1
    return counts

def spin():
    print("started")
    while True:
        pass

def test_it():
    assert count_pairs("aaa") == {("a", "a"): 2}

if __name__ == "__main__":
    print("demo")
"""


@pytest.fixture
def run(write, cli):
    write(1, COUNTING)
    return lambda *args: cli("run", "1", *args, "--json")


def test_a_call_shows_its_prints_and_both_results_and_records_nothing(run, new_session):
    ran = run("tokens = list('aaa'); count_pairs(tokens)").json
    assert (ran["result"], ran["expected"]) == ("{('a', 'a'): 1}", "{('a', 'a'): 2}")
    assert ran["output"] == "saw ('a', 'a')\n" * 2
    assert not new_session().history.since_reset("k01")


@pytest.mark.exhaustive
def test_with_no_call_the_file_and_its_tests_run(run, cli):
    ran = cli("run", "--json")  # With no kata named, it takes the one in hand.
    assert ran.code == 1 and ran.json["output"].startswith("demo\n")
    assert [(test["name"], test["state"]) for test in ran.json["tests"]] == [("test_it", "failing")]


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("call", "kind", "line", "output"),
    [("spin()", "timeout", 11, "started\n"), ("print(1); count_pairs(0)", "exception", 3, "1\n")],
)
def test_a_hang_or_a_crash_is_explained_with_the_prints_so_far(run, call, kind, line, output):
    ran = run(call).json
    assert (ran["failure"]["kind"], ran["output"], ran["expected"]) == (kind, output, None)
    assert ran["failure"]["line"] in (line, line + 1)


def test_looking_at_the_steps_does_not_use_up_an_iterator(run):
    ran = run("count_pairs('ab')", "--steps").json
    assert [step["line"] for step in ran["steps"]] == [2, 3, 4, 5, 6, 4, 7, 7]
    assert ran["steps"][2]["variables"] == {"tokens": "'ab'", "counts": "{}", "pairs": "<zip>"}
    assert (ran["steps"][5]["changed"], ran["result"]) == (["counts"], "{('a', 'b'): 1}")


def test_a_long_run_is_cut_and_still_gives_its_result(run):
    ran = run("count_pairs('a' * 900)", "--steps").json
    assert (len(ran["steps"]), ran["has_more_steps"]) == (MAX_STEPS, True)
    assert ran["result"] == "{('a', 'a'): 1}"


def test_what_cannot_be_run_is_refused(run, cli):
    assert run("count_pairs(").refused("cannot read the call")
    assert cli("run", "2", "--steps").refused("give a call")
    assert cli("run", "26").refused("when it is checked")


def test_a_value_is_shown_without_running_its_code():
    class Loud(list):
        def __repr__(self):
            raise AssertionError

        __iter__ = __repr__

    (ring := []).append(ring)
    values = [Loud([1]), Counter("ba"), ring, 1 << 20_000]
    shown = ["[1]", "{'b': 1, 'a': 1}", "[[[…]]]", "<int of 20,001 bits>"]
    assert list(map(as_text, values)) == shown


@pytest.mark.exhaustive
def test_a_hang_shows_its_loop_without_claiming_that_it_never_ends(write, cli):
    write(1, "def climb():\n    i = 0\n    while i < 10**12:\n        i += 1\n")
    out = cli("run", 1, "climb()").out
    assert "This loop was still running" in out and "1 → 2" in out and "never ends" not in out


@pytest.mark.parametrize(
    ("source", "function", "words"),
    [
        (with_mistakes("tie-joined"), "best_pair", "('a', 'b') is expected"),
        (
            edited(FUNCTIONS, "len(tokens) - 1)", "len(tokens) - 2)"),
            "count_pairs",
            "`count_pairs(['a', 'a', 'a'])` gives",
        ),
        (
            edited(
                FUNCTIONS,
                "tokens = merge_pair(tokens, pair)",
                "tokens = merge_pair(tokens[:-1], pair)",
            ),
            None,
            "In round 2",
        ),
    ],
    ids=["a choice", "a helper", "a variable"],
)
def test_stepping_takes_the_failing_call_and_finds_the_first_wrong_step(
    write, cli, source, function, words
):
    write(4, source)
    ran = cli("run", 4, "--steps", "--json").json
    parting = ran["parting"]
    assert words in parting["message"]
    assert parting["function"] == function and 0 < parting["step"] < len(ran["steps"])
    assert words in " ".join(cli("run", 4, "--steps").out.split())


@pytest.mark.parametrize("number", [4, 7, 8])
def test_right_code_never_parts_from_the_oracle(write, cli, number):
    write(number)
    call = "Tokenizer().train('aaabaaab', 2)" if number == 7 else "train('aaabaaab', 2)"
    ran = cli("run", number, call, "--steps", "--json").json
    assert ran["steps"] and ran["parting"] is None


DEAD_SLOTS = """\
def train(text, threshold):
    slots, alive, merges = list(text), list(range(len(text))), []
    while len(alive) > 1:
        pairs = [(slots[i], slots[j]) for i, j in zip(alive, alive[1:])]
        best = min(sorted(pairs), key=lambda pair: -pairs.count(pair))
        if pairs.count(best) < threshold - len(merges):  # the bug
            break
        merges.append(best)
        for i, j in zip(alive[:], alive[1:]):
            if i in alive and (slots[i], slots[j]) == best:
                slots[i] += slots[j]
                alive.remove(j)
    return merges
"""
BYTES_AS_TEXT = """\
from collections import Counter

def train(text, vocab_size):
    tokens, merges = list(text.encode().decode("latin-1")), []
    counts = Counter(zip(tokens, tokens[1:]))
    if counts["a", "a"] > 1:  # the bug
        merges.append((b"a", b"a"))
    return merges
"""


@pytest.mark.parametrize(
    ("number", "source", "call"),
    [(4, DEAD_SLOTS, "train('ababc', 2)"), (12, BYTES_AS_TEXT, "train('aa', 257)")],
    ids=["dead slots", "bytes as text"],
)
def test_right_tokens_in_another_form_are_not_called_wrong(write, cli, number, source, call):
    write(number, source)
    message = cli("run", number, call, "--steps", "--json").json["parting"]["message"]
    assert "It should" in message and "holds" not in message


def test_in_a_mock_stepping_shows_no_oracle(workspace, cli):
    started = cli("mock", "start", "--house", "--round", "screen", "--json").json
    Path(started["file"]).write_text(with_mistakes("tie-joined"))
    ran = cli("mock", "run", "--steps", "train('aaabaaab', 2)", "--json").json
    cli("mock", "finish")
    assert ran["steps"] and (ran["parting"], ran["expected"]) == (None, None)


def test_check_mentions_failing_tests_of_ones_own_and_does_not_run_the_demo(write, cli):
    own = "def test_mine():\n    assert 1 == 2\nif __name__ == '__main__':\n    assert False\n"
    write(1, find(1).solution.read_text("utf-8") + own)
    checked = cli("check", 1)
    assert checked.code == 0 and "Your own `test_mine` fails" in checked.out
