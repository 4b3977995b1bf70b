"""No command's output takes the place of its input, or of a file of another kind."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bpekata import MATERIAL
from bpekata.terminal.screens.chart import CHART

TEXT = "low lower lowest slow slower " * 9
WRITERS = {
    "model.json": ["train", "in.txt", "--vocab-size", 260, "-o"],
    "tokenizer.json": ["export", "-m", "source.json", "-o"],
    "tree.svg": ["tree", "low", "--file", "in.txt", "--svg"],
}
OTHER_FILES = [
    b"my notes",
    b'{"version": 1, "name": "a package"}',
    b'{"model": {"name": "a config"}}',
    b'{"version": 2, "pattern": "", "merges": [], "special_tokens": {}}',
    b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="1" /></svg>',
    b"\x89PNG\r\n\x1a\n\xff a photo",
]


@pytest.fixture(autouse=True)
def inputs(workspace, cli):
    Path("in.txt").write_text(TEXT)
    assert cli(*WRITERS["model.json"], "source.json").code == 0


def in_shell(command):
    line = f'"{sys.executable}" -m bpekata {command}'
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_only_an_empty_file_or_one_of_its_own(cli, name):
    Path(name).touch()
    assert [cli(*WRITERS[name], name).code for _ in range(2)] == [0, 0]
    for other in WRITERS.keys() - {name}:
        assert cli(*WRITERS[other], name).refused("would be lost")
    for content in OTHER_FILES:
        Path(name).write_bytes(content)
        assert cli(*WRITERS[name], name).refused(f"{name} is not a")
        assert Path(name).read_bytes() == content


def test_a_chart_replaces_only_a_chart(cli):
    pytest.importorskip("matplotlib")
    assert CHART.matches(MATERIAL / "docs" / "bench.png")
    for content in OTHER_FILES:
        Path("photo.png").write_bytes(content)
        assert cli("bench", "--plot", "photo.png").refused("photo.png is not a chart")


@pytest.mark.parametrize("name", ["in.txt", "source.json"])
def test_an_input_that_comes_by_stdin_is_not_replaced(name):
    before = Path(name).read_bytes()
    done = in_shell(f"train - -o {name} --vocab-size 260 < {name}")
    assert done.returncode == 2 and "is an input too" in done.stderr
    assert Path(name).read_bytes() == before


@pytest.mark.parametrize("source", ["in.txt", "< in.txt"])
def test_ids_are_not_printed_into_their_text(source):
    done = in_shell(f"encode -m source.json {source} >> in.txt")
    assert done.returncode == 2 and "both an input and stdout" in done.stderr
    assert Path("in.txt").read_text() == TEXT


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_not_replaced_through_a_link(cli, link):
    link(Path("link"), "source.json")
    assert cli("train", "source.json", "--threshold", 2, "-o", "link").refused("is an input too")


def test_no_file_of_a_models_folder_is_replaced(cli):
    Path("folder").mkdir()
    cli("export", "-m", "source.json", "-o", "folder/tokenizer.json")
    Path("folder/vocab.json").write_text(json.dumps({"a": 0}))
    for name in ("tokenizer.json", "vocab.json"):
        assert cli("export", "-m", "folder", "-o", f"folder/{name}").refused("would be lost")
