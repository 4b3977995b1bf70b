from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.speed import SpeedTest
from bpekata.checks.texts import short_texts, texts_with_runs
from bpekata.oracle import bytewise
from bpekata.oracle.rules import Rules

TIES = pytest.mark.parametrize("ties", ["smallest", "largest"])


def assert_like_the_oracle(kata, counts, num_merges, threshold=1, ties="smallest"):
    merges = bytewise.train(counts.items(), num_merges, threshold, Rules(ties=f"{ties}-pair"))
    assert kata.train(dict(counts), num_merges, threshold, ties) == merges


def test_a_chunk_counts_as_often_as_it_occurs(kata):
    assert kata.train({b"ab": 1, b"cd": 2}, 1) == [(b"c", b"d")]


def test_counts_stay_right_beside_a_run(kata):
    assert kata.train({b"xa": 3, b"xaaa": 1}, 9) == [(b"x", b"a"), (b"a", b"a"), (b"xa", b"aa")]


def test_a_pair_whose_count_has_fallen_can_still_win(kata):
    assert kata.train({b"abc": 1, b"bc": 3, b"ab": 2}, 2) == [(b"b", b"c"), (b"a", b"b")]


def test_training_stops_at_the_limit_or_at_the_threshold(kata):
    assert kata.train({b"ab": 2}, 0) == []
    assert kata.train({b"ab": 2, b"cd": 1}, 9, 2) == [(b"a", b"b")]
    assert kata.train({b"a": 2, b"": 1}, 9) == []
    assert kata.train({}, 9) == []


@pytest.mark.parametrize("threshold", [0, -1])
def test_a_threshold_below_one_is_refused(kata, threshold):
    with pytest.raises(ValueError):
        kata.train({}, 1, threshold)


@TIES
def test_ties_compare_bytes_even_where_one_begins_another(kata, ties):
    for a, b in [(b"a", b"b"), (b"\0", b"\0"), (b"\xff", b"\0"), (b"\xff", b"\xff")]:
        assert_like_the_oracle(kata, {a + b: 9, a + b + b"c": 1, a + b"c": 1}, 9, 1, ties)
        assert_like_the_oracle(kata, {a + b: 9, b"c" + a + b: 1, b"c" + a: 1}, 9, 1, ties)


@TIES
def test_every_short_chunk_learns_the_right_merges(kata, ties):
    for text in short_texts(5):
        assert_like_the_oracle(kata, {text.encode(): 2}, 9, 1, ties)


@TIES
def test_chunks_full_of_runs_learn_the_right_merges(kata, ties):
    texts = [text.encode() for text in texts_with_runs(240, 24)]
    for i in range(80):
        counts = {text: 1 + (i + j) % 4 for j, text in enumerate(texts[i::80])}
        assert_like_the_oracle(kata, counts, 40, 1 + i % 3, ties)


def test_calls_do_not_affect_one_another(kata):
    tables = [{b"ab": 2, b"bc": 1}, {b"ab": 1, b"bc": 2}, {b"ab": 1, b"bc": 1}]
    assert_calls_are_independent(
        kata, "train", *product(tables, [1, 2], [1], ["smallest", "largest"])
    )


def test_the_threshold_is_one_and_the_smallest_pair_wins_by_default(kata):
    assert kata.train({b"cd": 1, b"ab": 1}, 9) == [(b"a", b"b"), (b"c", b"d")]


@TIES
def test_a_chunk_may_be_long_and_hold_any_byte(kata, ties):
    assert_like_the_oracle(kata, {bytes(range(256)): 2, b"\xff" * 300: 1}, 300, 1, ties)


@TIES
@given(
    counts=strategies.alphabets().flatmap(
        lambda alphabet: st.dictionaries(
            strategies.spelled_in(alphabet, 8).map(str.encode), st.integers(1, 5), max_size=6
        )
    ),
    threshold=strategies.thresholds(),
)
def test_any_chunks_learn_the_right_merges(kata, ties, counts, threshold):
    assert_like_the_oracle(kata, counts, 40, threshold, ties)


def test_counts_may_be_huge(kata):
    assert_like_the_oracle(kata, {b"ab": 2**33, b"cd": 2**33 + 1, b"ef": 5}, 3)


@TIES
def test_real_text_learns_the_right_merges(kata, ties):
    for text, _ in growing_passages():
        assert_like_the_oracle(kata, Counter(text.encode().split()), 150, 1, ties)


# A limit is a multiple of the reference's time. That redoes whole chunks, and has a heap.
@pytest.mark.speed
@pytest.mark.parametrize(
    ("ties", "largest", "limit"), [("smallest", 100_000, 10), ("largest", 20_000, 23)]
)
def test_tens_of_thousands_of_merges_are_fast(kata, ties, largest, limit):
    def chunks(size):
        random = Random(0)
        counts = {random.randbytes(5): random.randint(1, 9) for _ in range(size // 5)}
        return counts, size // 3, 1, ties

    SpeedTest("train", "random chunks of five bytes", chunks, largest, limit, to_the_end=True).run(
        kata
    )
