"""Stored results as flat rows: a DataFrame, CSV or YAML."""

import csv
import io
import logging
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from blocktune.configs.paths import home
from blocktune.configs.records import FORMAT_VERSION, Record
from blocktune.configs.redact import without_paths
from blocktune.configs.table_file import audit_table, sound_entries, table_paths
from blocktune.kernels.errors import StoreError, require_choice
from blocktune.kernels.gemm.config import AXES, Config
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.results.exchange.cells import GPU_COLUMNS
from blocktune.results.store.trials import closed_folders, subject_of
from blocktune.spaces.values import escaped

log = logging.getLogger("blocktune")
RESULT_COLUMNS = ("status", "source", "us", "triton", "kernel", "detail")
COLUMNS = (*PROBLEM_FIELDS, "gpu", *AXES, *RESULT_COLUMNS)
# What another machine needs beside them, to store the rows as they are stored here.
SHARING_COLUMNS = (*GPU_COLUMNS, "trial", "best_us", "format")
EXPORT_FORMATS = ("csv", "yaml")

_problem_values, _config_values, _card_values = (attrgetter(*names) for names in (PROBLEM_FIELDS, AXES, GPU_COLUMNS))
# Spells some neighbouring cells of a row, given their columns and their values.
Speller = Callable[[Sequence[str], Sequence[Any]], str]


class _Row(NamedTuple):
    record: Record
    trial: int | None  # its place among its shape's trials
    best_us: float | None  # its time in the table


def flat_row(record: Record) -> dict[str, Any]:
    stored = record.as_dict()
    config = record.config.entry() if isinstance(record.config, VllmConfig) else stored["config"]
    return stored["problem"] | {"gpu": record.gpu.name} | config | {column: stored[column] for column in RESULT_COLUMNS}


def flat_values(records: Iterable[Record]) -> list[tuple[Any, ...]]:
    """Under `COLUMNS`."""
    return [(*_problem_values(r.problem), r.gpu.name, *_config_values(r.config), *_result_values(r)) for r in records]


def best_records(config_type: type[Config] = Config, unread: list[Path] | None = None) -> list[Record]:
    """Reads the tables' sound entries, and adds to `unread` the tables and folders that hold others."""
    unread = [] if unread is None else unread
    unread += closed_folders(home(config_type) / "configs")
    records = []
    for path in table_paths("*", config_type):
        try:
            entries = audit_table(path, config_type)[1]
            records += sound_entries(path, entries)
            if not all(isinstance(entry, Record) for entry in entries):
                unread.append(path)
        except StoreError as error:
            log.warning("%s", error)
            unread.append(path)
    return records


def export_text(trials: Iterable[Record], format: str, winners: Iterable[Record] = ()) -> str:
    """Writes the trials, oldest first, and the tables' entries as rows, each of which says which it is."""
    require_choice("format", format, EXPORT_FORMATS)
    rows = _rows(list(trials), winners)
    if format == "csv":
        header = ",".join((*COLUMNS, *SHARING_COLUMNS))
        return "".join([f"{header}\n", *(f"{','.join(parts)},{FORMAT_VERSION}\n" for parts in _spelled(rows, _csv))])
    items = ("-" + "".join(parts)[1:] for parts in _spelled(rows, _yaml))
    return "".join([f"format: {FORMAT_VERSION}\nresults:{'' if rows else ' []'}\n", *items])


def _rows(trials: list[Record], winners: Iterable[Record]) -> list[_Row]:
    """A winner shares the row of its last trial. One that has none comes first, since later rows stand."""
    unplaced = {subject_of(winner): winner for winner in winners}
    configs = {winner.config for winner in unplaced.values()}
    best_us = {}
    for place, trial in reversed(list(enumerate(trials))):
        if trial.outcome.ok and trial.config in configs and (winner := unplaced.pop(subject_of(trial), None)):
            best_us[place] = winner.outcome.us
    rows = [_Row(winner, None, winner.outcome.us) for winner in unplaced.values()]
    counts: Counter[object] = Counter()
    for place, trial in enumerate(trials):
        shape = trial.gpu.name, trial.problem.dtype, trial.problem.shape
        counts[shape] += 1
        rows.append(_Row(trial, counts[shape], best_us.get(place)))
    return rows


def _spelled(rows: Iterable[_Row], spell: Speller) -> Iterator[tuple[str, ...]]:
    """Most rows repeat another's problem, card and config, so each of those is spelled once."""
    problem = lru_cache(None)(lambda problem: spell(PROBLEM_FIELDS, _problem_values(problem)))
    config = lru_cache(None)(lambda config: spell(AXES, _config_values(config)))
    card = lru_cache(None)(lambda gpu: (spell(["gpu"], [gpu.name]), spell(GPU_COLUMNS, _card_values(gpu))))
    for record, *standing in rows:
        name, figures = card(record.gpu)
        result = spell(RESULT_COLUMNS, _result_values(record))
        yield problem(record.problem), name, config(record.config), result, figures, spell(_Row._fields[1:], standing)


def _result_values(record: Record) -> tuple[Any, ...]:
    outcome = record.outcome
    return outcome.status.value, record.source, outcome.us, *record.versions, without_paths(outcome.detail)


def _csv(columns: Sequence[str], values: Sequence[Any]) -> str:
    return ",".join(["" if v is None else str(v) if isinstance(v, int | float) else _csv_text(str(v)) for v in values])


@lru_cache(maxsize=4096)
def _csv_text(text: str) -> str:
    line = io.StringIO()
    # Beside another cell, since an empty one alone would be quoted.
    csv.writer(line, lineterminator="\n").writerow([escaped(text), ""])
    return line.getvalue().removesuffix(",\n")


def _yaml(columns: Sequence[str], values: Sequence[Any]) -> str:
    return "".join(map(_yaml_line, columns, values))


def _yaml_line(column: str, value: Any) -> str:
    # Times hardly repeat, and YAML spells them as Python does unless they have an exponent.
    if type(value) is float and 1e-4 <= value < 1e16:
        return f"  {column}: {value}\n"
    return _dumped_line(column, value)


@lru_cache(maxsize=4096, typed=True)
def _dumped_line(column: str, value: Any) -> str:
    return textwrap.indent(yaml.dump({column: value}, Dumper=yaml.CSafeDumper), "  ")
