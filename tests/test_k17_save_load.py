import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpekata.checks import strategies
from bpekata.checks.encodings import default_encoding
from bpekata.checks.naming import matching_mistake
from bpekata.checks.texts import AWKWARD
from bpekata.runner.calls import Call, Step, Variable


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """A file in the current folder, so that a report shows a short path."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("k17"))
        yield Path("model.json")


def fields(model):
    return model.pattern, model.merges, model.special_tokens


def document(pattern, merges, specials):
    pairs = [list(pair) for pair in merges]
    return {"version": 1, "pattern": pattern, "merges": pairs, "special_tokens": specials}


def saved_document(path):
    """Return the JSON in a file, or else whatever is there instead."""
    data = path.read_bytes() if path.exists() else "no file"
    with suppress(ValueError):
        return json.loads(data)
    return data


def assert_survives(kata, path, *model):
    path.unlink(missing_ok=True)
    kata.save(kata.Model(*model), path)
    assert saved_document(path) == document(*model), "That is what the file holds."
    assert fields(kata.load(path)) == model


def test_the_pattern_and_the_specials_are_kept(kata, path):
    pattern, specials = r"\w+", {"<s>": 256}
    kata.save(kata.Model(pattern, [], specials), path)
    yours = fields(kata.load(path))
    forgetful = {
        "model-loses-pattern": ("", [], specials),
        "model-loses-specials": (pattern, [], {}),
    }
    assert yours == (pattern, [], specials), matching_mistake(yours, forgetful)


def test_an_empty_model_survives(kata, path):
    assert_survives(kata, path, "", [], {})


def test_merges_come_back_as_tuples_in_order(kata, path):
    assert_survives(kata, path, "", [(97, 97), (97, 98), (256, 257), (32, 97)], {})


def test_newlines_spaces_and_half_characters_survive_as_tokens(kata, path):
    assert_survives(kata, path, "", [(10, 10), (32, 32), (195, 0), (256, 257)], {})


def test_every_character_survives_in_a_pattern_or_a_special(kata, path):
    for char in AWKWARD:
        assert_survives(kata, path, f" [\\{char}] ", [], {f"{char}a{char}": 999, "b": 256})


def test_a_file_from_another_program_loads(kata, path):
    model = "é+", [(97, 98)], {"<日>": 257}
    text = json.dumps(document(*model), ensure_ascii=False, indent=2, sort_keys=True)
    path.write_bytes(text.encode())
    assert fields(kata.load(path)) == model


def test_the_file_is_utf8_whatever_the_systems_default(kata, path):
    model = "é", [], {}
    with default_encoding("cp1252"):
        assert_survives(kata, path, *model)
        path.write_bytes(json.dumps(document(*model), ensure_ascii=False).encode())
        assert fields(kata.load(path)) == model, "On Windows the default is not UTF-8."


@pytest.mark.parametrize("version", [2, 0, "one", 10, 1.5, -1])
def test_another_version_is_refused(kata, path, version):
    path.write_text(json.dumps({**document("", [], {}), "version": version}))
    with pytest.raises(ValueError):
        kata.load(path)


@pytest.mark.parametrize("data", [b'{"version": 1, "pattern": "', b"", b"\x80\xff", b"model"])
def test_a_file_that_is_not_json_is_refused(kata, path, data):
    path.write_bytes(data)
    with pytest.raises(ValueError):
        kata.load(path)


@pytest.mark.parametrize("data", [b"[]", b"null", b"1", b'"version"', b'["version", 1]'])
def test_json_that_is_not_an_object_is_refused(kata, path, data):
    path.write_bytes(data)
    with pytest.raises(ValueError):
        kata.load(path)


def test_saving_replaces_a_longer_file(kata, path):
    path.write_text(json.dumps(document("a" * 999, [], {})))
    kata.save(kata.Model("", [], {}), path)
    assert saved_document(path) == document("", [], {}), "That is what the file holds."


def test_each_load_gives_a_model_of_its_own(kata, path):
    path.write_text(json.dumps(document("", [(97, 98)], {})))
    merges = Step("merges", None, Variable("model"))
    steps = [Step("write_bytes", (path.read_bytes(),), path), Step("load", (path,), target="model")]
    steps += [Step("clear", (), merges), Step("load", (path,))]
    assert kata.run(Call(steps)).merges == [(97, 98)]


def test_a_model_may_be_large(kata, path):
    assert_survives(kata, path, "", [(255 + i, 97) for i in range(70_000)], {"<s>": 2**31})


@given(strategies.merges_and_texts(), st.lists(strategies.texts(5).filter(bool), max_size=3))
def test_any_model_survives(kata, path, drawn, specials):
    alphabet, merges, _ = drawn
    ids = {char: i for i, char in enumerate(alphabet)}
    ids |= {left + right: 256 + i for i, (left, right) in enumerate(merges)}
    pairs = [(ids[left], ids[right]) for left, right in merges]
    assert_survives(kata, path, r"\s+", pairs, {token: 300 + i for i, token in enumerate(specials)})
