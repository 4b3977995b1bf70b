"""pytest itself runs a learner's tests: in kata 26, in a mock's run, and in its debrief."""

import pytest

from answers import FUNCTIONS
from bpekata.app.interview import steps
from bpekata.app.interview.finishing import finish
from bpekata.course.catalogue import find

pytestmark = pytest.mark.exhaustive

COMPLETE = find(26).solution.read_text("utf-8")
RIGHT = """
import pytest, time
from hypothesis import given, settings, strategies as st

seen = []

@pytest.fixture(autouse=True)
def prepared():
    seen.append("autouse")

@pytest.fixture
def box():
    return []

@pytest.fixture
def same_box(box):
    return box

@pytest.fixture(params=["a", "b"])
def letter(request):
    return request.param

def test_a_fixture_is_built_once(box, same_box):
    assert box is same_box and seen

def test_built_in_fixtures(letter, tmp_path, monkeypatch, capsys):
    (tmp_path / letter).write_text(letter)
    print(letter)
    assert capsys.readouterr().out == letter + "\\n"

@pytest.mark.parametrize(("text",), [("ab",)])
def test_one_name_in_a_tuple(text):
    assert text == "ab"

class TestSetUp:
    @classmethod
    def setup_class(cls):
        cls.shared = 1

    def setup_method(self, method):
        self.name = method.__name__

    def test_both(self):
        assert (self.shared, self.name) == (1, "test_both")

@settings(deadline=1, max_examples=2)
@given(n=st.integers())
def test_there_is_no_deadline(n):
    time.sleep(0.005)
"""
# Each fails under pytest, with these words.
WRONG = {
    "inherited": (
        "class Base:\n    def test_it(self):\n        assert 1 + 1 == 3\nclass TestIt(Base): pass",
        "assert (1 + 1) == 3",
    ),
    "async": ("async def test_it():\n    pass", "async def functions are not natively supported"),
    "iterator": (
        "@pytest.mark.parametrize('n', iter([1, 2]))\ndef test_it(n):\n    assert n == 1",
        "assert 2 == 1",
    ),
    "teardown": (
        "@pytest.fixture\ndef late():\n    yield\n    raise KeyError(7)\ndef test_it(late): pass",
        "KeyError: 7",
    ),
    "hypothesis": ("@given(n=st.integers())\ndef test_it(n):\n    assert n < 10", "n=10"),
    "uncollectable": (
        "@pytest.mark.parametrize('missing', [1])\ndef test_it(): pass",
        "no argument 'missing'",
    ),
    "exit": ("def test_it():\n    pytest.exit('enough', 0)", "enough"),
}


def test_kata_26_passes_tests_that_use_pytests_features(grade):
    shared = """
@pytest.fixture(scope="module")
def ab(Tokenizer):
    return trained(Tokenizer, "ab", 1)

def test_a_shared_fixture(ab):
    assert ab.merges == [("a", "b")]

def test_another_name_for_the_class(cls):
    assert cls().merges == []
"""
    assert grade(26, COMPLETE + RIGHT + shared) is None


@pytest.mark.parametrize(("test", "words"), WRONG.values(), ids=WRONG)
def test_kata_26_fails_a_test_that_pytest_fails(grade, test, words):
    failure = grade(26, f"{COMPLETE}from hypothesis import given, strategies as st\n{test}\n")
    assert words in failure.actual


def test_kata_26_takes_nothing_from_one_tokenizer_to_the_next(grade):
    counting = "runs = []\ndef test_it(Tokenizer):\n    runs.append(1)\n    assert len(runs) <= 3\n"
    assert "28 of the 28 mistakes" in grade(26, counting).message


def test_a_failure_in_kata_26_quotes_none_of_our_code(grade):
    failure = grade(26, "def test_it(Tokenizer):\n    Tokenizer().train('ab', 0)\n")
    assert (failure.line, "raise" in failure.actual) == (2, False)


def test_a_mock_runs_and_judges_tests_that_use_pytests_features(start):
    shared = """
@pytest.fixture(scope="session")
def aaa():
    (tokenizer := Tokenizer()).train("aaa", 2)
    return tokenizer

def test_overlap(aaa):
    assert aaa.merges == [("a", "a")]

@pytest.mark.skip("later")
def test_later(): pass
"""
    (mock := start()).save(1, FUNCTIONS + RIGHT + shared)
    run = steps.run(mock.at(2))
    assert ([test.state for test in run.own.tests], run.passed) == (
        ["passed"] * 6 + ["skipped"],
        True,
    )
    review = finish(mock.at(3)).debrief.own_tests
    assert (review.count, review.wrong, review.unjudged) == (6, {}, [])
    assert "count-non-overlapping" in review.caught and "tie-joined" in review.missed


@pytest.mark.parametrize(("test", "words"), WRONG.values(), ids=WRONG)
def test_a_mock_fails_a_test_that_pytest_fails(start, test, words):
    imports = "import pytest\nfrom hypothesis import given, strategies as st\n"
    (mock := start()).save(1, f"{imports}{FUNCTIONS}\n{test}\n")
    (result,) = steps.run(mock.at(2)).own.tests
    assert (result.state, words in result.error) == ("failing", True)
