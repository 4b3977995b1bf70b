"""The manual is true: its commands run, its examples print what it shows, and its links lead on."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from answers import with_mistakes
from bpekata import MATERIAL
from bpekata.terminal.main import COMMANDS
from bpekata.web.command import pad

PAGES = [*MATERIAL.glob("*.md"), *sorted(MATERIAL.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def shows(shown, output):
    """Say whether the output is what is shown, spacing aside. A line of … stands for any lines."""
    parts = [" ".join(part.split()) for part in re.split(r"(?m)^…$", shown)]
    return re.fullmatch(".*".join(map(re.escape, parts)), " ".join(output.split()))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
@pytest.mark.exhaustive
def test_every_session_runs_and_prints_what_is_shown(page, workspace, write):
    write(4, with_mistakes("tie-joined"))
    shutil.copy(MATERIAL / "LICENSE", workspace.root)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "COLUMNS": "100", "PYTHONIOENCODING": "utf-8"}
    env.pop("BPEKATA_VIA_MAKE", None)
    for command, shown in re.findall(
        r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", "".join(blocks(page, "console"))
    ):
        if command == "make test":  # The Makefile belongs to the checkout, and this is all it runs.
            command = "BPEKATA_VIA_MAKE=1 bpekata check"
        run = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8")
        assert shows(shown, run.stdout + run.stderr), f"{command}\n{run.stdout}{run.stderr}"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_every_python_example_works(page, workspace):
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


def anchors(page):
    """Return the anchor that GitHub gives each heading: "GPT-2's split" has gpt-2s-split."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@each_page
def test_every_link_leads_to_a_file_and_to_its_heading(page):
    for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_make_target_and_command_exists(page):
    text = page.read_text("utf-8")
    targets = re.findall(r"(?m)^(\w+):", (MATERIAL / "Makefile").read_text())
    assert set(re.findall(r"(?m)(?:^|`)make (\w+)", text)) <= set(targets)
    commands = {name for names in COMMANDS.values() for name in names} | {pad.name}
    assert set(re.findall(r"(?:`|/|\$ )bpekata (\w+)", text)) <= commands


def test_help_lists_every_command_with_the_few_that_matter_first(cli):
    listed = re.findall(r"(?m)^  (\w+)  ", cli("--help").out)
    assert listed[:4] == ["check", "watch", "hint", "mock"]
    assert set(listed) >= {name for names in COMMANDS.values() for name in names}
