"""A reported call shows the failure by itself, beside what was expected and the learner's state."""

import io
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from rich.console import Console

from answers import FUNCTIONS, LINKED_LIST, edited
from bpekata.app.reports import failure_report
from bpekata.checks.naming import named
from bpekata.course.catalogue import find
from bpekata.course.mistakes import mistakes
from bpekata.grading.verdict import Verdict
from bpekata.runner.failure import Failure
from bpekata.terminal.json_output import cells
from bpekata.terminal.screens.report import report
from bpekata.text import side_by_side

DECODE = "        return decode(ids, self.vocab)"
CACHED_BY_SIZE = """\
        if not hasattr(self, "old") or len(self.old) != len(self.vocab):
            self.old = self.vocab
        return decode(ids, self.old)"""


def solution(kata, *edits):
    return edited(find(kata).solution.read_text("utf-8"), *edits)


def run_alone(source, call):
    """Run the text of a call as a learner would, in a new module."""
    names = {}
    exec(source, names)
    *earlier, last = str(call).replace("; ", "\n").split("\n")
    exec("\n".join(earlier), names)
    try:
        return repr(eval(last, names))
    except ValueError:
        return "ValueError"


@pytest.mark.parametrize(
    ("kata", "source"),
    [
        pytest.param(7, edited(FUNCTIONS, DECODE, CACHED_BY_SIZE), id="a-table-of-the-same-size"),
        pytest.param(
            1,
            edited(FUNCTIONS, "(tokens):\n    counts = {}", "(tokens, counts={}):"),
            id="a-mutable-default",
        ),
        pytest.param(
            4,
            edited(FUNCTIONS, "def train", "import functools\n@functools.cache\ndef train"),
            id="a-shared-result",
        ),
        pytest.param(
            6,
            edited(
                FUNCTIONS,
                "table = sorted(vocab, key=vocab.get)",
                "_, table = seen.setdefault(id(vocab), (vocab, sorted(vocab, key=vocab.get)))",
                "def decode(ids, vocab)",
                "def decode(ids, vocab, seen={})",
            ),
            id="a-cache-by-identity",
        ),
        pytest.param(
            7,
            edited(
                FUNCTIONS,
                "        return encode(text, self.merges, self.vocab)",
                "        self.pending = getattr(self, 'pending', '') + text\n"
                "        ids = encode(self.pending, self.merges, self.vocab)\n"
                "        self.pending = ''\n"
                "        return ids",
            ),
            id="left-over-from-an-error",
        ),
        pytest.param(
            13,
            solution(
                13, '    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")\n', ""
            )
            + 'decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")\n',
            id="a-shared-decoder",
        ),
    ],
)
@pytest.mark.exhaustive
def test_state_that_outlives_a_call_is_shown_with_the_calls_that_it_needs(grade, kata, source):
    failure = grade(kata, source)
    assert (failure.test, 1 < len(failure.call) < 7) == (None, True)
    assert failure.actual.startswith(run_alone(source, failure.call))
    assert run_alone(FUNCTIONS if kata < 8 else solution(kata), failure.call) == failure.expected


def test_a_pattern_that_matches_nothing_is_tested(grade):
    source = solution(14, "            done = end\n", "        done = end if start < end else 0\n")
    assert grade(14, source).kind == "wrong-answer"


@pytest.mark.exhaustive
def test_a_cap_of_a_thousand_rounds_is_found(grade):
    capped = edited(
        FUNCTIONS,
        "while pair :=",
        "while len(merges) < 1000 and (pair :=",
        "threshold):\n        merges.a",
        "threshold)):\n        merges.a",
    )
    assert grade(4, capped).table[-1].number == 1001


def test_a_hang_shows_its_loop_and_the_variables_that_do_not_move(grade, impatient):
    source = edited(FUNCTIONS, "            i += 1\n", "")
    failure = grade(3, source)
    assert (failure.kind, failure.code) == ("timeout", "while i < len(tokens):")
    trends = {each.name: each.trend for each in failure.loop.variables}
    assert (trends["i"], trends["out"]) == ("stays", "grows")
    assert run_alone(FUNCTIONS, failure.call) == failure.expected


def test_the_table_shows_the_learners_own_tokens(grade):
    source = edited(FUNCTIONS, "pair[0] + pair[1]", "pair[1] + pair[0]")
    *_, wrong, own = cells(grade(4, source))
    assert own[0] == "yours"
    assert "ba" in own[1] and "ab" in wrong[1]


