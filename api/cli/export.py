"""The commands that write stored results to a file: `export` and `report`."""

import gzip
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from blocktune._problems import find_operation
from blocktune.cli.display import note
from blocktune.configs.paths import home, replace_bytes, stored_operations
from blocktune.configs.records import PREDICTED
from blocktune.configs.table_file import best_records, table_paths
from blocktune.kernels.errors import InputError, StoreError, require_choice
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.vllm_experts.op import ENGINE_OPERATIONS, VLLM_EXPERTS
from blocktune.kernels.vllm_gemm.op import VLLM_GEMM
from blocktune.results.engines.config_file import BLOCK_SHAPES
from blocktune.results.engines.exporter import export_engine_files
from blocktune.results.exchange.writer import EXPORT_FORMATS, export_text
from blocktune.results.store.benchmarks import every_benchmark
from blocktune.results.store.trials import every_trial

_TRITON_FLAGS = {"vllm": "--linear-backend triton", "sglang": "--fp8-gemm-backend triton"}
_EXPERT_FOLDERS = {"vllm": "VLLM_TUNED_CONFIG_FOLDER", "sglang": "SGLANG_MOE_CONFIG_DIR"}
# Formats that we do not write are listed too, so that a misleading name such as best.xlsx is refused.
_FORMATS = "csv yaml html json tsv xls xlsx parquet pdf png db sqlite zip xz bz2 zst"
_SUFFIX_FORMATS = {f".{name}": name for name in _FORMATS.split()} | {".yml": "yaml", ".htm": "html", ".jsonl": "optuna"}
_STORE_FOLDERS = ("configs", "trials", "contests", "vllm", "ops")
_TABLE_OR_TRIALS = re.compile(rb"""^["']?entries["']?\s*:|^{"format": ?\d""", re.MULTILINE)


def export(
    format: Annotated[
        str | None, Option(help="csv, yaml, optuna, vllm or sglang. Default: the file's suffix, or csv.")
    ] = None,
    all_trials: Annotated[bool, Option("--all-trials", help="Every trial, failures too, not just the best.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A file, or for vllm and sglang a folder. Default: standard output.")
    ] = None,
    op: Annotated[
        str | None, Option(metavar="NAME", help="Only this operation. Default: all that suit the format.")
    ] = None,
) -> None:
    """Write out the best config of each problem and GPU.

    Example: blocktune export -o best.csv
    """
    if format is None:
        format = "yaml" if _format_named_by(output) == "yaml" else "csv"
    require_choice("format", format, [*EXPORT_FORMATS, "optuna", *BLOCK_SHAPES])
    if format in BLOCK_SHAPES:
        _export_for_engine(format, all_trials, output, op)
        return
    _check_output(output, format)
    unread: list[Path] = []
    others = [each for each in stored_operations() if each not in ENGINE_OPERATIONS]
    ops = [find_operation(op, needs_code=False)] if op else others
    trials = [trial for each in ops if all_trials or format == "optuna" for trial in every_trial(each, unread)]
    if format == "optuna":
        from blocktune.results.exchange.optuna_journal import journal_text

        winners, text = [], journal_text(trials)
    else:
        winners = [winner for each in ops for winner in best_records(each, unread)]
        text = export_text(trials, format, winners)
    if not op and any(map(table_paths, ENGINE_OPERATIONS)):
        note("The results of --target vllm are left out; --format vllm or sglang, or --op, writes those.")
    _write_output(text, output, not trials and not winners, unread)


