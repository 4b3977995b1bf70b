from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.naming import matching_mistake
from bpekata.checks.suffixes import (
    ShortReads,
    check_linear_memory,
    pair_counts,
    short_lists,
    sorted_suffixes,
    without_zeros,
)
from bpekata.runner.calls import Call, Step, Variable


def test_every_byte_is_counted(kata):
    for data in [b"", b"\0", b"abba\xff", bytes(range(256)) * 300 + b"\r\n"]:
        counts = {byte: data.count(byte) for byte in sorted(set(data))}
        assert without_zeros(kata.byte_frequencies(ShortReads(data))) == counts, (
            "Zeros are left out."
        )


def test_the_suffixes_of_banana_are_sorted(kata):
    assert kata.suffix_array(list(b"banana")) == [5, 3, 1, 0, 4, 2]


def test_short_lists_runs_and_repeats_are_sorted(kata):
    for symbols in short_lists():
        assert kata.suffix_array(symbols) == sorted_suffixes(symbols)


def test_the_last_suffix_is_counted_too(kata):
    yours = kata.count_pairs([1, 2, 0], [2, 0, 1])
    assert yours == {(1, 2): 1, (2, 0): 1}, matching_mistake(
        yours, {"skips-last-suffix": {(1, 2): 1}}
    )


def test_every_short_list_has_its_pairs_counted(kata):
    for symbols in short_lists():
        assert kata.count_pairs(symbols, sorted_suffixes(symbols)) == pair_counts(symbols)


def test_only_the_rest_of_the_stream_is_counted(kata):
    stream = Variable("stream")
    steps = [Step("", (ShortReads(b"aab"),), target="stream"), Step("read", (1,), stream)]
    frequencies = kata.run(Call([*steps, Step("byte_frequencies", (stream,))]))
    assert without_zeros(frequencies) == {97: 1, 98: 1}, "Zeros are left out."


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(kata, "suffix_array", ([1, 2, 1],), ([2, 1, 2],), ([],))
    assert_calls_are_independent(
        kata, "count_pairs", ([1, 2], [0, 1]), ([2, 1], [1, 0]), ([1, 3], [0, 1])
    )
    assert_calls_are_independent(kata, "byte_frequencies", (ShortReads(b"a"),), (ShortReads(b"b"),))


@given(st.lists(st.integers(-2, 2), max_size=60))
def test_any_list_is_sorted_and_counted(kata, symbols):
    assert kata.suffix_array(symbols) == sorted_suffixes(symbols)
    assert kata.count_pairs(symbols, sorted_suffixes(symbols)) == pair_counts(symbols)


def test_the_sort_needs_only_linear_memory(kata):
    check_linear_memory(kata)
