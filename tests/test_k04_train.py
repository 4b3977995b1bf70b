"""The rules of training. Katas 8 and 10 import these tests too."""

import pytest
from hypothesis import given

from bpekata.checks import strategies
from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import growing_passages
from bpekata.checks.texts import AWKWARD, chains_of_merges, short_texts
from bpekata.oracle import training as oracle


def test_the_interviewers_example_learns_two_merges(kata):
    assert kata.train("abababa", 2) == [("a", "b"), ("ab", "ab")]


def test_a_count_equal_to_the_threshold_qualifies(kata):
    assert kata.train("abab", 2) == [("a", "b")]
    assert kata.train("abab", 3) == []


def test_overlapping_occurrences_all_count(kata):
    assert kata.train("aaa", 2) == [("a", "a")]


def test_the_smallest_pair_wins_a_tie(kata):
    assert kata.train("aaabdaaabac", 2) == [("a", "a"), ("a", "b"), ("aa", "ab")]
    assert kata.train("baabaab", 2) == [("a", "a"), ("aa", "b")]


def test_merging_goes_from_left_to_right(kata):
    assert kata.train("aaabab", 2) == [("a", "a"), ("a", "b")]
    assert kata.train("abababbbb", 2) == [("a", "b"), ("ab", "ab"), ("b", "b")]


def test_a_pair_whose_count_has_fallen_can_still_win(kata):
    assert kata.train("aaaababab", 2) == oracle.train("aaaababab", 2)


def test_training_stops_when_no_pair_is_left(kata):
    assert kata.train("", 2) == []
    assert kata.train("a", 2) == []
    assert kata.train("ab", 1) == [("a", "b")]


@pytest.mark.parametrize("text", ["ab", ""])
@pytest.mark.parametrize("threshold", [0, -1])
def test_a_threshold_below_one_is_refused(kata, text, threshold):
    with pytest.raises(ValueError):
        kata.train(text, threshold)


def test_a_space_is_a_character_like_any_other(kata):
    merges = kata.train("like liker love lovely hug hugs hugging hearts", 2)
    assert (merges[:1], len(merges)) == ([(" ", "h")], 9)


def test_every_character_is_kept_as_it_is(kata):
    for char in AWKWARD:
        for text in [char * 3, f"a{char}a{char}", f"{char}a{char}a"]:
            assert kata.train(text, 2) == oracle.train(text, 2)


@pytest.mark.parametrize(("longest", "threshold"), [(8, 2), (6, 1)])
def test_every_short_text_learns_the_right_merges(kata, longest, threshold):
    for text in short_texts(longest):
        assert kata.train(text, threshold) == oracle.train(text, threshold)


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(
        kata, "train", ("abab", 2), ("abab", 1), ("baba", 2), ("", 2), ("ab", 0)
    )


@given(text=strategies.texts(), threshold=strategies.thresholds())
def test_any_text_learns_the_right_merges(kata, text, threshold):
    assert kata.train(text, threshold) == oracle.train(text, threshold)


def test_long_tokens_and_high_thresholds_work_too(kata):
    long_tokens = [("a" * 300, 2), ("a" * 700, 2)]
    high_thresholds = [("ab" * 300, 300), ("ab" * 300, 301), ("abc" * 30, 7)]
    for text, threshold in long_tokens + high_thresholds:
        assert kata.train(text, threshold) == oracle.train(text, threshold)


def test_training_may_take_over_a_thousand_rounds(kata):
    for text, merges in chains_of_merges():
        assert kata.train(text, 1) == merges


def test_real_text_learns_the_right_merges(kata):
    for text, threshold in growing_passages():
        assert kata.train(text, threshold) == oracle.train(text, threshold)
