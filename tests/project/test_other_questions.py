"""Katas 23 to 26: each known fault fails under its name, and answers of other designs pass."""

import pytest

from answers import edited
from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import stub
from bpekata.grading import grader
from bpekata.grading.sources import Reader
from other_answers import BUCKETS, BY_CHARACTER, MATCHING, MORE_TESTS, RANDOM_STARTS, SAMPLER

HEAP, STOPS, TESTS = (find(number).solution.read_text("utf-8") for number in (24, 25, 26))
FAST = BUCKETS + SAMPLER
NEW = [kata for kata in katas() if kata.added_later]

# A kata, the name or else the kind of its failure, a right answer, and the edits that break it.
FAULTS = [
    (23, "match-shortest", MATCHING, "return max(", "return min("),
    (23, "unknown-per-character", MATCHING, "elif not unknown:", "else:"),
    (23, "unknown-run-by-id", MATCHING, "not unknown:", "ids[-1:] != [unknown_id]:"),
    (23, "unknown-swallows-rest", MATCHING, "text[len(token) or 1:]", "text[len(token or text):]"),
    (23, "pieces-encoded-alone", MATCHING, "drain(32)", "drain(1)"),
    (23, "held-text-lost", MATCHING, "yield from drain(1)", "pass"),
    (23, "stream-not-lazy", MATCHING, "in pieces:", "in list(pieces):"),
    (23, "wrong-answer", MATCHING, "drain(32)", "drain(31)"),
    (23, "wrong-answer", MATCHING, "held += piece", "held += piece; in_run = False"),
    (23, "fewest-is-greedy", MATCHING, " or len(rest) + 1 < len(found)", ""),
    (23, "fewest-tie-shorter", MATCHING, "+ 1 < len", "+ 1 <= len"),
    (23, "unspellable-accepted", MATCHING, "raise ValueError(text)", "return []"),
    (23, "timeout", MATCHING, "    @cache\n", ""),
    (24, "finished-pass-returns", HEAP, " and new_id > current_id", ""),
    (24, "merge-right-to-left", FAST, "(waiting[new_id])", "(waiting[new_id])[::-1]"),
    (24, "wrong-answer", FAST, "start[end[left]] = left", "pass"),
    (24, "estimate-not-exact", FAST, "return count_tokens(data)", "return len(data) / 2"),
    (24, "over-budget", FAST, "budget // windows", "budget // windows + 1"),
    (24, "over-budget", FAST, "budget // windows", "max(1, budget // windows)"),
    (24, "sample-one-region", FAST, RANDOM_STARTS, "range(0, windows * width, width)"),
    (24, "sample-one-region", FAST, "windows = 20", "windows = 1"),
    (24, "sample-windows-tiny", FAST, "windows = 20", "windows = budget // 3"),
    (24, "wrong-answer", FAST, " * len(data) / (windows * width)", ""),
    (24, "wrong-answer", FAST, "rng.randrange", "__import__('random').randrange"),
    (24, "bad-return", FAST, "return counted", "counted"),
    (
        25,
        "stop-leaks",
        STOPS,
        "text[:safe]\n",
        "piece\n",
        "text[:start]",
        "text[len(held):start]",
        "yield held",
        "pass",
    ),
    (25, "stop-within-piece", STOPS, " - _partial_stop_length(text, stops)", ""),
    (25, "stop-holds-too-much", STOPS, " if text.endswith(stop[:n])", " if n <= len(text)"),
    (25, "stop-holds-too-much", BY_CHARACTER, "in pieces:", "in list(pieces):"),
    (25, "stop-tail-lost", STOPS, "yield held", "pass"),
    (25, "stop-first-listed", STOPS, "min(found)", "found[0]"),
    (25, "stop-first-listed", BY_CHARACTER, "max(ended, key=len)", "ended[0]"),
    (25, "stop-earliest-start", STOPS, "min(found)", "min(found, key=lambda each: each[1])"),
    (25, "stop-tie-shortest", BY_CHARACTER, "max(ended", "min(ended"),
    (25, "stop-included", STOPS, "_, start =", "start, _ ="),
    (
        25,
        "reads-past-stop",
        STOPS,
        "            return\n",
        "            list(pieces)\n            return\n",
    ),
    (25, "wrong-answer", STOPS, "max(lengths", "min(lengths"),
    (25, "empty-stop-accepted", STOPS, 'if "" in stops', "if False"),
    (25, "wrong-answer", BY_CHARACTER, '    held = ""\n', '    global held\n    held = ""\n'),
]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: f"{fault[0]}-{fault[1]}")
@pytest.mark.exhaustive
def test_a_fault_fails_under_its_own_name_with_a_call(grade, fault):
    kata, name, source, *edits = fault
    failure = grade(kata, edited(source, *edits))
    assert (failure.mistakes or [failure.kind]) == [name]
    assert failure.call and failure.expected and not failure.output


