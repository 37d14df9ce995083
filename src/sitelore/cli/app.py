"""Finds the commands, runs one, and turns failures into one line and an exit code."""

import pkgutil
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, NoReturn

import typer

from sitelore import __version__
from sitelore.cli import commands
from sitelore.model.errors import SiteloreError

COMMANDS = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]
_EXTRAS = {
    module: extra
    for extra, modules in {
        "search": "filelock tantivy",
        "web": "fastapi pydantic starlette uvicorn xstatic",
        "streets": "osmium",
        "parquet": "pyarrow",
        "cluster": "dask distributed s3fs",
    }.items()
    for module in modules.split()
}


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def sitelore(
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
        ] = False,
    ) -> None:
        """Work out where a web site belongs, what it is about, and whether its metadata is true."""

    for name in names:
        app.command(name)(import_module(f"{commands.__name__}.{name.replace('-', '_')}").command)
    return app


def main() -> None:
    _prepare_streams()
    # Only the command that is asked for is imported: start-up is most of a small scan's time.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        build_app([] if sys.argv[1:] == ["--version"] else asked or COMMANDS)(prog_name="sitelore")
    except SiteloreError as error:
        _fail(error)
    except OSError as error:
        sys.stdout.flush()  # if that is what failed, `flushing_results` says so
        _fail(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error)
    except ModuleNotFoundError as error:
        if not (extra := _EXTRAS.get((error.name or "").partition(".")[0])):
            raise
        # These two hold a smaller extra, whose module may be the first to be missed.
        if asked == ["serve"]:
            extra = "web"
        elif any(argument.startswith("--cluster") for argument in sys.argv):
            extra = "cluster"
        sys.exit(
            f"sitelore: this needs the '{extra}' extra. In sitelore's folder, run: pip install \".[{extra}]\""
        )


def _fail(cause: object) -> NoReturn:
    from sitelore.cli.output import harmless

    sys.exit(harmless(f"sitelore: {cause}"))


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"sitelore {__version__}")
        raise typer.Exit


def _prepare_streams() -> None:
    """Results are UTF-8 whatever the locale: most of them are Cyrillic."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
