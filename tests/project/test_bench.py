from importlib.util import find_spec
from itertools import count

import pytest

from answers import FUNCTIONS, edited
from bpekata.app.bench import measuring
from bpekata.app.bench.growth import CannotTell, fit_times
from bpekata.app.bench.measuring import Measurement, digest
from bpekata.app.bench.results import Results, Row
from bpekata.app.bench.schedule import compare
from bpekata.app.bench.trainers import Trainer
from bpekata.checks.prose import prose, random_words
from bpekata.oracle.training import rounds
from bpekata.solutions.k10_huge_text import learn

SIZES = [1000, 2000, 4000, 8000]
SECONDS = {
    "naive": lambda n: (n / 4000) ** 2,
    "incremental": lambda n: n / 100_000,
    "vectorised": lambda n: n / 80_000,
}


@pytest.fixture
def text_file(workspace):
    file = workspace.root / "text.txt"
    file.write_text(prose()[:1200], "utf-8")
    return file


class Machine:
    """Stands for a session whose trainers take exactly `SECONDS`, plus a start-up."""

    def __init__(self, start_up=0.0):
        self.now, self.start_up, self.runner = 0.0, start_up, self
        self.delays = {}  # how many times longer one measurement takes
        self.clock, self.on_progress = lambda: self.now, lambda _: None

    def run(self, task, name, text, time_limit):
        seconds = SECONDS[name](len(text)) if len(set(text)) > 1 else 0.1
        seconds *= self.delays.pop((name, len(text)), 1)
        self.now += self.start_up + seconds
        return [Measurement(seconds, seconds, 1, 1000, False, digest(learn(text, 2)))], None

    def compare(self, text, seconds, *listener):
        competitors = [Trainer(name, None, name) for name in SECONDS]
        return compare(self, text, competitors, seconds, *listener)


@pytest.fixture
def short_run(monkeypatch):
    monkeypatch.setattr("bpekata.app.bench.schedule._RUN_CHARS", 100)


pytestmark = pytest.mark.usefixtures("short_run")


@pytest.fixture
def machine(monkeypatch):
    """Makes the command measure on a `Machine`."""
    machine = Machine()

    def bench(session, file, seconds):
        return machine.compare(random_words(8000), seconds)

    monkeypatch.setattr("bpekata.app.bench.running.bench", bench)
    return machine


@pytest.mark.exhaustive
def test_the_references_agree_and_a_short_text_gives_no_exponent(cli, text_file):
    text_file.write_text(prose()[:400], "utf-8")
    run = cli("bench", "--file", text_file, "--json", "--seconds", 150)
    assert run.code == 0
    assert run.json["exponents"] == run.json["projection"]["seconds"] == dict.fromkeys(SECONDS)
    assert "Use a longer text" in run.json["could_not_tell"][0]
    assert len({(row["chars"], row["merges"]) for row in run.json["rows"]}) == 3
    assert all(row["seconds"] > 0 < row["peak_bytes"] for row in run.json["rows"])

    naive, incremental = run.json["rows"][:2]
    learned = list(rounds([(list(prose()[:100]), 1)], 2))
    counted = 99 + sum(len(each.after[0][0]) - 1 for each in learned)
    assert incremental["pair_updates"] < naive["pair_updates"] == counted


@pytest.mark.exhaustive
def test_passing_trainers_take_part_and_one_with_other_merges_fails_the_bench(
    write, cli, workspace
):
    write(4, edited(FUNCTIONS, "return merges", "return merges[text.startswith('一丁一丁') :]"))
    write(7)
    write(8, "def train(text, threshold): return []")
    (workspace.root / "text.txt").write_text("一丁一丁" + random_words(200), "utf-8")
    run = cli("bench", "--file", "text.txt", "--json")
    assert run.code == 1
    assert run.json["disagree"] == ["yours-k04"]
    assert {row["trainer"] for row in run.json["rows"]} == {*SECONDS, "yours-k07"}
    assert all(row["lines_run"] for row in run.json["rows"] if row["trainer"] == "yours-k07")
    assert run.json["left_out"] == ["Your kata 8 is left out, because it fails its tests."]


def test_a_repeated_passage_stops_the_bench_with_its_cause(monkeypatch):
    monkeypatch.setattr("bpekata.app.bench.schedule.MAX_TOKEN_CHARS", 50_000)
    results = Machine().compare("".join(map(chr, range(0x4E00, 0x4E00 + 2000))) * 2, 100)
    assert "repeats" in results.stopped
    assert {row.chars for row in results.rows} == {1000, 2000}


