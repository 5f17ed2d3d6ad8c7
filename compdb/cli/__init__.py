"""The `compdb` command: a thin layer over `compdb.Corpus`."""

import atexit
import gc
import io
import logging
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from compdb.cli.framework import Call, CorpusName, Db, Json, Quiet, group
from compdb.cli.interrupts import calm_ctrl_c
from compdb.cli.output import Notes, warn
from compdb.errors import CompdbError, UsageError
from compdb.notices import log

# `--help` lists the commands in the order of the job, those of any other module between these.
_FIRST = "updating scoring translating deciding editing history reviewing importing exporting"
_LAST = ["querying", "db"]
_OBJECTS_BETWEEN_COLLECTIONS = 300_000  # more than the imports make


def build_app(command: str | None = None) -> typer.Typer:
    """With the name of a command, only its module's commands, which starts a tenth sooner."""
    app = group(
        "Find the compounds that your dictionary is missing. Start with: compdb extract PATH"
    )
    app.callback()(_shared_options)
    others = [module.name for module in iter_modules(__path__) if module.name not in _LAST]
    found = []
    for name in dict.fromkeys([*_FIRST.split(), *others, *_LAST]):
        if commands := getattr(import_module(f"{__name__}.{name}"), "app", None):
            found.append((commands, "db" if name == "db" else None))
            if name != "db" and any(each.name == command for each in commands.registered_commands):
                found = found[-1:]
                break
    for commands, group_name in found:
        app.add_typer(commands, name=group_name)
    return app


def _command_in(arguments: list[str]) -> str | None:
    """The command's name, unless something else than the shared options comes before it."""
    rest = iter(arguments)
    for argument in rest:
        if argument in ("--db", "--corpus"):
            next(rest, None)
        elif argument not in ("--json", "--quiet", "-q"):
            return argument
    return None


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"compdb {version('compdb')}")
        raise typer.Exit


def _shared_options(
    context: typer.Context,
    db: Db = None,
    corpus: CorpusName = None,
    json: Json = False,
    quiet: Quiet = False,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    context.obj = Call(db, corpus, json, quiet)


def main(arguments: list[str] | None = None) -> None:
    """Exits with 0 for success, 2 for wrong usage and 1 for any other failure."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Threads of the BLAS would only spin on the cores that PostgreSQL and the workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The jobs make millions of objects and few cycles, and nothing needs collecting at exit.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    log.handlers, log.propagate = [Notes()], False
    log.setLevel(logging.INFO)
    Call.current = None
    if arguments is None:  # the process is ours
        calm_ctrl_c()
    app = build_app(_command_in(sys.argv[1:] if arguments is None else arguments))
    try:
        # On Windows, Click would expand $, % and * in every argument, SQL and terms included.
        app(arguments, prog_name="compdb", windows_expand_args=False)
    except CompdbError as error:
        warn(f"Error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        warn(f"Error: {error}. Check the path, its permissions and the free disk space.")
        sys.exit(1)
    except SystemExit as leaving:
        if leaving.code != 130:  # Typer's answer to Ctrl-C
            raise
        warn("Interrupted. What was committed is kept; run the command again to finish.")
        sys.exit(1)
