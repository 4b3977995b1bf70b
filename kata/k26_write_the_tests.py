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


def test_the_interviewers_example(Tokenizer: type[Any]) -> None:
    """Many wrong tokenizers pass this test. Add the tests that they fail."""
    tokenizer = Tokenizer()
    tokenizer.train("abababa", 2)
    assert tokenizer.merges == [("a", "b"), ("ab", "ab")]
    assert tokenizer.encode("abababa") == [3, 2, 0]
    assert tokenizer.decode([3, 2, 0]) == "abababa"
