import pytest

from bpekata.checks.prose import growing_passages, prose
from bpekata.oracle.rules import Rules, all_rules
from bpekata.oracle.tokenizer import Tokenizer
from bpekata.oracle.training import train


@pytest.mark.parametrize(
    ("rule", "text", "merges"),
    [
        ({}, "aaabaaab", [("a", "a"), ("a", "b"), ("aa", "ab")]),
        ({"overlap": "non-overlapping"}, "aaa", []),
        ({"overlap": "non-overlapping"}, "aaaa", [("a", "a")]),
        ({"ties": "smallest-joined"}, "aaabaaab", [("a", "a"), ("aa", "a"), ("aaa", "b")]),
        ({"ties": "largest-pair"}, "ababa", [("b", "a")]),
        ({"ties": "first-seen"}, "babab", [("b", "a")]),
        ({"direction": "right-to-left"}, "aaabab", [("a", "a")]),
    ],
)
def test_each_training_rule_has_its_effect(rule, text, merges):
    assert train(text, 2, Rules(**rule)) == merges


@pytest.mark.parametrize(
    ("unknown", "ids", "text"), [("replace", [1, -1, 0], "b\ufffd"), ("skip", [1, 0], "b")]
)
def test_unknown_input_is_handled_after_merging(unknown, ids, text):
    tokenizer = Tokenizer(Rules(ids="first-seen-chars", unknown=unknown))
    tokenizer.train("babab", 2)
    assert tokenizer.encode("azb") == ids
    assert tokenizer.decode([0, -2]) == text


def test_there_are_96_interviewers():
    assert len(set(all_rules())) == 96


def test_the_last_real_passage_forces_well_over_a_hundred_merges():
    text, threshold = growing_passages()[-1]
    assert text == prose()[:2000]
    assert len(train(text, threshold)) > 150
