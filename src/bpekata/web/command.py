"""The `pad` command. Every command imports this file, so it imports the server only when run."""

import json
from importlib.util import find_spec

import click

from bpekata.errors import InputError

DEFAULT_PORT = 8273
_EXTRA = "starlette", "uvicorn", "jinja2", "nicegui"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes the last port if it is free, or else any.",
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option("--json", "as_json", is_flag=True, help="Print the address as one line of JSON.")
def pad(port: int, no_open: bool, as_json: bool) -> None:
    """Practise, sit a mock and watch BPE learn, in a browser."""
    if not all(map(find_spec, _EXTRA)):
        raise InputError(
            "the pad needs more packages: run `make pad`, or `pip install 'bpekata[pad]'`"
        )
    from bpekata.web.server import serve

    def announce(url: str) -> None:
        words = f"The pad is at {url}\nKeep that link to yourself: it runs code. Ctrl-C stops it."
        click.echo(json.dumps({"url": url}) if as_json else words)

    serve(port, announce, open_browser=not no_open)
