"""Saving for the pad: no text is lost, whoever else is changing the file."""

import json

import pytest

from bpekata.app import answers, editing
from bpekata.app.interview import mock as mocks
from bpekata.errors import InputError
from bpekata.store import playback


@pytest.fixture
def session(workspace, new_session):
    return new_session()


def kept(session):
    return [each.file.read_text() for each in answers.kept_attempts(session, "4")]


def save(session, text, base=None, mode="edit"):
    base = base or editing.read(session, "kata", "4").version
    return editing.save(session, "kata", "4", text, base, mode)


def test_ordinary_saves_keep_no_copies(session, write):
    file = write(4, "one")
    assert save(session, "three", save(session, "two").version).kept is None
    assert (file.read_text(), kept(session)) == ("three", [])


def test_a_conflict_saves_the_text_and_keeps_the_other(session, write):
    base = editing.read(session, "kata", "4").version
    file = write(4, "theirs")
    saved = save(session, "mine", base)
    assert (saved.kept, saved.other) == ("attempt 1", "theirs")
    assert (file.read_text(), kept(session)) == ("mine", ["theirs"])

    save(session, "theirs", saved.version, "replace")
    assert (file.read_text(), kept(session)) == ("theirs", ["theirs", "mine"])


def test_an_old_draft_does_not_replace_newer_work(session, write):
    base = editing.read(session, "kata", "4").version
    file = write(4, "newer")
    assert save(session, "draft", base, "recover").kept == "attempt 1"
    assert (file.read_text(), kept(session)) == ("newer", ["draft"])


def test_a_save_that_another_editor_overwrites_is_kept_once(session, write):
    save(session, "mine")
    write(4, "theirs")
    assert editing.read(session, "kata", "4").kept == "attempt 1"
    write(4, "theirs again")
    assert editing.read(session, "kata", "4").kept is None
    assert kept(session) == ["mine"]


def test_a_reset_is_no_conflict(session):
    save(session, "mine")
    answers.reset(session, "4")
    assert editing.read(session, "kata", "4").kept is None
    assert kept(session) == ["mine"]


def test_nothing_is_replaced_if_no_copy_can_be_kept(session, write, workspace):
    file = write(4, "theirs")
    workspace.state.write_text("a file, where the folder should be")
    with pytest.raises(InputError, match="no copy could be kept"):
        save(session, "mine", base="old")
    assert file.read_text() == "theirs"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_file_keeps_its_encoding_and_line_endings(session, write, encoding, newline):
    text = "# coding: latin-1\n" * (encoding == "latin-1") + "x = 'é'\n"
    (file := write(4)).write_bytes(text.replace("\n", newline).encode(encoding))
    assert editing.read(session, "kata", "4").text == text
    save(session, text + "y\n")
    assert file.read_bytes() == f"{text}y\n".replace("\n", newline).encode(encoding)


def test_a_deleted_file_is_written_again(session, write):
    base = editing.read(session, "kata", "4").version
    (file := write(4)).unlink()
    save(session, "mine", base)
    assert file.read_text() == "mine"


def test_what_cannot_be_opened_or_saved_names_its_cause(session, write, tmp_path):
    with pytest.raises(InputError, match="limit"):
        save(session, "#" * 1_000_001)
    (file := write(4)).chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save(session, "mine")
    file.chmod(0o644)
    file.write_bytes(b"x = '\xe9'")
    with pytest.raises(InputError, match="UTF-8"):
        editing.read(session, "kata", "4")
    file.unlink()
    file.symlink_to(tmp_path / "outside.py")
    with pytest.raises(InputError, match="not inside the workspace"):
        save(session, "mine", base="missing")


def test_a_mocks_conflict_is_kept_beside_its_file(session):
    record = mocks.start(session).record
    saved = editing.save(session, "mock", record.terms.name, "mine", base="old")
    assert saved.kept == f"mocks/{record.terms.name}/kept-1.py"
    assert record.file.with_name("kept-1.py").read_text() == saved.other


def test_saves_from_any_editor_are_snapshots_with_a_version(session):
    record = mocks.start(session).record
    for code in ["one", "one", "two"]:
        record.file.write_text(code)
        mocks.find_open(session)
    _, one, two = playback.files(record.folder)
    assert [playback.read(one).code, playback.read(two).code] == ["one", "two"]
    two.write_text(json.dumps(json.loads(two.read_text()) | {"version": playback.VERSION + 1}))
    one.write_text("{")
    assert playback.read(one) is playback.read(two) is None
