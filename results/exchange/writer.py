"""Writes stored results as flat rows, for a DataFrame, CSV or YAML."""

import csv
import io
import json
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import yaml

from blocktune.configs.records import FORMAT_VERSION, Record, op_field
from blocktune.configs.redact import without_paths
from blocktune.kernels.operation import operation_named
from blocktune.spaces.values import escaped

EXPORT_FORMATS = ("csv", "yaml")
RESULT_COLUMNS = ("status", "source", "us", "triton", "kernel", "detail")
GPU_COLUMNS = ("arch", "sms", "memory_gib", "l2_mib")
# What another machine needs beside the results, to store the rows as they are stored here.
SHARING_COLUMNS = (*GPU_COLUMNS, "trial", "best_us", "format")
# Only the default operation has a column for each field and axis. The others' are JSON, which keeps their types.
OPERATION_COLUMNS = ("op", "problem", "config")


def default_columns() -> list[str]:
    op = operation_named()
    return [*op.example_problem, "gpu", *op.example_config, *RESULT_COLUMNS]


def flat_row(record: Record) -> dict[str, Any]:
    """Returns a column for each field and axis. One whose name is taken gets the prefix `problem.` or `config.`."""
    problem, config, results = record.problem.as_dict(), record.config.as_dict(), _results(record)
    if not (taken := {"gpu", *results}).isdisjoint(problem):
        problem = {f"problem.{name}" if name in taken else name: value for name, value in problem.items()}
    if not (taken := {*taken, *problem}).isdisjoint(config):
        config = {f"config.{name}" if name in taken else name: value for name, value in config.items()}
    return problem | {"gpu": record.gpu.name} | config | results


def export_text(trials: Sequence[Record], format: str, winners: Sequence[Record] = ()) -> str:
    """Writes the trials, oldest first, and the tables' entries as rows, each of which says which it is."""
    rows = _rows(trials, winners)
    if format == "yaml":
        # Row by row, since the nodes of a whole store would take gigabytes.
        items = "".join(yaml.dump([row], Dumper=yaml.CSafeDumper, sort_keys=False) for row in rows)
        return f"format: {FORMAT_VERSION}\nresults:{'' if items else ' []'}\n{items}"
    has_others = any(op_field(record.problem.op) for record in (*trials, *winners))
    table, escape = io.StringIO(), cache(escaped)
    columns = [*default_columns(), *OPERATION_COLUMNS * has_others, *SHARING_COLUMNS]
    writer = csv.DictWriter(table, columns, lineterminator="\n")
    writer.writeheader()
    for row in rows:
        cells = {name: escape(value) if type(value) is str else value for name, value in row.items()}
        writer.writerow(cells | {"format": FORMAT_VERSION})
    return table.getvalue()


def _rows(trials: Sequence[Record], winners: Iterable[Record]) -> Iterator[dict[str, Any]]:
    """Yields the rows. A timed winner shares that of its last trial; any other comes first, with no trial number."""
    unplaced = {winner.subject: winner for winner in winners}
    best_us = {}
    for place, trial in reversed(list(enumerate(trials))):
        if trial.outcome.ok and trial.outcome.us and (winner := unplaced.pop(trial.subject, None)):
            best_us[place] = winner.outcome.us
    yield from (_row(winner, None, winner.outcome.us) for winner in unplaced.values())
    counts: Counter[Hashable] = Counter()
    for place, trial in enumerate(trials):
        file = trial.problem.op.name, trial.gpu.name, trial.problem.file_stem
        counts[file] += 1
        yield _row(trial, counts[file], best_us.get(place))


def _row(record: Record, trial: int | None, best_us: float | None) -> dict[str, Any]:
    if named := op_field(record.problem.op):
        parts = {"problem": json.dumps(record.problem.as_dict()), "config": json.dumps(record.config.as_dict())}
        row = {"gpu": record.gpu.name, **_results(record), **named, **parts}
    else:
        row = flat_row(record)
    return row | {name: getattr(record.gpu, name) for name in GPU_COLUMNS} | {"trial": trial, "best_us": best_us}


def _results(record: Record) -> dict[str, Any]:
    outcome = record.outcome
    values = outcome.status.value, record.source, outcome.us, *record.versions, without_paths(outcome.detail)
    return dict(zip(RESULT_COLUMNS, values, strict=True))
