"""Kata 26: write the tests.

This time we write the tokenizers, and you find the wrong ones. Add functions named `test_…`, like
the one below. Each is given a class with the interface and the rules of kata 7, which are in the
docstrings of k07_tokenizer.py.

- Every test must pass on every right tokenizer. These differ inside, so rely only on what kata 7
  states: not on other attributes, on an error's message, or on which subclass of ValueError it is.
- Each wrong tokenizer makes one of the mistakes that the grader can name in kata 7, and must fail
  at least one test. Any error counts as failing. None of them behaves randomly. Each mistake
  breaks something that kata 7 states, and `hint` names one that still gets through.
- pytest runs them, so fixtures, classes and `parametrize` all work, and `Tokenizer` is a fixture.
  Give Hypothesis's `given` keywords, as in `@given(text=st.text("ab"))`. Helper functions are
  allowed, and so is a model of your own to compare with.
- A test may write only in its temporary folder, and may start no program.
- No test may be skipped or marked as expected to fail.
- Each test must finish in 10 seconds, with all of its Hypothesis examples. The tokenizers are slow,
  so keep the texts short.

To try a test on your own kata 7:

>>> from .k07_tokenizer import Tokenizer
>>> test_the_interviewers_example(Tokenizer)
"""

from typing import Any

import pytest

__all__ = ["test_the_interviewers_example"]


def test_the_interviewers_example(Tokenizer: type[Any]) -> None:
    """Many wrong tokenizers pass this test. Add the tests that they fail."""
    tokenizer = Tokenizer()
    tokenizer.train("abababa", 2)
    assert tokenizer.merges == [("a", "b"), ("ab", "ab")]
    assert tokenizer.encode("abababa") == [3, 2, 0]
    assert tokenizer.decode([3, 2, 0]) == "abababa"


def trained(Tokenizer: type[Any], text: str, threshold: int) -> Any:
    tokenizer = Tokenizer()
    tokenizer.train(text, threshold)
    return tokenizer


def tokens(tokenizer: Any, text: str) -> list[str]:
    return [tokenizer.decode([token_id]) for token_id in tokenizer.encode(text)]


def test_overlapping_pairs_count_and_a_count_may_equal_the_threshold(Tokenizer: type[Any]) -> None:
    assert trained(Tokenizer, "aaa", 2).merges == [("a", "a")]


def test_the_most_frequent_pair_wins(Tokenizer: type[Any]) -> None:
    assert trained(Tokenizer, "abcbc", 1).merges[0] == ("b", "c")


def test_a_tie_goes_to_the_smallest_pair_of_strings(Tokenizer: type[Any]) -> None:
    assert trained(Tokenizer, "cba", 1).merges[0] == ("b", "a")
    # (a, c) is smaller than (aa, a), although "ac" is larger than "aaa".
    assert trained(Tokenizer, "aaac", 1).merges[1] == ("a", "c")
    # (ab, c) is smaller than (c, d), although "ab" has the higher id.
    assert trained(Tokenizer, "abcd", 1).merges[1] == ("ab", "c")


def test_a_run_is_merged_in_twos_from_the_left(Tokenizer: type[Any]) -> None:
    assert tokens(trained(Tokenizer, "aa", 1), "aaaaa") == ["aa", "aa", "a"]


def test_only_whole_tokens_are_merged(Tokenizer: type[Any]) -> None:
    tokenizer = trained(Tokenizer, "ab1ab2ab3bc4bc", 2)
    assert tokenizer.merges == [("a", "b"), ("b", "c")]
    assert tokens(tokenizer, "abc") == ["ab", "c"]


def test_merges_apply_in_the_order_learned(Tokenizer: type[Any]) -> None:
    tokenizer = trained(Tokenizer, "bc1bc2bc3ab4ab", 2)
    assert tokenizer.merges == [("b", "c"), ("a", "b")]
    assert tokens(tokenizer, "abc") == ["a", "bc"]
    assert tokens(tokenizer, "abababc") == ["ab", "ab", "a", "bc"]


def test_characters_are_numbered_in_sorted_order(Tokenizer: type[Any]) -> None:
    assert trained(Tokenizer, "ba", 2).encode("ab") == [0, 1]


def test_the_text_may_be_empty(Tokenizer: type[Any]) -> None:
    assert trained(Tokenizer, "", 1).merges == []


def test_bad_input_is_refused(Tokenizer: type[Any]) -> None:
    with pytest.raises(ValueError):
        trained(Tokenizer, "ab", 0)
    with pytest.raises(ValueError):
        trained(Tokenizer, "ab", 2).encode("az")
    for unknown_id in (2, -1):
        with pytest.raises(ValueError):
            trained(Tokenizer, "ab", 2).decode([unknown_id])


def test_training_again_forgets_the_first_training(Tokenizer: type[Any]) -> None:
    tokenizer = trained(Tokenizer, "abab", 2)
    tokenizer.train("cdcd", 2)
    assert tokenizer.merges == [("c", "d")]


def test_two_tokenizers_share_nothing(Tokenizer: type[Any]) -> None:
    first = trained(Tokenizer, "abab", 2)
    trained(Tokenizer, "cdcd", 2)
    assert first.merges == [("a", "b")]


def test_decode_leaves_its_argument_alone(Tokenizer: type[Any]) -> None:
    ids = [0, 1]
    trained(Tokenizer, "ab", 2).decode(ids)
    assert ids == [0, 1]
