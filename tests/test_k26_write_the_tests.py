from bpekata.checks import strategies  # noqa: F401  It seeds Hypothesis, for the answer's tests too.
from bpekata.subjects.bpe.written_tests import WrittenTests


def test_every_test_runs_and_passes_on_every_right_tokenizer(kata, tmp_path):
    WrittenTests(kata, tmp_path).require_to_pass_on_right_tokenizers()


def test_every_wrong_tokenizer_fails_a_test(kata, tmp_path):
    WrittenTests(kata, tmp_path).require_to_catch_every_mistake()
