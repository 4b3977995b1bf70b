import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.arguments import byte_vocab
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose
from bpekata.checks.suffixes import (
    ShortReads,
    check_linear_memory,
    pair_counts,
    short_lists,
    sorted_suffixes,
    without_zeros,
)
from bpekata.checks.texts import short_texts
from bpekata.oracle import bytewise as oracle


def trained(data, num_merges):
    return byte_vocab(*map(b"".join, oracle.train([(data, 1)], num_merges)))


def longest_match(data, vocab):
    ids = []
    while data:
        ids.append(max((i for i in vocab if data.startswith(vocab[i])), key=lambda i: vocab[i]))
        data = data[len(vocab[ids[-1]]) :]
    return ids


def test_every_byte_is_counted(kata):
    for data in [b"", b"\0", b"abba\xff", bytes(range(256)) * 30]:
        counts = {byte: data.count(byte) for byte in sorted(set(data))}
        assert without_zeros(kata.byte_frequencies(ShortReads(data))) == counts, (
            "Zeros are left out."
        )


def test_suffixes_are_sorted(kata):
    for symbols in short_lists():
        assert kata.suffix_array(symbols) == sorted_suffixes(symbols)


def test_the_sort_needs_only_linear_memory(kata):
    check_linear_memory(kata)


def test_every_pair_is_counted(kata):
    for symbols in short_lists():
        assert kata.count_pairs(symbols, sorted_suffixes(symbols)) == pair_counts(symbols)


def test_each_round_learns_a_new_token(kata):
    assert kata.train(b"aaabdaaabac", 260) == byte_vocab(b"aa", b"ab", b"aaab")
    for text in short_texts(5):
        assert kata.train(text.encode(), 260) == trained(text.encode(), 3)


def test_encoding_ends_with_the_data(kata):
    assert kata.encode(b"", byte_vocab()) == []
    assert kata.encode(b"a\0", byte_vocab()) == [97, 0]


def test_the_longest_token_wins_whatever_its_id(kata):
    assert kata.encode(b"abc", byte_vocab(b"bc", b"abc", b"ab")) == [258]


def test_decoding_joins_the_tokens_and_refuses_an_unknown_id(kata):
    assert kata.decode([257, 256, 255], byte_vocab(b"ab")) == b"ab\xff"
    for unknown in (257, -1):
        with pytest.raises(ValueError):
            kata.decode([unknown], byte_vocab())


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(kata, "suffix_array", ([1, 2, 1],), ([2, 1, 2],), ([],))
    assert_calls_are_independent(
        kata, "count_pairs", ([1, 2], [0, 1]), ([2, 1], [1, 0]), ([1, 3], [0, 1])
    )
    assert_calls_are_independent(kata, "byte_frequencies", (ShortReads(b"a"),), (ShortReads(b"b"),))
    assert_calls_are_independent(kata, "train", (b"abab", 257), (b"abab", 259), (b"baba", 259))


@given(strategies.texts(16).map(str.encode), st.integers(0, 8))
def test_any_data_gets_the_right_vocab_and_ids(kata, data, num_merges):
    vocab = trained(data, num_merges)
    assert kata.train(data, 257 + num_merges) == vocab
    assert kata.encode(data, vocab) == longest_match(data, vocab)
    assert kata.decode(longest_match(data, vocab), vocab) == data


def test_real_text_goes_through_the_whole_pipeline(kata):
    data = prose()[:400].encode()
    vocab = trained(data, 40)
    assert kata.train(data, 297) == vocab
    assert kata.encode(data, vocab) == longest_match(data, vocab)
