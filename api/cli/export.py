"""`blocktune export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blocktune._problems import find_operation
from blocktune.cli.display import note
from blocktune.cli.output import check_output, format_named_by, require_all_read, write_output
from blocktune.configs.paths import home, stored_operations
from blocktune.configs.records import PREDICTED
from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM

_TRITON_FLAGS = {"vllm": "--linear-backend triton", "sglang": "--fp8-gemm-backend triton"}


def export(
    format: Annotated[
        str | None, Option(help="csv, yaml, optuna, vllm or sglang. Default: the file's suffix, or csv.")
    ] = None,
    all_trials: Annotated[bool, Option("--all-trials", help="Every trial, failures too, not just the best.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file, or for vllm and sglang a folder. Default: standard output.")
    ] = None,
    op: Annotated[str | None, Option(metavar="NAME", help="Only this operation. Default: all but vllm_gemm.")] = None,
) -> None:
    """Write out the best config of each problem and GPU.

    Example: blocktune export -o best.csv
    """
    from blocktune.configs.table_file import best_records, table_paths
    from blocktune.results.engines.config_file import BLOCK_SHAPES
    from blocktune.results.exchange.writer import EXPORT_FORMATS, export_text
    from blocktune.results.store.trials import every_trial

    if format is None:
        format = "yaml" if format_named_by(output) == "yaml" else "csv"
    require_choice("format", format, [*EXPORT_FORMATS, "optuna", *BLOCK_SHAPES])
    if format in BLOCK_SHAPES:
        _export_for_engine(format, all_trials, output)
        return
    check_output(output, format)
    unread: list[Path] = []
    ops = (
        [find_operation(op, needs_code=False)]
        if op
        else [stored for stored in stored_operations() if stored is not VLLM_GEMM]
    )
    trials = [trial for each in ops if all_trials or format == "optuna" for trial in every_trial(each, unread)]
    if format == "optuna":
        from blocktune.results.exchange.optuna_journal import journal_text

        winners, text = [], journal_text(trials)
    else:
        winners = [winner for each in ops for winner in best_records(each, unread)]
        text = export_text(trials, format, winners)
    if not op and table_paths(VLLM_GEMM):
        note("The results of --target vllm are left out; --format vllm or sglang writes those.")
    write_output(text, output, not trials and not winners, unread)


def _export_for_engine(engine: str, all_trials: bool, folder: Path | None) -> None:
    from blocktune.configs.table_file import best_records
    from blocktune.results.engines.exporter import export_engine_files

    if all_trials:
        raise InputError(f"A file for {engine} has one config for each m, expected no --all-trials.")
    if folder is None or format_named_by(folder) or folder.suffix == ".gz":
        raise InputError(f"{engine} finds its files by their names, expected -o and a folder to write them in.")
    unread: list[Path] = []
    winners = best_records(VLLM_GEMM, unread)
    if not winners:
        require_all_read(unread)
        ours = "only those of other kernels, which would mean nothing there" if best_records(GEMM) else "none"
        raise InputError(
            f"{engine} needs configs of its own kernel, and {home()} has {ours}; "
            f"blocktune search --target vllm makes them."
        )
    files, left_out = export_engine_files(engine, folder.expanduser(), winners)
    for path in files:
        print(path)
    sources = [record.source for records in files.values() for record in records]
    if PREDICTED in sources:
        note(f"{sources.count(PREDICTED)} of these {len(sources)} configs are predicted, and have never run on a GPU.")
    if left_out:
        note(f"Predicted configs left out: {left_out}. Their files in {folder} have entries that may be measured ones.")
    if any(winner.gpu.chip.backend == "cuda" for winner in winners):
        note(
            f"On NVIDIA GPUs {engine} prefers other kernels, which read no such files and may be faster; "
            f"{_TRITON_FLAGS[engine]} makes it run this one."
        )
    if engine == "vllm" and any(w.gpu.chip.backend == "hip" and "Instinct" not in w.gpu.name for w in winners):
        note("The driver did not name the AMD GPU's model. vllm logs the name of the file that it looks for.")
    require_all_read(unread)
