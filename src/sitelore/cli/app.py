"""Finds the commands, runs one, and turns failures into one line and an exit code."""

import pkgutil
import sys
from importlib import import_module

import typer

from sitelore.cli import commands
from sitelore.model.errors import SiteloreError

COMMANDS = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def sitelore() -> None:
        """Work out where a web site belongs, what it is about, and whether its metadata is true."""

    for name in names:
        app.command(name)(import_module(f"{commands.__name__}.{name.replace('-', '_')}").command)
    return app


def main() -> None:
    # Only the command that is asked for is imported: start-up is most of a small scan's time.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app(asked or COMMANDS)(prog_name="sitelore")
    except SiteloreError as error:
        sys.exit(f"sitelore: {error}")
