from itertools import islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import RepeatingIterator
from bpekata.checks.independence import assert_calls_are_independent, assert_streams_are_independent
from bpekata.checks.outcomes import VALUE_ERROR, outcome
from bpekata.checks.prose import prose
from bpekata.checks.texts import AWKWARD, cuttings, short_texts
from bpekata.subjects.matching import wrong_code as oracle
from bpekata.subjects.matching.mistakes import ENCODE, ENCODE_STREAM, FEWEST_TOKENS


def numbered(*tokens):
    return {token: token_id for token_id, token in enumerate(dict.fromkeys(tokens))}


def streamed(kata, pieces, vocab, unknown_id=-1):
    return list(islice(kata.encode_stream(pieces, vocab, unknown_id), 10_000))


@st.composite
def texts_and_vocabs(draw, longest):
    alphabet = draw(strategies.alphabets())
    tokens = draw(st.lists(strategies.spelled_in(alphabet, 4).filter(bool), max_size=10))
    parts = draw(st.lists(st.sampled_from([*tokens, *tokens, *alphabet]), max_size=longest))
    return "".join(parts)[:longest], numbered(*tokens)


def test_the_longest_token_wins(kata):
    assert kata.encode("abab", numbered("a", "b", "ab", "aba"), -1) == [3, 1], ENCODE.name(kata)
    assert kata.encode("abcab", numbered("a", "b", "abc"), -1) == [2, 0, 1], ENCODE.name(kata)


def test_each_unknown_run_gives_one_id(kata):
    assert kata.encode("azzb", numbered("a", "b"), -1) == [0, -1, 1], ENCODE.name(kata)
    assert kata.encode("xyazz", numbered("a"), 7) == [7, 0, 7], ENCODE.name(kata)
    assert kata.encode("z" * 100, {}, 0) == [0]
    assert kata.encode("", numbered("a"), -1) == []


def test_the_beginning_of_a_token_may_be_part_of_a_run(kata):
    assert kata.encode("zabzabc", numbered("abc"), -1) == [-1, 0], ENCODE.name(kata)


def test_a_token_may_have_the_unknown_id(kata):
    vocab = numbered("<unk>")
    assert kata.encode("<unk>z", vocab, 0) == [0, 0], ENCODE.name(kata)
    assert kata.encode("z<unk><unk>", vocab, 0) == [0, 0, 0]


def test_every_short_text_gets_the_right_ids(kata):
    vocab = numbered("ab", "a", "abca", "bcb", "cc")
    for text in short_texts(6):
        assert kata.encode(text, vocab, 9) == oracle.encode(text, vocab, 9)


def test_a_token_may_be_spread_over_pieces(kata):
    vocab = numbered("a", "b", "ab")
    assert streamed(kata, ["a", "b"], vocab) == [2], ENCODE_STREAM.name(kata)
    assert streamed(kata, ["a", "", "b", "a"], vocab) == [2, 0], ENCODE_STREAM.name(kata)
    assert streamed(kata, [], vocab) == []


def test_an_unknown_run_may_be_spread_over_pieces(kata):
    assert streamed(kata, ["az", "", "za"], numbered("a")) == [0, -1, 0]
    assert streamed(kata, ["z" * 40] * 3 + ["a", "z"], numbered("a"), 7) == [7, 0, 7]
    assert streamed(kata, ["az", "aa"], numbered("a"), 0) == [0, 0, 0, 0]


def test_every_cutting_of_every_short_text_gets_the_same_ids(kata):
    vocab = numbered("ab", "a", "abca", "bcb", "cc")
    for text in short_texts(4):
        for pieces in cuttings(text):
            assert streamed(kata, pieces, vocab, 9) == oracle.encode(text, vocab, 9)


@pytest.mark.parametrize(
    ("pieces", "tokens"),
    [(["a"], ["a", "aa"]), (["ab", "a"], ["a", "ab", "ba"]), (["az", "z"], ["a", "a" * 32])],
)
def test_an_endless_stream_yields_ids_as_it_is_read(kata, pieces, tokens):
    vocab, endless = numbered(*tokens), RepeatingIterator(pieces, characters=10_200)
    first = list(islice(kata.encode_stream(endless, vocab, -1), 50))
    assert endless.how_far() == "under 10,000 characters read ahead", "stream-not-lazy"
    assert first == oracle.encode("".join(pieces) * 100, vocab, -1)[:50]


def test_a_token_comes_out_although_an_endless_unknown_run_follows(kata):
    endless = RepeatingIterator(["z"], characters=10_001, first=["a"])
    first = list(islice(kata.encode_stream(endless, numbered("a"), -1), 1))
    assert endless.how_far() == "under 10,000 characters read ahead", "stream-not-lazy"
    assert first == [0]


def test_a_shorter_first_token_may_give_fewer_tokens(kata):
    vocab = numbered("abc", "ab", "cd", "a")
    assert outcome(kata.fewest_tokens, "abcd", vocab) == [1, 2], FEWEST_TOKENS.name(kata)
    vocab = numbered("ab", "a", "bcd", "c", "d")
    assert kata.fewest_tokens("abcd", vocab) == [1, 2], FEWEST_TOKENS.name(kata)


