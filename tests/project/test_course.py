from importlib import import_module

import pytest

from bpekata import MATERIAL
from bpekata.course.catalogue import katas
from bpekata.course.stubs import stub


def test_every_solution_and_test_file_has_its_course_entry():
    assert [kata.number for kata in katas()] == list(range(1, len(katas()) + 1))
    assert {kata.solution for kata in katas()} == set((MATERIAL / "solutions").glob("k*.py"))
    assert {kata.tests for kata in katas()} == set((MATERIAL / "tests").glob("test_*.py"))


@pytest.mark.parametrize("kata", katas(), ids=lambda kata: kata.id)
def test_every_kata_has_hints_a_note_and_a_stub_with_an_example(kata):
    assert len(kata.hints) in (2, 3, 4)
    parts = ["Why it works", "What it costs", "Another way", "What comes next"]
    assert all(f"**{part}.**" in kata.note for part in parts)
    assert ">>> " in stub(kata)


@pytest.mark.parametrize("kata", katas(), ids=lambda kata: kata.id)
def test_the_grader_knows_of_every_long_test_and_speed_test(kata):
    module = import_module(f"bpekata.tests.{kata.tests.stem}")
    tests = [test for name, test in vars(module).items() if name.startswith("test_")]
    marks = {mark.name for test in tests for mark in getattr(test, "pytestmark", [])}
    assert kata.has_long_tests == ("long" in marks)
    assert kata.graded_on_speed == ("speed" in marks)


def test_only_a_file_of_tests_has_no_bug_to_locate():
    assert [kata.name for kata in katas() if kata.is_a_test_file] == ["write_the_tests"]


def test_a_stub_gives_nothing_away():
    blank_page = stub(katas()[6])
    assert not any(word in blank_page for word in ["Counter", "pairwise", "_merge", "self._"])