@pytest.mark.parametrize(
    ("kata", "source"),
    [
        (23, MATCHING),
        pytest.param(24, FAST, marks=pytest.mark.exhaustive),
        (25, BY_CHARACTER),
        (26, TESTS + MORE_TESTS),
    ],
    ids=["23", "24", "25", "26"],
)
@pytest.mark.exhaustive
def test_an_answer_of_another_design_passes(grade, kata, source):
    assert grade(kata, source) is None


@pytest.mark.exhaustive
def test_the_given_tokenizer_is_too_slow(grade):
    source = stub(find(24)) + SAMPLER + "tokenize = slow_tokenize\n"
    assert grade(24, source).kind == "too-slow"


@pytest.mark.parametrize(
    ("test", "says"),
    [
        ("assert trained(Tokenizer, 'aaa', 2).merges == []", "rejects a right"),
        ("assert Tokenizer()._ids == {}", "rejects a right"),
        ("with pytest.raises(ValueError, match='least'): trained(Tokenizer, '', 0)", "rejects a"),
        ("with pytest.raises(ValueError): trained(Tokenizer, None, 0)", "rejects a right"),
        ("pytest.skip('later')", "skipped"),
        ("if hasattr(Tokenizer, '_rules'): pytest.xfail()", "skipped"),
        ("pass\ntest_extra = pytest.mark.skip(test_extra)", "skipped"),
    ],
)
@pytest.mark.exhaustive
def test_one_bad_test_fails_a_complete_file_and_is_named(grade, test, says):
    failure = grade(26, f"{TESTS}\ndef test_extra(Tokenizer):\n    {test}\n")
    assert says in failure.message and "test_extra" in failure.message


@pytest.mark.exhaustive
def test_a_test_that_hangs_fails(grade):
    failure = grade(26, f"{TESTS}\ndef test_extra(Tokenizer):\n    while True: pass\n")
    assert (failure.kind, failure.call) == ("timeout", "test_extra(Tokenizer)")


@pytest.mark.exhaustive
def test_a_file_without_tests_fails(grade):
    assert grade(26, "tests = []\n").kind == "missing"


def test_only_a_hint_names_the_mistake_that_gets_through(write, cli):
    write(26, edited(TESTS, "(2, -1)", "(2,)"))
    checked = cli("check", 26)
    assert (checked.code, "negative" in checked.out) == (1, False)
    assert "1 of the 28 mistakes gets past" in checked.out
    assert "negative-id-wraps" in cli("hint", 26).out


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("kata", "source", "right", "wrong"),
    [
        (23, MATCHING, "+ 1 < len", "+ 1 <= len"),
        (24, FAST, "range(256, len", "range(257, len"),
        (24, FAST, "len(data) <= budget", "len(data) >= budget"),
        (25, STOPS, "max(lengths", "min(lengths"),
    ],
    ids=["23", "24", "24-estimate", "25"],
)
def test_locate_finds_the_line(write, cli, kata, source, right, wrong):
    write(kata, edited(source, right, wrong))
    line = source[: source.index(right)].count("\n") + 1
    assert cli("locate", kata, "--json").json["line"] == line


@pytest.mark.exhaustive
def test_an_older_workspace_is_told_how_to_add_the_new_katas(workspace, write, cli):
    answer = write(1).read_bytes()
    for kata in NEW:
        workspace.file(kata).unlink()
    checked = cli("check")
    assert (checked.code, "deleted" in checked.out, "init ." in checked.out) == (0, False, True)
    assert "init ." in cli("check", 25).out
    assert "Wrote 4 stubs" in cli("init", ".").out
    assert workspace.file(find(1)).read_bytes() == answer
    assert "init" not in cli("check").out


def test_a_new_kata_that_was_graded_and_then_deleted_is_reported(write, cli):
    file = write(25, "until_stop = None\n")
    cli("check", 25)
    file.unlink()
    assert "deleted" in cli("check", 25).out


@pytest.mark.exhaustive
def test_the_first_seven_make_a_learner_ready_and_the_board_fits_80_columns(write, cli):
    for number in range(1, 8):
        write(number)
    board, *rest = cli("check").out.split("\n\n")
    assert max(map(len, [*board.splitlines(), *cli("list").out.splitlines()])) <= 80
    assert "mock" in "".join(rest) and "Next: kata 8" in rest[-1]


SOUND_SAMPLERS = {
    "evenly spaced": [RANDOM_STARTS, "[len(data) * i // windows for i in range(windows)]"],
    "end to end": [RANDOM_STARTS, "[(len(data) - width) * i // 19 for i in range(windows)]"],
    "five windows": ["windows = 20", "windows = 5"],
    "narrow windows": ["windows = 20", "windows = max(1, budget // 25)"],
    "edge correction": ["return counted *", "return (counted - windows / 2) *"],
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("edit", SOUND_SAMPLERS.values(), ids=SOUND_SAMPLERS)
def test_a_sound_sampler_passes(runner, tmp_path, edit):
    (file := tmp_path / "answer.py").write_text(edited(FAST, *edit), "utf-8")
    snapshot, _ = Reader().snapshot(find(24), file)
    assert grader.grade(runner, find(24), snapshot, with_speed=False).failure is None
