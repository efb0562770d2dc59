"""`blocktune export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.cli.display import note
from blocktune.configs.home import home
from blocktune.kernels.errors import StoreError


def export(
    format: Annotated[str, Option(help="csv or yaml.")] = "csv",
    all_trials: Annotated[bool, Option("--all-trials", help="Every trial, failures too, not just the best.")] = False,
    output: Annotated[Path | None, Option("--output", "-o", help="Default: standard output.")] = None,
) -> None:
    """Write out the best config of each problem and GPU.

    Example: blocktune export --format csv -o best.csv
    """
    from blocktune.results.export import best_records, export_text
    from blocktune.results.store import every_trial

    records = every_trial() if all_trials else best_records()
    text = export_text(records, format)
    if not records:
        note(f"There are no results in {home()} yet; blocktune search makes them.")
    if output is None:
        print(text, end="")
        return
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(text, encoding="utf-8")
    except OSError as error:
        raise StoreError(f"Cannot write {output}: {error.strerror}.") from error
