import pytest

from bpekata.checks.independence import assert_calls_are_independent
from bpekata.checks.prose import prose, random_words
from bpekata.checks.speed import SpeedTest, many_merges
from bpekata.checks.texts import repeated, short_texts, texts_with_runs
from bpekata.oracle import training as oracle

# The rules of katas 4 and 8 still hold. pytest runs imported tests too, in the order of this list.
from bpekata.tests.test_k04_train import (  # noqa: F401  # isort: skip
    test_the_interviewers_example_learns_two_merges,
    test_a_count_equal_to_the_threshold_qualifies,
    test_overlapping_occurrences_all_count,
    test_the_smallest_pair_wins_a_tie,
    test_merging_goes_from_left_to_right,
    test_a_pair_whose_count_has_fallen_can_still_win,
    test_training_stops_when_no_pair_is_left,
    test_a_threshold_below_one_is_refused,
    test_a_space_is_a_character_like_any_other,
    test_every_character_is_kept_as_it_is,
    test_any_text_learns_the_right_merges,
    test_long_tokens_and_high_thresholds_work_too,
    test_training_may_take_over_a_thousand_rounds,
    test_real_text_learns_the_right_merges,
)
from bpekata.tests.test_k08_incremental_train import (  # noqa: F401  # isort: skip
    test_texts_full_of_runs_learn_the_right_merges,
    test_no_token_is_taken_for_a_placeholder,
)


def test_training_stops_at_max_merges(kata):
    assert kata.train("abababa", 2, 1) == [("a", "b")]
    assert kata.train("abababa", 2, 0) == []
    assert kata.train("abababa", 2, 9) == [("a", "b"), ("ab", "ab")]
    assert kata.train("abababa", 2, None) == [("a", "b"), ("ab", "ab")]


def test_a_bad_threshold_is_refused_even_with_no_merge_wanted(kata):
    with pytest.raises(ValueError):
        kata.train("abab", 0, 0)


@pytest.mark.parametrize(("longest", "threshold"), [(6, 2), (5, 1)])
def test_every_short_text_learns_the_right_merges(kata, longest, threshold):
    for text in short_texts(longest):
        assert kata.train(text, threshold) == oracle.train(text, threshold)


def test_calls_do_not_affect_one_another(kata):
    assert_calls_are_independent(
        kata, "train", ("abab", 2), ("abab", 1), ("baba", 2), ("", 2), ("ab", 0), ("abab", 1, 1)
    )


def test_frequent_pairs_in_runs_learn_the_right_merges(kata):
    text = "".join(texts_with_runs(60))
    assert kata.train(text, 3, 60) == oracle.train(text, 3)[:60]


def test_a_pair_that_is_now_inside_a_longer_token_is_not_merged_there(kata):
    words = ["ab", "ab", "xaab", "xaab", "xaab", "yaa", "yaa"] * 10
    text = "".join(word + chr(0x100 + i) for i, word in enumerate([*words, "ab"]))
    assert kata.train(text, 2) == oracle.train(text, 2)


@pytest.mark.parametrize("threshold", [9, 20])
def test_a_high_threshold_leaves_only_the_frequent_pairs(kata, threshold):
    text = prose()[:2000]
    assert kata.train(text, threshold) == oracle.train(text, threshold)


@pytest.mark.speed
def test_more_than_65536_tokens_are_right_and_fast(kata):
    speed_test = SpeedTest(
        "train", "random words, each twice", many_merges, 180_000, 22, to_the_end=True
    )
    speed_test.run(kata)


@pytest.mark.speed
def test_more_than_65536_distinct_characters_are_right(kata):
    def alphabet(size):
        different = "".join(map(chr, range(0x10000, 0x10000 + size)))
        # (b, X) is very frequent too, until (X, b) is merged and leaves only a few of it.
        frequent = ("Xb" * (size // 4) + "Xbc" * 20 + "bXd" * 10).replace("X", "\U0010fffe")
        return different + "\U0010ffffa" * 3 + frequent, 2

    speed_test = SpeedTest(
        "train", "all different", alphabet, 70_000, 22, many_merges, to_the_end=True
    )
    speed_test.run(kata)


@pytest.mark.speed
def test_half_a_million_characters_are_fast(kata):
    def english(size):
        return random_words(size), 1, size // 100

    SpeedTest("train", "English words, threshold 1, a merge in 100", english, 500_000, 70).run(kata)


@pytest.mark.speed
@pytest.mark.parametrize("unit", ["a", "ab"])
def test_a_run_is_fast(kata, unit):
    def run(size):
        return repeated(unit, size), 2

    SpeedTest("train", f"{unit * 3}…", run, 100_000, limit=22, baseline=many_merges).run(kata)


@pytest.mark.speed
def test_a_high_threshold_is_right_on_a_long_text(kata):
    def english(size):
        return prose()[:size], size // 100

    about = "English, only its commonest pairs"
    SpeedTest("train", about, english, 140_000, 22, many_merges, to_the_end=True).run(kata)
