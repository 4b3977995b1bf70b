"""The `run` command."""

import click

from bpekata.app.running import CodeRun, run_kata
from bpekata.terminal.commands.options import json_option, session
from bpekata.terminal.json_output import failure_json, own_tests_json
from bpekata.terminal.output import show_all, show_json
from bpekata.terminal.screens.running import screen


@click.command()
@click.argument("kata", default="")
@click.argument("call", default="")
@click.option(
    "--steps", "with_steps", is_flag=True, help="Show each line of CALL, or of the failing call."
)
@json_option
def run(kata: str, call: str, with_steps: bool, as_json: bool) -> int:
    """Run your file and its tests, or any CALL, such as 'train("aaab", 2)'."""
    return show_run(run_kata(session(), kata, call, with_steps), as_json)


def show_run(result: CodeRun, as_json: bool) -> int:
    call = result.call
    if as_json:
        steps = [step._asdict() for step in call.steps]
        show_json(
            {
                "output": result.output,
                "tests": own_tests_json(result.own.tests),
                "result": call.result,
                "expected": call.expected,
                "failure": failure_json(call.failure),
                "steps": [{k: v for k, v in step.items() if k != "tokens"} for step in steps],
                "has_more_steps": call.has_more_steps,
                "parting": call.parting and call.parting._asdict(),
            }
        )
    else:
        show_all(screen(result))
    return int(result.fails)
