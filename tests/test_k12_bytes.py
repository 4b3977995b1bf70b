from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, short_texts
from bpekata.oracle import bytewise as oracle


def assert_like_the_oracle(kata, corpus, num_merges, *texts):
    merges = oracle.train([(corpus.encode(), 1)], num_merges)
    assert kata.train(corpus, 256 + num_merges) == merges
    for text in texts:
        ids = oracle.encode([text.encode()], merges)
        assert kata.encode(text, merges) == ids
        assert kata.decode(ids, merges) == text


def test_the_classic_example_works(kata):
    merges = [(b"a", b"a"), (b"a", b"b"), (b"aa", b"ab")]
    assert kata.train("aaabdaaabac", 259) == merges
    assert kata.encode("aaabdaaabac", merges) == [258, 100, 258, 97, 99]


def test_training_stops_at_the_size_or_when_no_pair_is_left(kata):
    assert kata.train("abab", 256) == []
    assert kata.train("ab", 300) == [(b"a", b"b")]
    assert kata.train("", 300) == []


@pytest.mark.parametrize(("text", "size"), [("ab", 255), ("", 0), ("ab", -1)])
def test_a_size_below_256_is_refused(kata, text, size):
    with pytest.raises(ValueError):
        kata.train(text, size)


def test_a_character_may_be_spread_over_tokens(kata):
    assert kata.decode([195, 169], []) == "é"
    assert kata.decode([256, 169], [(b"a", b"\xc3")]) == "aé"


def test_broken_utf8_decodes_to_the_replacement_character(kata):
    assert kata.decode([195], []) == "\ufffd"
    assert kata.decode([255, 97], []) == "\ufffda"


@pytest.mark.parametrize("ids", [[257], [97, 999], [-1], [-257]])
def test_an_unknown_id_is_refused(kata, ids):
    with pytest.raises(ValueError):
        kata.decode(ids, [(b"a", b"b")])


@pytest.mark.parametrize("text", ["\ud83d", "a\udc80"])
def test_a_lone_surrogate_is_refused(kata, text):
    with pytest.raises(ValueError):
        kata.encode(text, [])
    with pytest.raises(ValueError):
        kata.train(text, 257)


def test_every_character_is_kept_as_it_is(kata):
    for char in AWKWARD:
        assert_like_the_oracle(kata, f"{char * 3}e{char}", 3, f"{char}e{char}", "")


def test_every_short_text_learns_the_right_merges(kata):
    for text in short_texts(7):
        assert_like_the_oracle(kata, text, 4)


def test_merges_apply_in_the_order_learned(kata):
    merges = [(b"b", b"c"), (b"a", b"b"), (b"a", b"a"), (b"ab", b"a"), (b"b", b"b")]
    for text in short_texts(5):
        assert kata.encode(text, merges) == oracle.encode([text.encode()], merges)


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(
        kata, "train", ("abab", 257), ("abab", 258), ("baba", 258), ("ab", 0)
    )
    merge_lists = [[(b"a", b"b")], [(b"b", b"a")], []]
    assert_calls_are_independent(kata, "encode", *product(["aba", "bab"], merge_lists))
    assert_calls_are_independent(kata, "decode", *product([[256], [195], [169]], merge_lists))


def test_every_byte_has_its_own_id(kata):
    for byte in range(256):
        assert kata.decode([byte], []) == bytes([byte]).decode(errors="replace")
    with pytest.raises(ValueError):
        kata.decode([256], [])


@given(strategies.corpora_and_texts(), st.integers(0, 30))
def test_any_text_is_learned_encoded_and_decoded_again(kata, texts, num_merges):
    corpus, text = texts
    assert_like_the_oracle(kata, corpus, num_merges, corpus, text + "ü")


@given(st.binary(max_size=8))
def test_any_ids_decode(kata, data):
    assert kata.decode(list(data), []) == data.decode(errors="replace")


def test_real_text_matches_merge_for_merge_and_id_for_id(kata):
    for text, _ in growing_passages():
        assert_like_the_oracle(kata, text, len(text) // 7, text)
