from itertools import product

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD
from bpekata.oracle import encoding as oracle
from bpekata.oracle.training import train

VOCAB = {"a": 0, "b": 1, "ab": 2, "abab": 3}


def test_the_tokens_are_joined_in_order(kata):
    assert kata.decode([3, 2, 0], VOCAB) == "abababa"


def test_no_ids_are_the_empty_text(kata):
    assert kata.decode([], VOCAB) == ""
    assert kata.decode([], {}) == ""


def test_the_vocab_may_come_in_any_order(kata):
    assert kata.decode([0, 2], {"ab": 2, "b": 1, "a": 0}) == "aab"


@pytest.mark.parametrize("ids", [[4], [0, 9], [9, 0], [0, 10**9, 1]])
def test_an_unknown_id_is_refused(kata, ids):
    with pytest.raises(ValueError):
        kata.decode(ids, VOCAB)


@pytest.mark.parametrize("ids", [[-1], [0, -2], [-4], [-9]])
def test_a_negative_id_is_refused(kata, ids):
    with pytest.raises(ValueError):
        kata.decode(ids, VOCAB)


def test_an_empty_vocab_knows_no_id(kata):
    with pytest.raises(ValueError):
        kata.decode([0], {})


def test_every_character_is_kept_as_it_is(kata):
    for token in [*AWKWARD, "</w>", "##"]:
        assert kata.decode([0, 1, 0, 0], {token: 0, "e": 1}) == f"{token}e{token}{token}"


def test_every_short_list_of_ids_is_decoded(kata):
    for length in range(5):
        for ids in map(list, product(range(4), repeat=length)):
            assert kata.decode(ids, VOCAB) == oracle.decode(ids, VOCAB)


def test_calls_do_not_affect_one_another(kata):
    vocabs = [{"a": 0, "b": 1}, {"b": 0, "a": 1}, {"x": 0, "y": 1}, {"a": 0}]
    assert_calls_are_independent(kata, "decode", *product([[0], [0, 1]], vocabs))


def test_a_vocab_and_a_list_of_ids_may_be_long(kata):
    vocab = {f"<{number}>": number for number in range(3000)}
    assert kata.decode(list(vocab.values()), vocab) == "".join(vocab)


@given(strategies.merges_and_texts())
def test_decode_undoes_encode(kata, drawn):
    alphabet, merges, text = drawn
    vocab = oracle.build_vocab(alphabet, merges)
    assert kata.decode(oracle.encode(text, merges, vocab), vocab) == text


def test_real_text_comes_back(kata):
    text = prose()[:2000]
    merges = train(text, 2)
    vocab = oracle.build_vocab(text, merges)
    assert kata.decode(oracle.encode(text, merges, vocab), vocab) == text
    assert kata.decode(list(vocab.values()), vocab) == "".join(vocab)
