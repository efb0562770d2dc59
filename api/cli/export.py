"""`blocktune export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune.cli.display import note
from blocktune.cli.output import write_output
from blocktune.configs.home import home
from blocktune.configs.records import PREDICTED
from blocktune.kernels.errors import InputError, require_choice
from blocktune.spaces.knobs import Knobs


def export(
    format: Annotated[str, Option(help="csv, yaml, optuna, vllm or sglang.")] = "csv",
    all_trials: Annotated[bool, Option("--all-trials", help="Every trial, failures too, not just the best.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file, or for vllm and sglang a folder. Default: standard output.")
    ] = None,
) -> None:
    """Write out the best config of each problem and GPU.

    Example: blocktune export --format csv -o best.csv
    """
    from blocktune.configs.tables import table_paths
    from blocktune.results.engine_files import BLOCK_SHAPES
    from blocktune.results.export import EXPORT_FORMATS, best_records, export_text
    from blocktune.results.store import every_trial

    require_choice("format", format, [*EXPORT_FORMATS, "optuna", *BLOCK_SHAPES])
    if format in BLOCK_SHAPES:
        _export_for_engine(format, all_trials, output)
        return
    trials = every_trial() if all_trials or format == "optuna" else []
    if format == "optuna":
        from blocktune.results.studies import journal_text

        winners, text = [], journal_text(trials)
    else:
        winners = best_records()
        text = export_text(trials, format, winners)
    if table_paths("*", Knobs):
        note("The results of --target vllm are left out; --format vllm or sglang writes those.")
    elif not trials and not winners:
        note(f"There are no results in {home()} yet; blocktune search makes them.")
    write_output(text, output)


def _export_for_engine(engine: str, all_trials: bool, folder: Path | None) -> None:
    from blocktune.results.engine_export import export_engine_files

    if all_trials:
        raise InputError(f"A file for {engine} has one config for each m, expected no --all-trials.")
    if folder is None or folder.suffix == ".json":
        raise InputError(f"{engine} finds its files by their names, expected -o and a folder to write them in.")
    files = export_engine_files(engine, folder.expanduser())
    print(*files, sep="\n")
    sources = [record.source for records in files.values() for record in records]
    if PREDICTED in sources:
        note(f"{sources.count(PREDICTED)} of these {len(sources)} configs are predicted, and have never run on a GPU.")
