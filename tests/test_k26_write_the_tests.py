from bpekata.checks import strategies  # noqa: F401  It seeds Hypothesis, for the answer's tests too.
from bpekata.grading.written_tests import WrittenTests


def test_there_are_tests_and_none_is_skipped(kata):
    WrittenTests(kata).require_some()
    WrittenTests(kata).require_none_marked_to_skip()


def test_every_test_passes_on_every_right_tokenizer(kata):
    WrittenTests(kata).require_to_pass_on_right_tokenizers()


def test_every_wrong_tokenizer_fails_a_test(kata):
    WrittenTests(kata).require_to_catch_every_mistake()


def test_the_tests_still_pass_after_they_have_met_the_wrong_tokenizers(kata):
    WrittenTests(kata).require_to_pass_on_right_tokenizers()
