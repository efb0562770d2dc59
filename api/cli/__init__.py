"""The `blocktune` command line. Commands import slow modules only when they run, so that each starts quickly."""

import gc
import logging
import os
import sys
from typing import Annotated

import typer

import blocktune
from blocktune.cli import bench, export, import_, lookup, queries, search, verify, warmup
from blocktune.kernels.errors import bounded

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (search.search, lookup.lookup, export.export, queries.space, queries.shapes, queries.replay):
    app.command()(command)
app.command()(bench.bench)
app.command()(export.report)
app.command("import")(import_.import_)
app.command()(verify.verify)
app.command()(warmup.warmup)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"blocktune {blocktune.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Finds the fastest kernel for a block-scaled matrix multiply, checks it, and serves it."""


class _WarningFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"Warning: {bounded(super().format(record))}"


def main() -> None:
    gc.set_threshold(100_000)  # Spaces and stores hold millions of objects, and make almost no garbage.
    handler = logging.StreamHandler()
    handler.setFormatter(_WarningFormatter())
    logging.basicConfig(handlers=[handler])
    try:
        try:
            app(prog_name="blocktune")
        finally:
            print(end="", flush=True)  # A full disk shows here, and not while Python exits.
    except (blocktune.BlocktuneError, OSError) as error:
        if not isinstance(error, BrokenPipeError):
            print(f"Error: {bounded(str(error))}", file=sys.stderr)
        if isinstance(error, OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python would try again to write what is left.
        sys.exit(2 if isinstance(error, blocktune.InputError) else 1)
