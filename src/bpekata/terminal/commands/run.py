"""The `run` command."""

import click

from bpekata.app.running import run_kata
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.json_output import failure_json, own_tests_json
from bpekata.terminal.output import show_all, show_json
from bpekata.terminal.screens.running import screen


@click.command()
@click.argument("kata", default="")
@click.argument("call", default="")
@click.option("--steps", "with_steps", is_flag=True, help="Show each line that CALL runs.")
@json_option
def run(kata: str, call: str, with_steps: bool, as_json: bool) -> int:
    """Run your file and its tests, or any CALL, such as 'train("aaab", 2)'."""
    result = run_kata(session(), kata, call, with_steps)
    if as_json:
        show_json(
            {
                "output": result.output,
                "tests": own_tests_json(result.own.tests),
                "result": result.call.result,
                "expected": result.call.expected,
                "failure": failure_json(result.call.failure),
                "steps": [step._asdict() for step in result.call.steps],
                "has_more_steps": result.call.has_more_steps,
            }
        )
    else:
        show_all(screen(result))
    return int(result.fails)
