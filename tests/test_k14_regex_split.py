from itertools import product

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, short_texts
from bpekata.oracle import bytewise as oracle
from bpekata.solutions.k14_regex_split import GPT2_PATTERN, GPT4_PATTERN

GPT = pytest.mark.parametrize("pattern", [GPT2_PATTERN, GPT4_PATTERN], ids=["gpt2", "gpt4"])


def assert_like_the_oracle(kata, text, num_merges, pattern):
    chunks = oracle.split(text, pattern)
    merges = oracle.train([(chunk, 1) for chunk in chunks], num_merges)
    assert kata.train(text, 256 + num_merges, pattern) == merges
    # Merges learned without the split are the ones that would like to cross a chunk.
    for each in (merges, oracle.train([(text.encode(), 1)], num_merges)):
        assert kata.encode(text, each, pattern) == oracle.encode(chunks, each)


@pytest.mark.parametrize("name", ["GPT2_PATTERN", "GPT4_PATTERN"])
def test_the_given_patterns_are_left_as_they_were(kata, name):
    text, given = "I'LL go,\r\n  he's 12345 ...\n\n x  ", getattr(kata.reference, name)
    with kata.unchecked(f"regex.findall({name}, {text!r})") as module:
        pattern = getattr(module, name, given)
    assert pattern is not None
    assert regex.findall(pattern, text) == regex.findall(given, text)


def test_no_merge_crosses_a_chunk(kata):
    assert kata.train("a.a.a.", 260, r"\w+|\W") == []
    assert kata.encode("a.", [(b"a", b".")], r"\w+|\W") == [97, 46]


def test_a_chunk_counts_as_often_as_it_occurs(kata):
    assert kata.train("ab cd cd", 257, r"\w+| ") == [(b"c", b"d")]


def test_a_stretch_that_does_not_match_is_one_chunk(kata):
    assert kata.train("..a..", 260, "a") == [(b".", b".")]
    assert kata.encode("..a..a.", [(b".", b".")], "a") == [256, 97, 256, 97, 46]


def test_a_group_in_the_pattern_changes_nothing(kata):
    assert_like_the_oracle(kata, "ab.ab", 2, "(a|b)+")


def test_an_empty_text_has_no_merges_and_no_ids(kata):
    assert kata.train("", 300, "a") == []
    assert kata.encode("", [], "a") == []


def test_a_size_below_256_is_refused(kata):
    with pytest.raises(ValueError):
        kata.train("ab", 255, "a")


@pytest.mark.parametrize("pattern", ["a*", "a*|b", "(?:aa)?", r"a+|\b"])
def test_a_pattern_may_match_nothing(kata, pattern):
    assert kata.encode("bb", [], pattern) == [98, 98]
    assert kata.encode("baab", [(b"a", b"a")], pattern) == [98, 256, 98]
    assert kata.train("aabaa", 260, pattern) == [(b"a", b"a")]


@pytest.mark.parametrize("pattern", ["^a+", "(?<=b)a+", "a+$", "(a)(b)?", "(?P<x>b)+", "(?i)A+"])
def test_a_pattern_may_look_around_or_have_groups(kata, pattern):
    assert_like_the_oracle(kata, "aabbaa\naab aa", 9, pattern)


def test_calls_do_not_affect_one_another(kata):
    patterns = ["[ab]+", "a"]
    assert_calls_are_independent(kata, "train", *product(["abab", "baba"], [256, 258], patterns))
    merge_lists = [[(b"a", b"b")], [(b"b", b"a")]]
    assert_calls_are_independent(kata, "encode", *product(["aba"], merge_lists, patterns))


def test_every_short_text_is_learned_and_encoded(kata):
    for text in short_texts(6, "ab."):
        assert_like_the_oracle(kata, text, 4, "[ab]+")


def test_merges_apply_in_the_order_learned(kata):
    merges = [(b"b", b"c"), (b"a", b"b"), (b"a", b"a"), (b"ab", b"a"), (b"b", b"b")]
    for text in short_texts(5):
        assert kata.encode(text, merges, ".+") == oracle.encode([text.encode()], merges)


@GPT
def test_every_character_is_kept_as_it_is(kata, pattern):
    for char in AWKWARD:
        assert_like_the_oracle(kata, f"{char * 3}e{char} I'LL 12345{char}", 9, pattern)


def test_no_token_mixes_letters_and_digits_with_the_gpt4_pattern(kata):
    merges = kata.train("a1a1 b22b22 3rd 3rd mp3 mp3 2024x " * 3, 300, GPT4_PATTERN)
    tokens = [(left + right).decode() for left, right in merges]
    assert "mp" in "".join(tokens)
    assert [t for t in tokens if regex.search(r"\p{L}", t) and regex.search(r"\p{N}", t)] == []


@given(
    strategies.texts(), st.integers(0, 20), st.sampled_from([GPT2_PATTERN, GPT4_PATTERN, r"\w\w"])
)
def test_any_text_is_learned_and_encoded(kata, text, num_merges, pattern):
    assert_like_the_oracle(kata, text, num_merges, pattern)


@GPT
def test_real_text_matches_merge_for_merge_and_id_for_id(kata, pattern):
    for text, _ in growing_passages():
        assert_like_the_oracle(kata, text, len(text) // 14, pattern)
