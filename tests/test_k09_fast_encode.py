from functools import cache
from itertools import pairwise, permutations

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_encodings_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.speed import SpeedTest
from bpekata.checks.texts import (
    AWKWARD,
    chains_of_merges,
    doubled_words,
    merges_of_words,
    repeated,
    short_texts,
    texts_with_placeholders,
    texts_with_runs,
)
from bpekata.oracle import encoding as oracle
from bpekata.oracle.training import train
from bpekata.solutions.k05_encode import build_vocab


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


def test_calls_do_not_affect_one_another(kata):
    assert_encodings_are_independent(kata)


@given(strategies.merges_and_texts())
def test_any_merges_give_the_right_ids(kata, drawn):
    alphabet, merges, text = drawn
    vocab = oracle.build_vocab(alphabet, merges)
    assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)


@given(strategies.corpora_and_texts(), strategies.thresholds())
def test_decoding_gives_the_text_back(kata, texts, threshold):
    corpus, text = texts
    merges = train(corpus, threshold)
    vocab = oracle.build_vocab(corpus, merges)
    assert oracle.decode(kata.encode(text, merges, vocab), vocab) == text


def test_there_may_be_over_a_thousand_merges(kata):
    for text, merges in chains_of_merges():
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text + text[0], merges, vocab) == [len(vocab) - 1, 0]


def test_real_text_gets_the_right_ids(kata):
    for text, threshold in growing_passages():
        merges = train(text, threshold)
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)


def test_texts_full_of_runs_get_the_right_ids(kata):
    texts = texts_with_runs(150)
    for corpus, text in zip(texts, reversed(texts), strict=True):
        merges = train(corpus, 1)
        vocab = oracle.build_vocab("abc", merges)
        for each in (corpus, text):
            assert kata.encode(each, merges, vocab) == oracle.encode(each, merges, vocab)


def test_no_token_is_taken_for_a_placeholder(kata):
    for text in texts_with_placeholders():
        merges = train(text, 2)
        vocab = oracle.build_vocab(text, merges)
        assert kata.encode(text, merges, vocab) == oracle.encode(text, merges, vocab)


LIMIT = 9  # times the reference, which is the textbook linked list with a heap


@cache
def many_merges(size):
    text = doubled_words(size)
    merges = merges_of_words(text)
    return text, merges, build_vocab(text, merges)


@pytest.mark.exhaustive
def test_tens_of_thousands_of_merges_are_fast(kata):
    SpeedTest(
        "encode", "random words, each twice", many_merges, 256_000, LIMIT, to_the_end=True
    ).run(kata)


@pytest.mark.exhaustive
@pytest.mark.parametrize("unit", ["a", "ab"])
def test_a_run_is_fast(kata, unit):
    def run(size):
        doublings = [(unit * 2**power,) * 2 for power in range((size // 8).bit_length())]
        merges = [*pairwise(unit), *doublings]
        return repeated(unit, size), merges, build_vocab(unit, merges)

    SpeedTest("encode", f"{unit * 3}…", run, 256_000, LIMIT, baseline=many_merges).run(kata)
