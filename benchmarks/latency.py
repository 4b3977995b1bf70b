"""`make latency`: how long a verdict takes, beside a bare pytest run of one trivial property.

The contenders take turns, and the median of each is reported.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from bpekata.course.catalogue import find, katas
from bpekata.course.stubs import write_missing

TURNS = 9
SPEED_TURNS = 5  # These verdicts take seconds each.
BPEKATA = [sys.executable, "-m", "bpekata"]
BARE = [sys.executable, "-m", "pytest", "-q", "test_bare.py"]
CALL = "t = Tokenizer(); t.train('aaabaaab', 2); t.merges"
TRIVIAL = """
from hypothesis import given, strategies as st

@given(st.integers())
def test_trivial(number):
    assert number == number
"""
RIGHT = find(7).solution.read_text(encoding="utf-8")
WRONG = RIGHT.replace("(-counts[pair], pair)", '(-counts[pair], "".join(pair))')


def command(folder: Path, expected: int, *words: str | Path) -> None:
    environment = {
        **os.environ,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "HYPOTHESIS_NO_PLUGINS": "1",
    }
    finished = subprocess.run(words, cwd=folder, env=environment, capture_output=True)
    if finished.returncode != expected:
        raise SystemExit(f"{words} exited with {finished.returncode}")


def bare_pytest_seconds() -> float:
    with tempfile.TemporaryDirectory() as name:
        Path(name, "test_bare.py").write_text(TRIVIAL, encoding="utf-8")
        bare = partial(command, Path(name), 0, *BARE)
        return statistics.median(seconds_for(bare) for _ in range(TURNS))


@contextmanager
def watching(folder: Path) -> Iterator[Callable[[], None]]:
    """Give a function that saves a wrong kata 7, and returns once the verdict is on the screen."""
    saves = count()
    with subprocess.Popen(
        [*BPEKATA, "watch"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:

        def wait_for(words: bytes) -> None:
            next(line for line in process.stdout or [] if words in line)

        def save() -> None:
            (folder / "kata" / find(7).filename).write_text(f"{WRONG}# {next(saves)}\n", "utf-8")
            wait_for(b"joined string")

        wait_for(b"q quit")
        yield save
        process.communicate(b"q")


@contextmanager
def serving(folder: Path) -> Iterator[tuple[Callable[[], None], Callable[[], None]]]:
    """Give functions that make the requests of Ctrl+S and of Run in the pad, on a wrong kata 7."""
    saves, version = count(), ""
    options = ["--port", "0", "--no-open", "--json"]
    with subprocess.Popen(
        [*BPEKATA, "pad", *options], cwd=folder, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout
        link = json.loads(process.stdout.readline())["url"]
        origin, browser = (
            link.partition("/?")[0],
            build_opener(HTTPCookieProcessor, ProxyHandler({})),
        )

        def post(path: str, **fields: object) -> str:
            request = Request(root + path, json.dumps(fields).encode(), {"Origin": origin})
            with browser.open(request) as response:
                return str(response.read().decode())

        def save() -> None:
            nonlocal version
            saved = post("/file/kata/7", text=f"{WRONG}# {next(saves)}\n", base=version)
            version = json.loads(saved)["version"]
            if "joined string" not in post("/kata/7/check", deliberate=True):
                raise SystemExit("the pad did not name the mistake")

        def run() -> None:
            if "Reference" not in post("/kata/7/run", call=CALL):
                raise SystemExit("the pad did not run the call")

        try:
            with browser.open(link) as board:
                root = board.url.rstrip("/")
            version = json.load(browser.open(f"{root}/file/kata/7"))["version"]
            yield save, run
        finally:
            process.terminate()


def seconds_for(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(label: str, times: Sequence[float], bare_times: Sequence[float]) -> None:
    median = statistics.median(times)
    print(f"{label:28}{median:6.2f} s{median / statistics.median(bare_times):7.2f}×")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, watched, served = (Path(name, each) for each in ("solved", "watched", "served"))
        for workspace in (folder, watched, served):
            write_missing(workspace / "kata")
        for kata in map(find, range(1, 8)):
            (folder / "kata" / kata.filename).write_bytes(kata.solution.read_bytes())
        for file, text in {"test_bare.py": TRIVIAL, "right.py": RIGHT, "wrong.py": WRONG}.items():
            (folder / file).write_text(text, encoding="utf-8")
        here = partial(partial, command, folder)
        with watching(watched) as save, serving(served) as (save_in_pad, run_in_pad):
            contenders: dict[str, Callable[[], None]] = {
                "bare pytest": here(0, *BARE),
                "a wrong kata 7": here(1, *BPEKATA, "check", "7", "--file", "wrong.py"),
                "a right kata 7": here(0, *BPEKATA, "check", "7", "--file", "right.py"),
                "nothing changed": here(0, "make", "-C", Path(__file__).parents[1], "test"),
                "nothing changed, 7 passed": here(0, *BPEKATA, "check"),
                "running a call": here(0, *BPEKATA, "run", "7", CALL),
                "pad, a wrong kata 7": save_in_pad,
                "pad, running a call": run_in_pad,
                "watch, a wrong kata 7": save,
            }
            seconds: dict[str, list[float]] = {label: [] for label in contenders}
            for _ in range(1 + TURNS):  # The first fills the caches.
                for label, contender in contenders.items():
                    seconds[label].append(seconds_for(contender))
                time.sleep(1)  # Watch mode gets ready for the next save, and would disturb pytest.
        for label, times in seconds.items():
            report(label, times[1:], seconds["bare pytest"][1:])
        for kata in (kata for kata in katas() if kata.graded_on_speed):
            check = here(0, *BPEKATA, "check", str(kata.number), "--file", kata.solution)
            bare = contenders["bare pytest"]
            turns = [(seconds_for(check), seconds_for(bare)) for _ in range(SPEED_TURNS)]
            report(f"kata {kata.number}, its reference", *zip(*turns, strict=True))


if __name__ == "__main__":
    main()
