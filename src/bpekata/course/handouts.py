"""The file that a candidate starts from. It never depends on the interviewer's rules."""

from pathlib import Path
from random import Random
from string import Template

from bpekata.course.catalogue import find, read_toml
from bpekata.course.rounds import Round
from bpekata.course.stubs import given_code

_FOLDER = Path(__file__).with_name("handouts")
_BUGS = read_toml(_FOLDER / "bugs.toml")


def planted_bugs(round: Round, seed: int) -> dict[str, dict[str, str]]:
    """Return the name of each mistake in the handout, with the blank that it fills."""
    if not round.plants_bugs:
        return {name: {} for name in round.given_mistakes}
    random = Random(f"bugs {seed}")
    shuffled = sorted(_BUGS["groups"], key=lambda _: random.random())
    how_many = 3 if random.random() < 0.5 else 2
    return dict(random.choices(list(group.items()))[0] for group in shuffled[:how_many])


def handout(round: Round, seed: int) -> str:
    blanks = {**_BUGS["right"], "given": given_code(find(round.kata))}
    for bug in planted_bugs(round, seed).values():
        blanks |= bug
    return Template((_FOLDER / round.handout).read_text("utf-8")).substitute(blanks)
