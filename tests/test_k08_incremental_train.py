import pytest

from bpekata.checks.speed import training_speed_tests
from bpekata.checks.texts import texts_with_placeholders, texts_with_runs
from bpekata.oracle import training as oracle

# The rules of kata 4 still hold. pytest runs imported tests too, in the order of this list.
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
    test_every_short_text_learns_the_right_merges,
    test_calls_do_not_affect_one_another,
    test_any_text_learns_the_right_merges,
    test_long_tokens_and_high_thresholds_work_too,
    test_training_may_take_over_a_thousand_rounds,
    test_real_text_learns_the_right_merges,
)


@pytest.mark.parametrize("threshold", [2, 1, 3])
def test_texts_full_of_runs_learn_the_right_merges(kata, threshold):
    for text in texts_with_runs(200):
        assert kata.train(text, threshold) == oracle.train(text, threshold)


def test_no_token_is_taken_for_a_placeholder(kata):
    for text in texts_with_placeholders():
        assert kata.train(text, 2) == oracle.train(text, 2)


@pytest.mark.speed
@pytest.mark.parametrize(
    "speed_test", training_speed_tests(), ids=lambda speed_test: speed_test.about
)
def test_training_is_fast(kata, speed_test):
    speed_test.run(kata)
