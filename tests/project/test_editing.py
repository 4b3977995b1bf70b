"""Saving for the pad: no text is lost, whoever else is changing the file."""

import encodings
import json
import pkgutil

import pytest

from bpekata.app import answers, editing, versions
from bpekata.app.interview import mock as mocks
from bpekata.errors import InputError
from bpekata.store import playback
from bpekata.store.documents import DocumentStore
from bpekata.store.versions import NO_STAMP, Stamp


@pytest.fixture
def session(workspace, new_session):
    return new_session()


def kept(session):
    return [each.file.read_text() for each in answers.kept_attempts(session, "4")]


def every_version(session):
    """Return the texts that the page of versions shows, oldest first."""
    found = versions.newest_first(session, "kata", "4")
    return [versions.show(session, "kata", "4", each.number).code for each in reversed(found)]


def save(session, text, base=None, mode="edit", stamp=NO_STAMP):
    base = base or editing.read(session, "kata", "4").version
    return editing.save(session, "kata", "4", text, base, mode, stamp)


def test_ordinary_saves_keep_no_copies(session, write):
    file = write(4, "one")
    assert save(session, "three", save(session, "two").version).kept is None
    assert (file.read_text(), kept(session)) == ("three", [])
    assert every_version(session) == ["one", "two", "three"]


def test_another_editors_work_is_kept_when_it_is_typed_over(session, write):
    editing.read(session, "kata", "4")
    for text in ["theirs", "theirs again"]:
        write(4, text)
        editing.read(session, "kata", "4")
    save(session, "mine")
    assert kept(session) == ["theirs again"]
    assert every_version(session)[1:] == ["theirs", "theirs again", "mine"]


def test_a_save_that_comes_while_a_copy_is_written_is_kept_too(session, write, monkeypatch):
    keep = DocumentStore.keep

    def keep_slowly(store, data):
        write(4, "theirs again")
        return keep(store, data)

    write(4, "theirs")
    monkeypatch.setattr(DocumentStore, "keep", keep_slowly)
    save(session, "mine", base="old")
    assert kept(session) == ["theirs", "theirs again"]


def test_a_tab_has_no_conflict_with_its_own_saves_in_any_order(session, write):
    file, base = write(4, "zero"), editing.read(session, "kata", "4").version
    for text, edits, mode in [("a", 1, "edit"), ("abc", 3, "recover"), ("ab", 2, "edit")]:
        assert save(session, text, base, mode, Stamp("1f", edits)).kept is None
    assert (file.read_text(), kept(session)) == ("abc", [])
    write(4, "theirs")
    assert save(session, "abc", base, "recover", Stamp("1f", 3)).kept is None
    assert save(session, "abcd", base, "edit", Stamp("1f", 4)).other == "theirs"


def test_a_version_comes_back_byte_for_byte(session, write):
    (file := write(4)).write_bytes(b"x = '\xe9'\r\n")
    save(session, "mine", base="old")
    versions.bring_back(session, "kata", "4", 1)
    assert file.read_bytes() == b"x = '\xe9'\r\n"
    assert "mine" in every_version(session)
    with pytest.raises(InputError, match="no version 9"):
        versions.bring_back(session, "kata", "4", 9)


def test_the_last_save_of_an_earlier_release_is_still_kept(session, write, workspace):
    (workspace.state / "last-saved").mkdir(parents=True)
    (workspace.state / "last-saved" / "kata-k04_train.py").write_text("mine")
    write(4, "theirs")
    assert editing.read(session, "kata", "4").kept == "attempt 1"
    assert every_version(session) == ["mine", "theirs"]


def test_saving_goes_on_with_a_warning_if_no_version_can_be_kept(session, write, workspace, capsys):
    file = write(4, "one")
    workspace.state.write_text("a file, where the folder should be")
    save(session, "two")
    assert file.read_text() == "two"
    assert "versions are not kept" in " ".join(capsys.readouterr().err.split())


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


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "marked"])
def test_under_any_coding_line_a_text_is_read_back_or_refused_by_name(session, write, mark):
    refused = set()
    for codec in ["ut", *(module.name for module in pkgutil.iter_modules(encodings.__path__))]:
        write(4, f"{mark}before")
        text = f"# coding: {codec}\nx = 'é\\u0041+'\n"
        try:
            save(session, text)
        except InputError as error:
            assert f"`# coding: {codec}`" in str(error)
            newest = versions.newest_first(session, "kata", "4")[0]
            assert versions.show(session, "kata", "4", newest.number).code == text
            refused.add(codec)
            text = "before"
        assert editing.read(session, "kata", "4").text == text
    assert {"ut", "rot_13", "hex_codec", "utf_16", "cp037", "ascii", "undefined"} <= refused
    assert "utf_8" not in refused


@pytest.mark.parametrize("codec", ["rot13", "ut", "hex", "undefined", "punycode", "ascii"])
def test_a_file_with_a_bad_coding_line_opens_and_can_be_mended(session, write, codec):
    file = write(4, text := f"# coding: {codec}\nx = 'é'\n")
    assert editing.read(session, "kata", "4").text == text
    save(session, "x = 'é'\n")
    assert file.read_text("utf-8") == "x = 'é'\n"


def test_a_deleted_file_is_written_again(session, write):
    base = editing.read(session, "kata", "4").version
    (file := write(4)).unlink()
    save(session, "mine", base)
    assert file.read_text() == "mine"


def test_what_cannot_be_opened_or_saved_names_its_cause(session, write, tmp_path):
    with pytest.raises(InputError, match="limit"):
        save(session, "#" * 1_000_001)
    with pytest.raises(InputError, match="line 2 has a NUL"):
        save(session, "a\n\0")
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
