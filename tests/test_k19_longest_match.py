from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.checks.speed import SpeedTest
from bpekata.checks.texts import AWKWARD, doubled_words, short_texts


def oracle(text, vocab):
    ids = []
    while text:
        token = max((token for token in vocab if text.startswith(token)), key=len, default="")
        ids.append(vocab.get(token, -1))
        text = text[len(token) or 1 :]
    return ids


def numbered(tokens):
    return {token: token_id for token_id, token in enumerate(dict.fromkeys(tokens))}


def test_the_longest_token_wins(kata):
    assert kata.encode("abab", numbered(["a", "b", "ab", "aba"])) == [3, 1]


def test_a_walk_that_leads_nowhere_falls_back_to_the_last_token(kata):
    assert kata.encode("abb", numbered(["a", "b", "abc"])) == [0, 1, 1]
    assert kata.encode("ab", numbered(["abc", "b"])) == [-1, 1]


def test_each_character_that_starts_no_token_is_minus_one(kata):
    assert kata.encode("xxa", {"a": 7}) == [-1, -1, 7]
    assert kata.encode("a", {}) == [-1]
    assert kata.encode("", {"a": 0}) == []


def test_any_character_may_be_in_a_token(kata):
    for char in AWKWARD:
        vocab = numbered(["a", f"a{char}", f"{char}b"])
        for text in [f"a{char}a", f"{char}b{char}"]:
            assert kata.encode(text, vocab) == oracle(text, vocab)
        assert kata.encode(f"a{char}", {"a": 0}) == [0, -1]


def test_a_token_may_have_32_characters(kata):
    assert kata.encode("a" * 65, numbered(["a", "a" * 32])) == [1, 1, 0]


def test_every_short_text_gets_the_right_ids(kata):
    vocab = numbered(["ab", "a", "abca", "bcb", "cc", "bc"])
    for text in short_texts(6):
        assert kata.encode(text, vocab) == oracle(text, vocab)


def test_calls_do_not_affect_one_another(kata):
    vocabs = [{"a": 0, "ab": 1}, {"a": 1, "ab": 0}, {"b": 0, "aba": 1}]
    assert_calls_are_independent(kata, "encode", *product(["aba", "bab"], vocabs))


def test_a_token_may_have_any_length_and_any_id(kata):
    for length in range(1, 33):
        assert kata.encode("b" * length + "a", {"a": 10**6, "b" * length: 0}) == [0, 10**6]


@given(st.data(), strategies.alphabets())
def test_any_text_gets_the_right_ids(kata, data, alphabet):
    vocab = numbered(data.draw(st.lists(strategies.spelled_in(alphabet, 4).filter(bool))))
    text = data.draw(strategies.spelled_in(alphabet))
    assert kata.encode(text, vocab) == oracle(text, vocab)


def test_real_text_gets_the_right_ids(kata):
    vocab = numbered(word[:32] for word in prose()[:1000].split())
    assert kata.encode(prose()[:2000], vocab) == oracle(prose()[:2000], vocab)


@cache
def many_tokens(size):
    text = doubled_words(size)
    return text, numbered(text[i : i + 1 + i % 11] for i in range(0, size, 12))


@pytest.mark.speed
def test_a_large_vocab_is_fast(kata):
    SpeedTest("encode", "random words", many_tokens, 200_000, limit=30, to_the_end=True).run(kata)


@pytest.mark.speed
@pytest.mark.parametrize("tokens", [["a"], ["a", "a" * 32]])
def test_a_run_is_fast(kata, tokens):
    def run(size):
        return "a" * size, numbered(tokens)

    SpeedTest("encode", "aaaa…", run, 200_000, limit=30, baseline=many_tokens).run(kata)
