"""A debrief's reading, the one thing that matters most, and its remarks on the code."""

from types import SimpleNamespace

import pytest

from answers import FUNCTIONS, with_mistakes
from bpekata.app.interview.finishing import finish
from bpekata.app.interview.reading import matters_most, reading
from bpekata.app.interview.remarks import remarks
from bpekata.app.interview.rubric import RUBRIC, Score
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import rounds


@pytest.mark.parametrize(
    ("code", "level", "lesson"),
    [
        ("", "not yet", "working code for part 1"),
        (with_mistakes("tie-joined"), "not yet", "a wrong guess on ties"),
        (with_mistakes("encode-longest-match"), "not yet", "Get part 2 to pass: you encode by"),
        (FUNCTIONS, "close", "Ask about each open rule"),
    ],
    ids=["nothing", "a guess", "a mistake", "silence"],
)
@pytest.mark.exhaustive
def test_it_opens_with_a_reading_and_one_thing(start, code, level, lesson):
    mock = start()
    mock.save(1, code)
    _, first, second, *_ = finish(mock.at(2)).page.split("\n\n")
    assert first.startswith(f"**Reading: {level}.**") and lesson in second


@pytest.mark.parametrize(
    ("parts_passed", "lines", "level"),
    [
        (2, {"Plans": False, "Adapts": None}, "ready"),
        (2, {"Plans": False, "Explains": None}, "close"),
        (2, {"Independent": False}, "close"),
        (1, {"Plans": False, "Tests": False, "Explains": None}, "close"),
        (1, {"Plans": False, "Tests": False, "Traces": False}, "not yet"),
        (0, {}, "not yet"),
    ],
)
def test_the_reading_follows_the_rule_in_the_docs(parts_passed, lines, level):
    debrief = SimpleNamespace(
        passed=parts_passed == 2,
        judgement=SimpleNamespace(passed=["part 1", "part 2"][:parts_passed]),
        interviewer=Interviewer.opening(rounds()["onsite"]),
    )
    scores = {line: Score(lines.get(line, True), "") for line in RUBRIC}
    assert reading(debrief, scores).level == level


def test_a_miss_matters_more_than_a_question_that_was_never_put():
    met = {"Traces": None, "Explains": False}
    scores = {line: Score(met.get(line, True), "") for line in RUBRIC}
    assert "follow-up questions" in matters_most(SimpleNamespace(passed=True), scores)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("while ids: ids.pop(0)", "moves every later item"),
        ("for i in ids: ids[i : i + 2] = [0]", "moves every later item"),
        ("while ids: ids = ids[1:]", "copies all the rest"),
        ("return [vocab.index(i) for i in ids]", "searches from the start"),
        ("global vocab", "keeps state"),
        ("print(ids)", "prints"),
    ],
)
def test_a_remark_names_its_line_unless_that_was_given_or_is_a_test(line, words):
    code = f"def encode(ids):\n    {line}\n"
    [remark] = remarks(code.encode(), "", [])
    assert words in remark and "`encode`, line 2" in remark
    assert not remarks(code.encode(), code, [])
    assert not remarks(code.replace("encode", "test_it").encode(), "", [])


def test_plain_code_gets_no_remark():
    code = b"def encode(ids):\n    for i in ids[ids.index(0) :]:\n        rest = ids[i : i + 2]\n"
    assert remarks(code, "", []) == remarks(b"broken(", "", []) == []


def test_what_a_run_showed_comes_first_of_three():
    code = b"def f(ids=[]):\n    global x\n    print(x)\n    while ids: ids.pop(0)\n"
    first, second, _ = remarks(code, "", ["tie-joined", "retrain-keeps-state"])
    assert "a second train" in first and "quadratic" in second