def _export_for_engine(engine: str, all_trials: bool, folder: Path | None, op: str | None) -> None:
    if all_trials:
        raise InputError(f"A file for {engine} has one config for each m, expected no --all-trials.")
    if folder is None or _format_named_by(folder) or folder.suffix == ".gz":
        raise InputError(f"{engine} finds its files by their names, expected a folder for them after -o, not a file.")
    if op is not None:
        require_choice(f"op for {engine}", op, [each.name for each in ENGINE_OPERATIONS])
    unread: list[Path] = []
    winners = [best for each in ENGINE_OPERATIONS if op in (None, each.name) for best in best_records(each, unread)]
    if not winners:
        _require_all_read(unread)
        ours = "only those of other kernels, which would mean nothing there" if best_records(GEMM) else "none"
        raise InputError(
            f"{engine} needs configs of its own kernel, and {home()} has {ours}; "
            f"blocktune search --target vllm makes them."
        )
    files, left_out = export_engine_files(engine, folder.expanduser(), winners, unread)
    for path in files:
        print(path)
    written = [record for records in files.values() for record in records]
    sources, ops = [record.source for record in written], {record.problem.op for record in written}
    if PREDICTED in sources:
        note(f"{sources.count(PREDICTED)} of these {len(sources)} configs are predicted, and have never run on a GPU.")
    if left_out:
        note(f"Predicted configs left out: {left_out}. Their files in {folder} have entries that may be measured ones.")
    if VLLM_EXPERTS in ops:
        note(f"{engine} reads the experts' files if {_EXPERT_FOLDERS[engine]} is {folder.expanduser().absolute()}.")
    if VLLM_GEMM in ops:
        note(f"{engine} reads the dense layers' files only from a folder in its own package, which its log names.")
    if any(winner.problem.op is VLLM_GEMM and winner.gpu.chip.backend == "cuda" for winner in winners):
        note(
            f"For dense layers on NVIDIA GPUs {engine} prefers other kernels, which read no files and may be faster; "
            f"{_TRITON_FLAGS[engine]} makes it run this one."
        )
    if engine == "vllm" and any(w.gpu.chip.backend == "hip" and "Instinct" not in w.gpu.name for w in winners):
        note("The driver did not name the AMD GPU's model. vllm logs the name of the file that it looks for.")
    _require_all_read(unread)


def report(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one HTML page of all stored results, with plots. It opens without a network.

    Example: blocktune report -o report.html
    """
    from blocktune.results.report.views import page_html, views_of

    _check_output(output, "html")
    unread: list[Path] = []
    trials = [trial for op in stored_operations() for trial in every_trial(op, unread)]
    winners = [winner for op in stored_operations() for winner in best_records(op, unread)]
    views = views_of(trials, winners, every_benchmark(unread))
    _write_output(page_html(views), output, not views, unread)
    print(output)


def _format_named_by(output: Path | None) -> str | None:
    return _SUFFIX_FORMATS.get(Path(output.name.lower().removesuffix(".gz")).suffix) if output else None


def _check_output(output: Path | None, format: str) -> None:
    """Raises if the name suggests another format, or if the file is, or would be read as, stored results."""
    if output is None:
        return
    if _format_named_by(output) not in (None, format):
        raise InputError(f"The format is {format}, and the name {output} says another, expected a name that agrees.")
    target = Path(os.path.realpath(output.expanduser()))
    in_home = any(target.is_relative_to(os.path.realpath(home() / folder)) for folder in _STORE_FOLDERS)
    if (in_home and target.suffix in (".yaml", ".jsonl")) or _TABLE_OR_TRIALS.search(_start_of(target)):
        raise InputError(f"{output} is a place of stored tables or trials, expected another file for the output.")


def _write_output(text: str, output: Path | None, empty: bool, unread: Sequence[Path]) -> None:
    """Writes the text to the file, or to standard output if there is none.

    An existing file is kept if the write fails, if the text is `empty`, or if the results in `unread` are missing.
    """
    content = text.encode()  # UTF-8 in any locale
    missing = _unreadable(unread) if unread else f"There are no results to write in {home()}" if empty else ""
    try:
        if output is None:
            echo(content, nl=False)
        else:
            output = output.expanduser()
            content = gzip.compress(content, 6, mtime=0) if output.suffix.lower() == ".gz" else content
            if missing and output.is_file() and output.read_bytes() not in (b"", content):
                raise StoreError(f"{missing}, so {output} is left as it was.")
            if output.exists() and not (output.is_file() and os.access(output, os.W_OK)):
                output.write_bytes(content)  # A device, a pipe or a protected file must not be replaced.
            else:
                output.parent.mkdir(parents=True, exist_ok=True)
                replace_bytes(output.resolve(), content)
    except BrokenPipeError:  # A reader such as head has closed the pipe, which Typer handles quietly.
        raise
    except OSError as error:
        raise StoreError(f"Cannot write {output or 'the export'}: {error.strerror}.") from error
    _require_all_read(unread)
    if empty:
        note(f"{missing}; blocktune search makes them.")


def _require_all_read(unread: Sequence[Path]) -> None:
    if unread:
        raise StoreError(f"{_unreadable(unread)}, so the output lacks them; repair or delete what is damaged.")


def _unreadable(unread: Sequence[Path]) -> str:
    return f"Results in {unread[0]}{f' and {len(unread) - 1} more places' if unread[1:] else ''} cannot be read"


def _start_of(path: Path) -> bytes:
    # Unlike Path's methods, these do not raise for a name that is too long or a folder that is closed to us.
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):  # noqa: PTH113
        return b""
    with path.open("rb") as stream:
        return stream.read(2**16)