@pytest.mark.parametrize(
    ("kata", "source"),
    [
        (11, solution(11, "best_pair(counts, 1)", "best_pair(counts, 2)")),
        (12, solution(12, "256 + len(merges) <", "255 + len(merges) <")),
        (14, solution(14, "best_pair(counts, 1)", "best_pair(counts, 2)")),
        (22, solution(22, "if not counts:", "if len(counts) < 2:")),
        (22, solution(22, "= left + right, new", "= b'', new")),
        (4, edited(FUNCTIONS, "merges.append(pair)", "merges.append(pair); 1 / (2 - len(merges))")),
    ],
    ids=["words", "bytes", "split", "vocab", "empty-token", "crash"],
)
@pytest.mark.exhaustive
def test_every_trainers_failure_has_a_round_table(grade, kata, source):
    last = grade(kata, source).table[-1]
    assert last.expected != last.yours or not last.is_known


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("back-link-not-repaired", ("before[after[i]] = i", "pass")),
        ("merge-in-set-order", ("sorted(places[pair])", "list(places[pair])")),
        (
            "new-pairs-not-pushed",
            ("            heapq.heappush(heap", "            merges or heapq.heappush(heap"),
        ),
    ],
)
def test_kata_8s_typical_slips_are_named(grade, name, edits):
    assert grade(8, edited(LINKED_LIST, *edits)).mistakes == [name]


def test_a_lost_heap_entry_is_not_blamed_on_the_tie_break(grade):
    source = solution(8, "            heappush(heap, (-count, pair))\n", "")
    failure = grade(8, source)
    assert failure.mistakes == ["stale-entries-dropped"]
    assert "tie" not in failure.advice


RECURSIVE_MERGE = """
def merge_pair(tokens, pair):
    tokens = list(tokens)
    if len(tokens) < 2:
        return tokens
    if (tokens[0], tokens[1]) == pair:
        return [pair[0] + pair[1], *merge_pair(tokens[2:], pair)]
    return [tokens[0], *merge_pair(tokens[1:], pair)]
"""
RECURSIVE_MATCH = """
def encode(text, vocab):
    for length in range(min(len(text), 32), 0, -1):
        if text[:length] in vocab:
            return [vocab[text[:length]], *encode(text[length:], vocab)]
    return [-1, *encode(text[1:], vocab)] if text else []
"""
DISGUISED = """
recursive = merge_pair
def merge_pair(tokens, pair):
    try:
        return recursive(tokens, pair)
    except Exception:
        raise ValueError("bad tokens")
"""


def screen(failure):
    console = Console(width=80, file=io.StringIO())
    console.print(report(Verdict(find(4), Path("kata/k04_train.py"), "failing", failure)))
    return console.file.getvalue().splitlines()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("kata", "source"),
    [
        (3, RECURSIVE_MERGE),
        (3, RECURSIVE_MERGE.replace("*merge_pair", "*recursive") + DISGUISED),
        (4, FUNCTIONS + RECURSIVE_MERGE),
        (7, FUNCTIONS + RECURSIVE_MERGE),
        (19, RECURSIVE_MATCH),
    ],
    ids=["3", "disguised", "4", "7", "19"],
)
def test_recursing_once_per_token_is_called_that_on_one_screen(grade, kata, source):
    failure = grade(kata, source)
    assert failure.actual.startswith("RecursionError")
    assert "once per token" in failure.advice and "base case" not in failure.advice
    assert len(screen(failure)) <= 24
    with pytest.raises((RecursionError, ValueError), match=r"recursion|bad tokens"):
        exec(f"{source}\n{failure.call}", {})


def test_recursing_for_ever_is_asked_about_its_base_case(grade):
    assert "base case?" in grade(3, "def merge_pair(t, pair): return merge_pair(t, pair)").advice


def test_a_result_that_is_wrong_only_sometimes_is_shown_as_it_was_when_wrong(grade, tmp_path):
    erratic = f"""
import pathlib
right, counter = decode, pathlib.Path({str(tmp_path / "calls")!r})
def decode(ids, vocab):
    if list(ids) != [0] or len(vocab) > 3:
        return right(ids, vocab)
    with counter.open("a") as file:
        file.write(".")
        return right(ids, vocab) + "?" * (file.tell() % PERIOD > 0)
"""
    for period in (2, 3):
        failure = grade(6, FUNCTIONS + erratic.replace("PERIOD", str(period)))
        assert failure.expected != failure.actual


@pytest.mark.parametrize(
    ("expected", "actual"),
    [("'\xe9'", "'e\u0301'"), ("a" * 500 + "b" + "a" * 500, "a" * 500 + "c" + "a" * 500)],
    ids=["accent", "middle"],
)
def test_two_values_that_differ_look_different(expected, actual):
    first, second = (unicodedata.normalize("NFC", each) for each in side_by_side(expected, actual))
    assert first != second


@pytest.mark.exhaustive
def test_a_very_long_sum_does_not_crash_the_search(write, cli):
    total = " + ".join(["0"] * 600)
    write(1, edited(FUNCTIONS, "range(len(tokens) - 1)", f"range(len(tokens) - 2 + {total})"))
    assert cli("locate", 1, "--json").json["function"] == "count_pairs"


def test_the_main_mistake_gets_its_rule_however_the_heading_is_worded():
    failure = named(Failure("wrong-answer", ""), "tie-joined", "threshold-strict")
    words = failure_report(replace(failure, message="another heading."))
    assert words.advice == [mistakes()["tie-joined"].rule]
    assert words.other_mistakes == [f"Also: {mistakes()['threshold-strict'].headline}."]
