"""The `bpekata` command.

It exits with 0 for success, 1 if graded work fails, and 2 for a bad request or a grader's failure.
"""

import io
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import click

from bpekata import api_key
from bpekata.errors import GraderError, InputError
from bpekata.text import printable

# The commands in each module. A module is imported only when one of its commands runs.
COMMANDS = {
    "practice": ["check", "list", "show", "hint", "debug", "explain"],
    "today": ["today"],
    "locate": ["locate"],
    "run": ["run"],
    "watch": ["watch"],
    "answers": ["reset", "restore", "init"],
    "review": ["review", "stats"],
    "mock": ["mock"],
    "quiz": ["quiz"],
    "explore": ["trace", "tree"],
    "bench": ["bench"],
    "tokenizer": ["train", "encode", "decode", "export"],
}

# The sections of --help.
SECTIONS = {
    "Start here": ["check", "watch", "hint", "mock", "today", "pad"],
    "When you are stuck": ["show", "run", "locate", "debug", "explain"],
    "Practise again": ["list", "review", "quiz", "stats", "reset", "restore", "init"],
    "See how BPE works": ["bench", "trace", "tree"],
    "Use the tokenizer": ["train", "encode", "decode", "export"],
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, *(name for names in COMMANDS.values() for name in names)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in COMMANDS.items():
            if cmd_name in names:
                members = vars(import_module(f"bpekata.terminal.commands.{module}")).values()
                commands = (member for member in members if isinstance(member, click.Command))
                return next(command for command in commands if command.name == cmd_name)
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, name) for name in names))
            with formatter.section(heading):
                formatter.write_dl([(f"{c.name:7}", c.get_short_help_str(68)) for c in commands])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # The reader closed the pipe, as `head` does. That is not an error.
            return 0


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bpekata")
def bpekata() -> None:
    """Practise the byte-pair encoding interview question."""


def run() -> int:
    """Set this process up, run its command line, and return the exit code."""
    _prepare_streams()
    # Exiting by an exception stops the child processes, and removes temporary files.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    code = execute(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError as error:  # Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            return _fail(f"cannot write the output: {error.strerror}")
    return code


def execute(args: list[str], session: object = None) -> int:
    """Run one command, and turn whatever goes wrong into one line and an exit code."""
    api_key.hide()
    try:
        # Passing the arguments also stops click from expanding * and ~ in them on Windows.
        return bpekata.main(args, "bpekata", standalone_mode=False, obj=session) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        return _fail(error.format_message())
    except GraderError as error:
        return _fail(f"the grader itself failed; your code was not graded: {error}")
    except InputError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (click.Abort, KeyboardInterrupt):
        return _fail("stopped", code=130)


def _prepare_streams() -> None:
    """Replace a closed stream by the null device, and use UTF-8 for files and pipes."""
    for name, mode in [("stdin", "r"), ("stdout", "w"), ("stderr", "w")]:
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _fail(cause: str, code: int = 2) -> int:
    click.echo(f"bpekata: {printable(' '.join(cause.splitlines()))}", err=True)
    return code
