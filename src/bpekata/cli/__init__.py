"""The `bpekata` command. Each module here parses arguments, calls one job and shows its result.

Exit codes: 0 fine, 1 graded work fails, 2 the request or its input is wrong.
"""

import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from bpekata.display.text import printable
from bpekata.errors import InputError

# A command's module is imported only when it runs, so that grading never waits for NumPy.
COMMANDS = {
    "practice": ["check", "list", "show", "hint", "debug", "explain"],
    "watch": ["watch"],
    "habits": ["reset", "restore", "review", "stats", "init"],
    "mock": ["mock"],
    "seeing": ["trace", "tree"],
    "bench": ["bench"],
    "tokenizer": ["train", "encode", "decode", "export"],
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in COMMANDS.items():
            if cmd_name in names:
                members = vars(import_module(f"{__name__}.{module}")).values()
                commands = (member for member in members if isinstance(member, click.Command))
                return next(command for command in commands if command.name == cmd_name)
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            code = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # Whoever was reading has had enough. Without this, Python complains as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        return code


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bpekata")
def bpekata() -> None:
    """Practise the byte-pair encoding interview question."""


def main() -> NoReturn:
    """Run the command line, and turn what goes wrong into one line and an exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Unwinding stops child processes and removes drafts; dying on the spot would not.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(bpekata.main(prog_name="bpekata", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.ClickException as error:
        _stop(error.format_message())
    except InputError as error:
        _stop(str(error))
    except OSError as error:
        _stop(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (click.Abort, KeyboardInterrupt):
        _stop("stopped", code=130)


def _stop(cause: str, code: int = 2) -> NoReturn:
    click.echo(f"bpekata: {printable(' '.join(cause.splitlines()))}", err=True)
    sys.exit(code)
