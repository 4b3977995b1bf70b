from importlib.util import find_spec

import pytest

from answers import FUNCTIONS, edited
from bpekata.app.bench.results import Results, Row
from bpekata.app.bench.running import compare
from bpekata.app.bench.trainers import trainers
from bpekata.checks.prose import prose, random_words
from bpekata.checks.texts import doubled_words
from bpekata.oracle.training import rounds


@pytest.fixture
def text_file(workspace):
    file = workspace.root / "text.txt"
    file.write_text(prose()[:1200], "utf-8")
    return file


def test_every_passing_trainer_takes_part_and_agrees(write, cli, text_file):
    write(7)
    write(8, "def train(text, threshold): return []")
    run = cli("bench", "--file", text_file, "--json", "--seconds", 150)
    assert run.code == 0
    assert list(run.json["exponents"]) == ["naive", "incremental", "vectorised", "yours-k07"]
    assert len({(row["chars"], row["merges"]) for row in run.json["rows"]}) == 3
    assert all(row["seconds"] > 0 < row["peak_bytes"] for row in run.json["rows"])

    naive, incremental = run.json["rows"][:2]
    learned = list(rounds([(list(prose()[:300]), 1)], 2))
    counted = 299 + sum(len(each.after[0][0]) - 1 for each in learned)
    assert incremental["pair_updates"] < naive["pair_updates"] == counted


def test_a_trainer_with_other_merges_fails_the_bench(write, cli, workspace):
    write(4, edited(FUNCTIONS, "return merges", "return merges[text.startswith('一丁一丁') :]"))
    (workspace.root / "text.txt").write_text("一丁一丁" + random_words(200), "utf-8")
    run = cli("bench", "--file", "text.txt")
    assert run.code == 1
    assert "Not the same merges as the others: yours-k04" in run.out


def test_a_repeated_passage_stops_the_bench_with_its_cause(monkeypatch, workspace, new_session):
    monkeypatch.setattr("bpekata.app.bench.running.MOST_SPELLED", 50_000)
    passage = "".join(map(chr, range(0x4E00, 0x4E00 + 2000)))
    results = compare(new_session(), passage * 2, trainers(new_session())[2:], 100)
    assert "repeats" in results.stopped
    assert [row.chars for row in results.rows] == [1000, 2000]


def test_a_trainer_is_dropped_when_the_time_is_up(workspace, new_session):
    results = compare(new_session(), doubled_words(8000), trainers(new_session())[2:], 0)
    assert results.dropped == {"vectorised": "too slow for 4,000 characters"}


def test_the_exponent_and_the_projection_follow_from_the_rows():
    results = Results([Row("naive", n, 0, (n / 3000) ** 2, 0, 0) for n in (1000, 2000, 4000)])
    assert results.exponents() == {"naive": pytest.approx(2)}
    assert results.projections() == {"naive": pytest.approx(1e8)}


@pytest.mark.skipif(not find_spec("matplotlib"), reason="the plot extra is not installed")
@pytest.mark.parametrize(("name", "mark"), [("chart.png", b"\x89PNG"), ("chart.svg", b"<svg")])
def test_the_chart_is_drawn(cli, text_file, name, mark):
    assert "projected" in cli("bench", "--file", text_file, "--plot", name).out
    assert mark in text_file.with_name(name).read_bytes()[:400]


def test_bad_input_is_refused_before_anything_is_timed(cli, text_file):
    assert cli("bench", "--plot", "chart.txt").refused(".png")
    assert cli("bench", "--file", "nowhere.txt").refused("nowhere.txt")
    text_file.write_bytes(b"")
    assert cli("bench", "--file", text_file).refused("too few")
    text_file.write_bytes("café ".encode("latin-1") * 99)
    assert cli("bench", "--file", text_file).refused("byte offset 3")
