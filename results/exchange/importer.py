"""Imports whatever a path holds: an export, a store or a part of one, or the engines' config files."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.records import Record
from blocktune.configs.table_file import audit_table, sound_entries
from blocktune.kernels.errors import InputError, StoreError
from blocktune.kernels.formats import DTYPES
from blocktune.results.engines.config_file import EngineFile, Entries
from blocktune.results.engines.importer import engine_files_among, folder_paths, read_files, store_files
from blocktune.results.exchange.merge import ImportBatch, Merged, merge
from blocktune.results.exchange.reader import csv_export_rows, read_export, yaml_export_rows
from blocktune.results.store.benchmarks import BenchmarkRecord, every_benchmark, merge_benchmarks, parsed_benchmarks
from blocktune.results.store.trials import parsed_trials
from blocktune.spaces.text_file import read_text

MAX_IMPORT_MIB, MAX_TABLE_MIB = 256, 32
_TRIALS_NAME = re.compile(r"(\w+-\d+(x\d+){2,3}|[0-9a-f]{24})\.jsonl")
_TABLE_NAME = re.compile(rf"({'|'.join(DTYPES)}|best)\.yaml")
_YAML_START = re.compile(r"""(\s*#.*\n)*\s*(---|%YAML|\{|["']?(format|results|gpu|dtype|entries)["']?\s*:)""")
_TABLE_KEY = re.compile(r"""(^|\r)(\{.*[{, ])?["']?entries["']?\s*:""", re.MULTILINE)


class Imported(NamedTuple):
    engine_files: dict[EngineFile, Entries]
    merged: Merged | None  # None if there were no trials or winners
    benchmarks: int | None = None  # the number of new benchmark records, or None if there were none to import


def import_paths(sources: Iterable[Path]) -> Imported:
    """Imports the files and folders. All of them are read and checked before anything is stored."""
    named: list[tuple[EngineFile, Path]] = []
    batches = []
    benchmarks: list[BenchmarkRecord] = []
    for source in map(Path.expanduser, sources):
        if os.path.isdir(source):  # noqa: PTH112
            paths = folder_paths(source)
            ours, timed = list(filter(_is_of_a_store, paths)), list(filter(_holds_benchmarks, paths))
            benchmarks += (record for path in timed for record in _benchmarks(path))
            named += engine_files_among(source, paths, required=not ours and not timed)
            parts = list(map(_read, ours))
            if parts:
                batches.append(ImportBatch([t for p in parts for t in p.trials], [w for p in parts for w in p.winners]))
        elif _holds_benchmarks(source):
            benchmarks += _benchmarks(source)
        elif os.path.exists(source) and source.suffix.lower() != ".json" and not EngineFile.named(source.name):  # noqa: PTH110
            batches.append(_read(source))
        else:
            named += engine_files_among(source)
    engine_files = read_files(named, required=not batches and not benchmarks)
    if benchmarks:
        every_benchmark()  # Ours must be readable too, before anything is stored.
    merged = merge(batches) if batches else None
    store_files(engine_files)
    return Imported(engine_files, merged, merge_benchmarks(benchmarks) if benchmarks else None)


def read_winners(source: Path) -> list[Record]:
    """Reads the winners of an export, of a table, or of every table in a folder."""
    paths = [source]
    if os.path.isdir(source):  # noqa: PTH112
        paths = [path for path in folder_paths(source) if path.suffix == ".yaml" and _is_of_a_store(path)]
    if not (winners := [winner for path in paths for winner in _read(path).winners]):
        raise InputError(f"{source} has no winners, expected an export of blocktune's, a table or a folder of tables.")
    return winners


def _holds_benchmarks(path: Path) -> bool:
    return path.suffix == ".jsonl" and path.absolute().parent.name == "contests" and not path.name.startswith(".")


def _benchmarks(path: Path) -> list[BenchmarkRecord]:
    try:
        return parsed_benchmarks(read_text(path, "file", MAX_TABLE_MIB).encode(), path)
    except StoreError as error:
        raise InputError(str(error)) from error


def _is_of_a_store(path: Path) -> bool:
    """Tells whether the file is a table or trials. Outside configs/<gpu>, the name alone does not prove a table."""
    if not _TABLE_NAME.fullmatch(path.name):
        return bool(_TRIALS_NAME.fullmatch(path.name))
    return path.parent.parent.name == "configs" or bool(_TABLE_KEY.search(read_text(path, "table", MAX_TABLE_MIB)))


def _read(path: Path) -> ImportBatch:
    """Reads trials, a table or an export. The content decides which, since the name may be wrong."""
    text = read_text(path, "file", MAX_IMPORT_MIB)
    try:
        if path.suffix.lower() == ".jsonl" or re.match(r'\s*\{"format": \w+, "(op|problem)"', text):
            return ImportBatch(_trials(path, text), [])
        is_yaml = _YAML_START.match(text)
        if is_yaml and _TABLE_KEY.search(text):
            return ImportBatch([], _winners(path, text))
    except StoreError as error:
        raise InputError(str(error)) from error
    return read_export(path, yaml_export_rows(text) if is_yaml else csv_export_rows(text))


def _trials(path: Path, text: str) -> list[Record]:
    trials = parsed_trials(text.encode(), path, None)
    # A search that was cut short may leave a file with no whole line.
    if not trials and (not _TRIALS_NAME.fullmatch(path.name) or text.strip().count("\n")):
        raise InputError(f"The file {path} has no trial that can be read, expected one on each line.")
    return trials


def _winners(path: Path, text: str) -> list[Record]:
    if len(text) > MAX_TABLE_MIB * 2**20:
        raise InputError(f"The table {path} is larger than {MAX_TABLE_MIB} MiB, expected at most that.")
    return sound_entries(path, audit_table(path)[1])