def test_a_tie_goes_to_the_longer_first_token_and_so_on(kata):
    assert kata.fewest_tokens("aaa", numbered("a", "aa")) == [1, 0], FEWEST_TOKENS.name(kata)
    vocab = numbered("abc", "d", "ef", "ab", "cde", "f", "x")
    assert kata.fewest_tokens("xabcdef", vocab) == [6, 0, 1, 2], FEWEST_TOKENS.name(kata)


def refusal_or_ids(kata, text, vocab):
    """Any ValueError is a refusal, even the one that `min` raises when it has no candidates."""
    try:
        return kata.fewest_tokens(text, vocab)
    except ValueError:
        return VALUE_ERROR


def test_a_text_that_no_tokens_spell_is_refused(kata):
    for text in ["z", "az", "za", "abb", "b"]:
        refused = refusal_or_ids(kata, text, numbered("a", "ab"))
        assert refused == VALUE_ERROR, "unspellable-accepted"
    assert refusal_or_ids(kata, "a", {}) == VALUE_ERROR
    assert kata.fewest_tokens("", {}) == []


def test_every_short_text_gets_its_fewest_tokens(kata):
    vocabs = [
        numbered("a", "ab", "ba", "bab", "aab", "abba"),
        numbered("bb", "b", "aa", "baa", "ab"),
    ]
    for text, vocab in product(short_texts(7, "ab"), vocabs):
        assert refusal_or_ids(kata, text, vocab) == outcome(oracle.fewest_tokens, text, vocab)


def test_200_characters_have_too_many_cuttings_to_try(kata):
    assert kata.fewest_tokens("a" * 200, numbered("a", "aa", "aaa")) == [2] * 66 + [1]
    assert kata.fewest_tokens("a" * 200, numbered("a")) == [0] * 200
    assert refusal_or_ids(kata, "a" * 199 + "z", numbered("a", "aa")) == VALUE_ERROR


def test_a_token_may_have_any_length_up_to_32_and_any_id(kata):
    for length in range(1, 33):
        text, vocab = "a" + "b" * length + "a", {"a": 10**6, "b": 5, "b" * length: 0}
        assert kata.encode(text, vocab, -1) == [10**6, 0, 10**6]
        assert streamed(kata, list(text), vocab) == [10**6, 0, 10**6]
        assert kata.fewest_tokens(text, vocab) == [10**6, 0, 10**6]


def test_any_character_may_be_in_a_token_or_in_a_run(kata):
    for char in AWKWARD:
        text, vocab = f"a{char}{char}", numbered("a", char, f"a{char}")
        assert kata.encode(text, vocab, -1) == [2, 1]
        assert streamed(kata, list(text), vocab) == [2, 1]
        assert kata.fewest_tokens(text, vocab) == [2, 1]
        assert kata.encode(text, numbered("a"), -1) == [0, -1]
        assert streamed(kata, list(text), numbered("a")) == [0, -1]


def test_calls_do_not_affect_one_another(kata):
    vocabs = [{"a": 0, "ab": 1}, {"a": 1, "ab": 0}, {"b": 0, "aba": 1}]
    assert_calls_are_independent(kata, "encode", *product(["aba", "zaz"], vocabs, [-1]))
    assert_calls_are_independent(kata, "encode", ("z", {}, -1), ("z", {}, 7))
    assert_calls_are_independent(kata, "fewest_tokens", *product(["aba", "ab"], vocabs))


def test_streams_do_not_affect_one_another(kata):
    cases = product(
        [["za", "ba", "z"], ["ab" * 20, "a"]], [numbered("a", "ab"), numbered("aba")], [9]
    )
    assert_streams_are_independent(kata, "encode_stream", *cases)


@given(texts_and_vocabs(80), st.integers(1, 40), st.integers(-2, 2))
def test_any_text_gets_the_right_ids_however_it_is_cut(kata, drawn, step, unknown_id):
    text, vocab = drawn
    expected = oracle.encode(text, vocab, unknown_id)
    assert kata.encode(text, vocab, unknown_id) == expected
    pieces = [text[i : i + step] for i in range(0, len(text), step)]
    assert streamed(kata, pieces, vocab, unknown_id) == expected


@given(texts_and_vocabs(12))
def test_any_text_gets_its_fewest_tokens(kata, drawn):
    assert refusal_or_ids(kata, *drawn) == outcome(oracle.fewest_tokens, *drawn)


def test_real_text_gets_the_right_ids(kata):
    text, vocab = prose()[:2000], numbered(*(word[:32] for word in prose()[:600].split()))
    expected = oracle.encode(text, vocab, -1)
    assert kata.encode(text, vocab, -1) == expected
    assert streamed(kata, text.splitlines(keepends=True), vocab) == expected
    assert streamed(kata, list(text), vocab) == expected
    assert kata.encode("az" * 1000, numbered("a"), -1) == [0, -1] * 1000
