from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.speed import SpeedTest
from bpekata.checks.texts import (
    doubled_words,
    merges_of_words,
    repeated,
    texts_with_placeholders,
    texts_with_runs,
)
from bpekata.oracle import encoding as oracle
from bpekata.oracle.training import train
from bpekata.solutions.k05_encode import build_vocab

# Kata 5's rules of encoding still hold. pytest runs imported tests too, in the order of this list.
from bpekata.tests.test_k05_encode import (  # noqa: F401  # isort: skip
    test_the_interviewers_example_is_three_ids,
    test_merges_apply_in_the_order_learned,
    test_a_run_is_merged_from_the_left,
    test_an_empty_text_has_no_ids,
    test_an_unseen_character_is_refused,
    test_every_character_is_kept_as_it_is,
    test_every_short_text_gets_the_right_ids,
    test_calls_do_not_affect_one_another,
    test_any_merges_give_the_right_ids,
    test_there_may_be_over_a_thousand_merges,
    test_real_text_gets_the_right_ids,
)


@given(strategies.corpora_and_texts(), strategies.thresholds())
def test_decoding_gives_the_text_back(kata, texts, threshold):
    corpus, text = texts
    merges = train(corpus, threshold)
    vocab = oracle.build_vocab(corpus, merges)
    assert oracle.decode(kata.encode(text, merges, vocab), vocab) == text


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


@pytest.mark.speed
def test_tens_of_thousands_of_merges_are_fast(kata):
    SpeedTest(
        "encode", "random words, each twice", many_merges, 256_000, LIMIT, to_the_end=True
    ).run(kata)


@pytest.mark.speed
@pytest.mark.parametrize("unit", ["a", "ab"])
def test_a_run_is_fast(kata, unit):
    def run(size):
        doublings = [(unit * 2**power,) * 2 for power in range((size // 8).bit_length())]
        merges = [*pairwise(unit), *doublings]
        return repeated(unit, size), merges, build_vocab(unit, merges)

    SpeedTest("encode", f"{unit * 3}…", run, 256_000, LIMIT, baseline=many_merges).run(kata)
