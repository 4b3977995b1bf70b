"""The rules of numbering and of encoding. Kata 9 imports the tests of encoding too."""

from itertools import permutations

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import (
    assert_calls_are_independent,
    assert_encodings_are_independent,
)
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, chains_of_merges, short_texts
from bpekata.oracle import encoding as oracle
from bpekata.oracle.training import train


def test_characters_are_numbered_in_sorted_order(kata):
    assert kata.build_vocab("baB a", []) == {" ": 0, "B": 1, "a": 2, "b": 3}
    assert kata.build_vocab("", []) == {}


def test_merged_tokens_follow_in_the_order_learned(kata):
    vocab = kata.build_vocab("abba", [("b", "a"), ("a", "b")])
    assert vocab == {"a": 0, "b": 1, "ba": 2, "ab": 3}


def test_every_character_is_numbered_as_it_is(kata):
    for char in AWKWARD:
        text, merges = f"{char}a{char}a{char}", [("a", char)]
        assert kata.build_vocab(text, merges) == oracle.build_vocab(text, merges)


def test_the_interviewers_example_is_three_ids(kata):
    vocab = {"a": 0, "b": 1, "ab": 2, "abab": 3}
    assert kata.encode("abababa", [("a", "b"), ("ab", "ab")], vocab) == [3, 2, 0]


def test_merges_apply_in_the_order_learned(kata):
    vocab = {"a": 0, "b": 1, "c": 2, "bc": 3, "ab": 4, "abc": 5}
    assert kata.encode("abc", [("b", "c"), ("a", "b"), ("ab", "c")], vocab) == [0, 3]


def test_a_run_is_merged_from_the_left(kata):
    assert kata.encode("aaa", [("a", "a")], {"a": 0, "aa": 1}) == [1, 0]


def test_an_empty_text_has_no_ids(kata):
    assert kata.encode("", [("a", "a")], {"a": 0, "aa": 1}) == []
    assert kata.encode("", [], {}) == []


@pytest.mark.parametrize("text", ["z", "abz", "zab", "azb", "A", "a b", "a\n", "\ufffd"])
def test_an_unseen_character_is_refused(kata, text):
    with pytest.raises(ValueError):
        kata.encode(text, [("a", "b")], {"a": 0, "b": 1, "ab": 2})


def test_every_character_is_kept_as_it_is(kata):
    for char in AWKWARD:
        text, merges = f"{char}a{char}a{char}", [("a", char)]
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text, merges, vocab) == [vocab[char], 2, 2]


def test_every_short_text_gets_the_right_ids(kata):
    for first in permutations([("a", "a"), ("a", "b"), ("b", "a"), ("b", "b")], 3):
        merges = [*first, ("".join(first[0]), "a"), ("b", "".join(first[1]))]
        merges = list({left + right: (left, right) for left, right in merges}.values())
        vocab = oracle.build_vocab("ab", merges)
        for text in short_texts(6, "ab"):
            assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)


def test_vocabularies_do_not_affect_one_another(kata):
    assert_calls_are_independent(
        kata, "build_vocab", ("ab", []), ("ab", [("a", "b")]), ("bc", []), ("ab", [("b", "a")])
    )


def test_calls_do_not_affect_one_another(kata):
    assert_encodings_are_independent(kata)


@given(strategies.merges_and_texts())
def test_any_merges_give_the_right_vocabulary(kata, drawn):
    alphabet, merges, _ = drawn
    assert kata.build_vocab(alphabet, merges) == oracle.build_vocab(alphabet, merges)


@given(strategies.merges_and_texts())
def test_any_merges_give_the_right_ids(kata, drawn):
    alphabet, merges, text = drawn
    vocab = oracle.build_vocab(alphabet, merges)
    assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)


@given(strategies.corpora_and_texts(), strategies.thresholds())
def test_decoding_gives_the_text_back(kata, texts, threshold):
    corpus, text = texts
    merges = train(corpus, threshold)
    vocab = kata.build_vocab(corpus, merges)
    assert oracle.decode(kata.encode(text, merges, vocab), vocab) == text


def test_a_vocabulary_may_have_over_a_thousand_tokens(kata):
    for text, merges in chains_of_merges():
        assert kata.build_vocab(text, merges) == oracle.build_vocab(text, merges)


def test_there_may_be_over_a_thousand_merges(kata):
    for text, merges in chains_of_merges():
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text + text[0], merges, vocab) == [len(vocab) - 1, 0]


def test_real_text_gets_the_right_vocabulary(kata):
    for text, threshold in growing_passages():
        merges = train(text, threshold)
        assert kata.build_vocab(text, merges) == oracle.build_vocab(text, merges)


def test_real_text_gets_the_right_ids(kata):
    for text, threshold in growing_passages():
        merges = train(text, threshold)
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)
