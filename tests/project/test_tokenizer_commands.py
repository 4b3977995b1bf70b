"""train, encode, decode and export, on input as people have it."""

import json
import subprocess
import sys

import pytest

from bpekata.checks.prose import prose
from bpekata.course.catalogue import find

TEXT = "\ufeffcafé\r\n日本\0 \U0001f600\r\n\n  no final newline"
ASCII_LOCALE = {
    "LC_ALL": "C",
    "PYTHONUTF8": "0",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONIOENCODING": "",
}


@pytest.fixture
def model(workspace, cli):
    (workspace.root / "text.txt").write_text(prose()[:20_000], "utf-8")
    run = cli("train", "text.txt", "-o", "model.json", "--vocab-size", 400, "--special", "<s>")
    assert "143 merges, for a vocab of 400" in run.out
    assert "bytes a token" in run.out
    return workspace.root / "model.json"


@pytest.mark.exhaustive
def test_bytes_round_trip_under_any_locale(cli, model):
    ids = cli("encode", "-m", model, stdin=TEXT.encode(), **ASCII_LOCALE).bytes
    assert cli("decode", "-m", model, stdin=ids, **ASCII_LOCALE).bytes == TEXT.encode()
    typed = cli("encode", "-m", model, "--text", "é", **ASCII_LOCALE).out
    assert typed == "195 169\n"


def test_other_encodings_are_recognised_or_asked_for(cli, model):
    ids = cli("encode", "-m", model, "--text", "café").out
    assert cli("encode", "-m", model, stdin="café".encode("utf-16")).out == ids
    assert cli("encode", "-m", model, "--encoding", "cp1252", stdin=b"caf\xe9").out == ids
    run = cli("encode", "-m", model, stdin=b"a " * 600_000 + b"\xe9.")
    assert run.refused("byte offset 1200000") and run.refused("--encoding")
    assert cli("encode", "-m", model, "--encoding", "hex", stdin=b"a").refused("no text encoding")


def test_ids_may_be_pasted_in_any_usual_form(cli, model):
    assert cli("decode", "-m", model, stdin=b"[97, 98,\r\n399]\n").out == "ab<s>"
    assert cli("decode", "-m", model, stdin=b"97 400").refused("unknown id 400")
    assert cli("decode", "-m", model, stdin=b"97 x").refused("'x' is not an id")
    assert cli("decode", "-m", model).bytes == cli("encode", "-m", model).bytes.strip() == b""


def test_a_special_token_must_be_allowed(cli, model):
    assert cli("encode", "-m", model, "--text", "a<s>").refused("--allow-special")
    assert cli("encode", "-m", model, "--text", "a<s>", "--allow-special").out == "97 399\n"
    ids = cli("encode", "-m", model, "--text", "a<s>", "--special-as-text").bytes
    assert b"399" not in ids and cli("decode", "-m", model, stdin=ids).out == "a<s>"


def test_a_read_only_file_is_not_replaced(cli, model):
    before = model.read_bytes()
    model.chmod(0o444)
    assert cli("train", "text.txt", "-o", model, "--threshold", 99).refused("is read-only")
    assert model.read_bytes() == before


@pytest.mark.parametrize(
    "arguments", [["export", "-m", "model.json"], ["train", "text.txt", "--threshold", "9"]]
)
def test_a_failed_write_names_the_output(model, arguments):
    resource = pytest.importorskip("resource")
    run = subprocess.run(
        [sys.executable, "-B", "-m", "bpekata", *arguments, "-o", "out.json"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
    )
    assert (run.returncode, run.stderr) == (2, b"bpekata: out.json: File too large\n")


def test_shown_tokens_stay_text(cli, model):
    assert cli("encode", "-m", model, "--show", "--text", " the\x1b").out.split() == [
        "␣the",
        r"\x1b",
    ]


def test_a_bad_request_names_its_cause_and_loses_nothing(cli, model):
    before, options = model.read_bytes(), ["-o", model, "--threshold", 2]
    model.with_name("empty.txt").touch()
    assert cli("train", "empty.txt", *options).refused("empty")
    assert cli("train", "kata", *options).refused("directory")
    assert cli("train", "nowhere.txt", *options).refused("nowhere.txt")
    assert cli("train", model, *options).refused("would be lost")
    assert cli("train", "text.txt", "-o", model).refused("--vocab-size or --threshold")
    assert cli("train", "text.txt", *options, "--vocab-size", 255).refused("at least 256")
    assert cli("export", "-m", model, "-o", model).refused("would be lost")
    assert cli("encode", "-m", "kata", "--text", "a").refused("vocab.json")
    assert cli("encode", "-m", "text.txt", "--text", "a").refused("not JSON")
    assert model.read_bytes() == before


@pytest.mark.parametrize("split", ["none", "gpt4"])
def test_no_merge_crosses_a_file_or_a_special(workspace, cli, split):
    for name, text in {"1.txt": "a<s>a", "2.txt": "bc"}.items():
        (workspace.root / name).write_text(text)
    options = ["--threshold", 1, "--split", split, "--special", "<s>"]
    assert cli("train", "1.txt", "2.txt", "-o", "m.json", *options).code == 0
    document = json.loads((workspace.root / "m.json").read_text())
    assert (document["merges"], document["special_tokens"]) == ([[98, 99]], {"<s>": 257})


def test_a_closed_pipe_ends_quietly(model):
    model.with_name("long.txt").write_text(prose(), "utf-8")
    command = [sys.executable, "-m", "bpekata", "encode", "-m", model, "long.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.exhaustive
def test_mine_runs_passed_katas_and_says_which(cli, model, write):
    source = find(14).solution.read_text("utf-8")
    write(
        14, source.replace("    chunks = list(", "    print('mine', end=' ')\n    chunks = list(")
    )
    write(17, "def load(path): pass")
    run = cli("encode", "-m", model, "--text", "the end", "--mine")
    assert run.out == cli("encode", "-m", model, "--text", "the end").out
    assert "mine Your own code ran for kata 14." in run.err
    assert "kata 17" in run.err.splitlines()[1]


NOISE = """
import atexit, ctypes, os, subprocess, sys
print("noise 1")
print("noise 2", file=sys.__stdout__)
os.write(1, b"noise 3")
subprocess.run("echo noise 4", shell=True)
atexit.register(print, "noise 5")
ctypes.CDLL(None).puts(b"noise 6")
"""


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="needs the C library and /dev/stdout")
@pytest.mark.parametrize(
    "command",
    [
        "encode -m model.json --text the",
        "encode -m model.json --text the --show",
        "decode -m model.json",
        "train text.txt --vocab-size 260 -o new.json",
        "export -m model.json -o /dev/stdout",
    ],
)
def test_nothing_that_your_code_prints_lands_among_the_results(cli, model, write, command):
    write(17, find(17).solution.read_text("utf-8") + NOISE)
    run = cli(*command.split(), "--mine", stdin=b"97 98", process=True)
    assert (run.code, run.bytes) == (0, cli(*command.split(), stdin=b"97 98", process=True).bytes)
    assert all(f"noise {number}" in run.err for number in range(1, 7))
