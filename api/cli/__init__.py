"""The command line. Commands import what they need when they run, so that each starts quickly."""

import gc
import logging
import sys
from typing import Annotated

import typer

import blocktune
from blocktune.cli import bench, export, importing, lookup, replay, report, search, shapes, space, verify

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (search.search, lookup.lookup, export.export, space.space, shapes.shapes, replay.replay, bench.bench):
    app.command()(command)
app.command()(report.report)
app.command("import")(importing.import_)
app.command()(verify.verify)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"blocktune {blocktune.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Finds the fastest kernel for a block-scaled matrix multiply, proves it right, and serves it."""


def main() -> None:
    gc.set_threshold(100_000)  # A space or a large store is up to millions of objects, and next to no garbage.
    logging.basicConfig(format="Warning: %(message)s")
    try:
        app(prog_name="blocktune")
    except blocktune.BlocktuneError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, blocktune.InputError) else 1)
