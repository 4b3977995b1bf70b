"""`make mutate`: change each reference in every small way that mutmut knows, and grade the result.

A mutant that passes must behave as the reference does. Either it changes only wording (an error's
text, which the tests never read, or a type alias), or equivalent_mutants.toml says why. Any other
survivor fails the run.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

import click

from bpekata.course.catalogue import Kata, find, katas, read_toml
from bpekata.grading.grader import grade
from bpekata.grading.sources import Reader
from bpekata.runner.runner import OutOfTime, Runner

RUNNER = Runner()
SECONDS = 90  # for one mutant
OUTCOMES = ["caught", "wording", "equivalent", "survived"]


def mutants(kata: Kata, source: str) -> Iterator[str]:
    """Yield the mutants, except those of a function that the stub gives, which is not graded."""
    from mutmut.file_mutation import create_mutations

    module, mutations = create_mutations(source)
    for each in mutations:
        function = each.contained_by_top_level_function
        if not (function and function.name.value in kata.given):
            yield module.deep_replace(each.original_node, each.mutated_node).code


def passes(kata: Kata, source: str) -> bool:
    """One that has not failed in time counts as passing, and so has to be explained."""
    snapshot, _ = Reader({kata.solution: source.encode()}).snapshot(kata, kata.solution)
    with suppress(OutOfTime), RUNNER.time_limit(SECONDS):
        return grade(RUNNER, kata, snapshot).failure is None
    return True


def without_wording(source: str) -> str:
    """Return the syntax tree, less the text of errors, the type aliases and `__all__`."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = []
    tree.body = [
        node
        for node in tree.body
        if not re.match(r"(_?[A-Z][a-z]\w*|__all__) = ", ast.unparse(node))
    ]
    return ast.dump(tree)


def changed_line(source: str, mutant: str) -> str:
    pairs = zip(source.splitlines(), mutant.splitlines(), strict=False)
    return next((new for old, new in pairs if old != new), "").split("  # ")[0].strip()


def judge(kata: Kata, source: str, equivalent: dict[str, str], mutant: str) -> str:
    if without_wording(mutant) == without_wording(source):
        return "wording"
    if not passes(kata, mutant):
        return "caught"
    if (line := changed_line(source, mutant)) in equivalent:
        return "equivalent"
    click.echo(f"  {kata.id} survivor: {line}")
    return "survived"


@click.command()
@click.argument("names", nargs=-1)
@click.option("--every", default=1, help="Grade only every so many mutants, for a quick look.")
def main(names: tuple[str, ...], every: int) -> None:
    """Grade the mutants of the named katas, or of all."""
    reasons = read_toml(Path(__file__).with_name("equivalent_mutants.toml"))
    click.echo(f"{'kata':24}" + "".join(f"{heading:>12}" for heading in OUTCOMES))
    failed = False
    for kata in map(find, names) if names else katas():
        source = kata.solution.read_text(encoding="utf-8")
        if not passes(kata, source):
            raise click.ClickException(
                f"{kata.filename} itself fails, so its mutants prove nothing"
            )
        judged = partial(judge, kata, source, reasons.get(kata.id, {}))
        tally = Counter(map(judged, islice(mutants(kata, source), 0, None, every)))
        click.echo(f"{kata.stem:24}" + "".join(f"{tally[each]:12}" for each in OUTCOMES))
        failed |= tally["survived"] > 0
    RUNNER.close()
    raise SystemExit(failed)


if __name__ == "__main__":
    main()
