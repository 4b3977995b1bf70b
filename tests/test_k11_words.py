from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, short_texts
from bpekata.oracle.encoding import replay
from bpekata.oracle.training import first_merges
from bpekata.oracle.trees import grow

SENNRICH = "low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3


def oracle(text, num_merges):
    return first_merges([([*word, " "], 1) for word in text.split()], num_merges)


def test_the_papers_example_works(kata):
    merges = kata.train(SENNRICH, 10)
    assert merges[:5] == [("e", "s"), ("es", "t"), ("est", " "), ("l", "o"), ("lo", "w")]
    assert kata.segment("lowest", merges) == ["low", "est "]
    assert kata.merge_tree("lowest", merges) == [(("l", "o"), "w"), ((("e", "s"), "t"), " ")]


def test_a_word_counts_as_often_as_it_occurs(kata):
    assert kata.train("b b a", 1) == [("b", " ")]


def test_training_stops_when_no_pair_is_left(kata):
    assert kata.train("a a", 5) == [("a", " ")]
    assert kata.train(" \n", 5) == []
    assert kata.train("", 5) == []
    assert kata.train("ab", 0) == []


def test_an_unseen_character_stays_single(kata):
    assert kata.segment("zab", [("a", "b")]) == ["z", "ab", " "]
    assert kata.merge_tree("zab", [("a", "b")]) == ["z", ("a", "b"), " "]


@pytest.mark.parametrize("word", ["</w>", "a</w>b", "_", "\u2581"])
def test_no_word_is_taken_for_the_end_mark(kata, word):
    merges = oracle(f"{word} {word}x", 9)
    assert kata.train(f"{word} {word}x", 9) == merges
    assert kata.segment(word, merges) == replay([*word, " "], merges)


def test_words_end_at_any_whitespace_and_keep_every_other_character(kata):
    for char in AWKWARD:
        assert kata.train(f"a{char}a{char}", 3) == oracle(f"a{char}a{char}", 3)


def test_every_short_text_learns_the_right_merges(kata):
    for text in short_texts(7, "ab "):
        assert kata.train(text, 4) == oracle(text, 4)


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(kata, "train", ("ab ab", 1), ("ab ab", 3), ("ba ba", 3), ("", 3))
    cases = list(product(["ab", "ba"], [[("a", "b")], [("b", " ")], []]))
    assert_calls_are_independent(kata, "segment", *cases)
    assert_calls_are_independent(kata, "merge_tree", *cases)


def test_a_word_may_be_long_or_very_frequent(kata):
    for text in ["ab" * 150, "cd " * 300 + "ab " * 299, "a" * 70]:
        assert kata.train(text, 99) == oracle(text, 99)
        word, merges = text.split()[0], oracle(text, 99)
        assert kata.segment(word, merges) == replay([*word, " "], merges)


@given(st.lists(strategies.texts(12), max_size=6).map(" ".join), st.integers(0, 30))
def test_any_text_learns_the_right_merges(kata, text, num_merges):
    assert kata.train(text, num_merges) == oracle(text, num_merges)


@given(strategies.merges_and_texts())
def test_any_word_gets_the_right_tokens_and_trees(kata, drawn):
    _, merges, text = drawn
    for word in text.split():
        assert kata.segment(word, merges) == replay([*word, " "], merges)
        assert kata.merge_tree(word, merges) == grow(f"{word} ", merges)


def test_every_short_word_gets_the_right_tokens_and_trees(kata):
    merges = [("b", "c"), ("a", "b"), ("a", "a"), ("ab", "c"), ("ab", "a"), ("a", " ")]
    for word in filter(None, short_texts(5)):
        assert kata.segment(word, merges) == replay([*word, " "], merges)
        assert kata.merge_tree(word, merges) == grow(f"{word} ", merges)


def test_real_text_learns_the_right_merges(kata):
    for text, _ in growing_passages():
        assert kata.train(text, 150) == oracle(text, 150)
