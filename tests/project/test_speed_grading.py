"""Sound fast answers pass the Scale katas. Slow ones fail as slow, and faulty ones as wrong."""

import re

import pytest

from answers import FUNCTIONS, LINKED_LIST, edited

pytestmark = pytest.mark.exhaustive

SCAN = """def best():
        top = max(map(len, places.values()), default=0)
        return min((pair for pair in places if len(places[pair]) == top), default=None)
"""

HEAP_ENCODER = """
import heapq

def encode(text, merges, vocab):
    if set(text) - set(vocab):
        raise ValueError("unseen")
    ranks = {pair: rank for rank, pair in enumerate(merges)}
    tokens, size, heap = [*text, None], len(text), []
    before, after = list(range(-1, size)), list(range(1, size + 2))

    def note(i):
        if i >= 0 and (pair := (tokens[i], tokens[after[i]])) in ranks:
            heapq.heappush(heap, (ranks[pair], i))

    for i in range(size):
        note(i)
    while heap:
        rank, i = heapq.heappop(heap)
        j = after[i]
        if (tokens[i], tokens[j]) == merges[rank]:
            tokens[i], tokens[j], after[i] = tokens[i] + tokens[j], None, after[j]
            before[after[i]] = i
            note(before[i]), note(i)
    return [vocab[token] for token in tokens if token]
"""

REPLACE_ENCODER = """
def encode(text, merges, vocab):
    if set(text) - set(vocab):
        raise ValueError("unseen")
    text = "".join(chr(vocab[char]) for char in text)
    for left, right in merges:
        text = text.replace(chr(vocab[left]) + chr(vocab[right]), chr(vocab[left + right]))
    return list(map(ord, text))
"""

PUSH_ONCE_A_ROUND = (
    "places, heap, merges = defaultdict(set), [], []",
    "places, heap, merges, grown = defaultdict(set), [], [], set()",
    "heapq.heappush(heap, (-len(places[pair]), pair))",
    "grown.add(pair)",
    "def best():\n",
    """def best():
        while grown:
            heapq.heappush(heap, (-len(places[pair := grown.pop()]), pair))
""",
)
PLACES = "for i in sorted(places[pair]):"


@pytest.mark.parametrize(
    ("kata", "source"),
    [(8, LINKED_LIST), (10, LINKED_LIST), (9, HEAP_ENCODER)],
    ids=["8", "10", "9"],
)
def test_the_textbook_answer_passes(grade, kata, source):
    assert grade(kata, source) is None


@pytest.mark.parametrize(
    ("kata", "source"),
    [
        pytest.param(8, FUNCTIONS, id="recounts"),
        pytest.param(8, edited(LINKED_LIST, "def best():\n", SCAN), id="scans-the-pairs"),
        pytest.param(10, edited(LINKED_LIST, "def best():\n", SCAN), id="scans-in-kata-10"),
        pytest.param(
            8,
            edited(LINKED_LIST, PLACES, "while (i := min(places[pair], default=-1)) >= 0:"),
            id="quadratic-on-a-run",
        ),
        pytest.param(9, FUNCTIONS, id="a-pass-for-each-merge"),
        pytest.param(9, REPLACE_ENCODER, id="a-replace-for-each-merge"),
    ],
)
def test_a_slow_answer_is_told_its_growth_and_its_hot_line(grade, kata, source):
    failure = grade(kata, source)
    assert (failure.kind, failure.mistakes) == ("too-slow", [])
    assert re.search(r"Doubling the text took \d+\.\d× as long", failure.advice)
    assert f"went to line {failure.line}." in failure.advice
    expected, actual = (
        float(re.search(r"[\d,.]+", text)[0].replace(",", ""))
        for text in (failure.expected, failure.actual)
    )
    assert actual > 0.9 * expected  # They are for the same size, so it does not read as a pass.


@pytest.mark.parametrize("kata", [8, 10])
@pytest.mark.parametrize(
    "edits",
    [
        pytest.param(
            ("if places[pair]:", "if False:", *PUSH_ONCE_A_ROUND), id="drops-a-stale-entry"
        ),
        pytest.param((", remove(j)", ""), id="counts-drift"),
        pytest.param((PLACES, "for i in list(places[pair]):"), id="merges-a-run-out-of-order"),
    ],
)
def test_a_fault_in_the_bookkeeping_fails_on_a_short_text(grade, kata, edits):
    failure = grade(kata, edited(LINKED_LIST, *edits))
    assert failure.kind in ("wrong-answer", "exception")
    assert len(str(failure.call)) < 40


def test_a_pass_says_how_the_answer_compares_and_grows(write, cli):
    write(8, LINKED_LIST)
    first, *_ = cli("check", 8, "--json").json["katas"][0]["timings"]
    assert (first["size"], first["seconds"] > 0, first["growth"] > 1) == (100_000, True, True)
    assert "linear is 2×" in cli("check", 8).out


def test_a_mistake_keeps_its_name_in_a_fast_answer(grade):
    source = edited(LINKED_LIST, ">= threshold", "> threshold")
    assert grade(8, source).mistakes == ["threshold-strict"]


def test_sixteen_bit_ids_fail_kata_10(grade):
    source = edited(LINKED_LIST, "return merges", "return merges[: 2**16 - len(set(text))]")
    assert grade(10, source).kind == "wrong-answer"