def test_the_time_is_kept_to_and_each_measurement_is_reported():
    machine, reported = Machine(start_up=0.1), []
    results = machine.compare(
        random_words(16000), 10, lambda so_far: reported.append(len(so_far.rows))
    )
    assert machine.now <= 10
    assert reported == list(range(1, 15))
    assert results.dropped == {"naive": "no time was left for 16,000 characters"}
    assert results.exponents() == pytest.approx({"naive": 2, "incremental": 1, "vectorised": 1})
    assert results.work_exponents()["incremental"] < 1.2 < 1.6 < results.work_exponents()["naive"]


def test_by_default_it_goes_on_only_while_a_fit_is_weak():
    idle, slow, noisy = Machine(), Machine(start_up=2), Machine()
    noisy.delays = {("incremental", 8000): 6, ("naive", 2000): 5}
    for machine in (idle, slow, noisy):
        exponents = machine.compare(random_words(16000), None).exponents()
        assert exponents == pytest.approx({"naive": 2, "incremental": 1, "vectorised": 1})
    assert idle.now < noisy.now < 28 < slow.now < 120


def test_lines_that_hide_their_work_in_a_library_get_no_exponent():
    rows = [Row("python", n, 0, n**2 / 1e7, 0, 0, lines_run=n**2) for n in SIZES]
    rows += [Row("library", n, 0, n**2 / 1e7, 0, 0, lines_run=n) for n in SIZES]
    exponents = Results(["python", "library"], rows).line_exponents()
    assert exponents == {"python": pytest.approx(2), "library": None}


def test_a_busy_machine_says_that_it_could_not_tell_and_how_to_run_longer(cli, machine):
    machine.start_up = 2
    out = cli("bench", "--seconds", 10).out
    assert "Could not tell how naive grows: a fit needs 4 sizes, and it has 2." in out
    assert "bench --seconds 30" in out
    assert not any(claim in out for claim in ("n^", "too slow", "years"))


@pytest.mark.parametrize(
    ("sizes", "seconds", "paces", "reason"),
    [
        ([1000, 1500, 2000, 3000], [1, 2, 3, 4], [1] * 4, "span"),
        (SIZES, [0.001, 0.002, 0.004, 0.008], [1] * 4, "short"),
        (SIZES, [1, 4, 4, 16], [1] * 4, "one curve"),
        (SIZES, [1, 2.4, 5.8, 14], [1, 1.2, 1.45, 1.75], "one curve"),
    ],
)
def test_times_that_cannot_carry_an_exponent_get_none(sizes, seconds, paces, reason):
    fit = fit_times(sizes, seconds, paces)
    assert isinstance(fit, CannotTell)
    assert reason in fit.reason


def test_a_quick_call_is_repeated_until_a_coarse_clock_can_time_it(monkeypatch):
    calls = count()  # Each call takes 1 ms, and the clock advances in steps of 16 ms.
    monkeypatch.setattr(measuring, "timed", lambda *_: (0.016 * (next(calls) % 16 == 15), None))
    assert measuring.seconds_per_call(list, 0.079) == pytest.approx(0.001)


def test_the_projection_follows_from_the_rows():
    results = Results(["naive"], [Row("naive", n, 0, (n / 3000) ** 2, 0, 0) for n in SIZES])
    projection = results.projections()["naive"]
    assert projection.least < projection.seconds == pytest.approx(1e8)
    assert str(projection) == "2.1 years to 4.8 years"


@pytest.mark.skipif(not find_spec("matplotlib"), reason="the plot extra is not installed")
@pytest.mark.parametrize(("name", "mark"), [("chart.png", b"\x89PNG"), ("chart.svg", b"<svg")])
@pytest.mark.exhaustive
def test_the_chart_is_drawn_and_the_screen_says_what_it_assumes(
    cli, machine, workspace, name, mark
):
    assert "It assumes" in cli("bench", "--plot", name).out
    assert mark in (workspace.root / name).read_bytes()[:400]


def test_bad_input_is_refused_before_anything_is_timed(cli, text_file):
    assert cli("bench", "--plot", "chart.txt").refused(".png")
    assert cli("bench", "--file", "nowhere.txt").refused("nowhere.txt")
    text_file.write_bytes(b"")
    assert cli("bench", "--file", text_file).refused("too few")
    text_file.write_bytes("café ".encode("latin-1") * 99)
    assert cli("bench", "--file", text_file).refused("byte offset 3")
