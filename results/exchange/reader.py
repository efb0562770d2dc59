"""Reads an export, CSV or YAML, back into trials and winners."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import Any

import yaml

from blocktune.configs.records import FORMAT_VERSION, Outcome, Record, Status, require_format
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import DEFAULT_GPU
from blocktune.kernels.operation import DEFAULT_OPERATION, operation_named
from blocktune.results.exchange.merge import ImportBatch
from blocktune.results.exchange.writer import GPU_COLUMNS, OPERATION_COLUMNS, SHARING_COLUMNS, default_columns
from blocktune.spaces import yaml_file
from blocktune.spaces.text_file import parse_json
from blocktune.spaces.values import UNSET, parse_like, plain, positive_number, unescaped, whole_number
from blocktune.spaces.workloads.csv_reader import csv_rows
from blocktune.spaces.workloads.shapes import Row

log = logging.getLogger("blocktune")

# The columns of the first release. This list never grows: a setting or an axis that an export lacks has its default.
_REQUIRED = (
    "m", "n", "k", "dtype", "batch", "quant", "group_n", "group_k", "out_dtype", "fnuz", "layout", "prepared", "exact",
    "gpu", "pipeline", "tile_m", "tile_n", "tile_k", "warp_m", "warp_n", "warp_tile_m", "warp_tile_n", "stages",
    "scheduler", "epilogue", "unroll", "swap", "split_k", "stream_k", "reduction_strategy", "persistent", "group_m",
    "blocks_per_sm", "dependent_launch", "pad_k", "preshuffle", "a_preshuffle_quant", "b_preshuffle_quant", "fragments",
    "early_trigger", "status", "source", "us", "triton", "kernel", "arch", "sms", "memory_gib", "l2_mib",
)  # fmt: skip
_REQUIRED_OF_OTHERS = (*OPERATION_COLUMNS, "gpu", "status", "source", "us", "triton", "kernel", *GPU_COLUMNS)
# Matches a version or a hash that a spreadsheet has turned into a number or a date. Twelve digits are still a hash.
_MANGLED = re.compile(
    r"(?![0-9]{12}\Z)[0-9][0-9,' ]*|[0-9]+[.,][0-9]+|[0-9][0-9.,]*e[-+][0-9]+|inf|#.*"
    r"|[0-9]+([-/])\w+\1[0-9].*|0[0-9]\.[0-9]+\.[0-9]+|[0-9]+\.[0-9]+\.(00|[0-9]{4})",
    re.IGNORECASE,
)
# A cell such as 7,25 shows that the table's commas are decimal ones, in 7,125 too.
_DECIMAL_COMMA = re.compile(r'[;\t"][0-9]+,(?:[0-9]{1,2}|[0-9]{4,})[;\t"]')


def read_export(path: Path, rows: Iterable[Row]) -> ImportBatch:
    numbered: dict[tuple[int, Record], None] = {}  # Exports that were joined may repeat each other.
    winners = []
    check_columns = cache(partial(_check_columns, path))
    where = origin = f"the export {path}"
    try:
        for line, cells in rows:
            where = f"{origin}, line {line}"
            check_columns(tuple(cells), bool(cells.get("op")))
            record, number = _record(cells), cells.get("trial")
            best_us = microseconds("best_us", cells.get("best_us", ""))
            if number:
                numbered[typed_cell("trial", number, 0), record] = None
            if record.outcome.ok and (best_us or not (number or record.outcome.us)):
                winners.append(replace(record, outcome=Outcome(Status.OK, best_us)))
            elif not number:
                raise InputError(
                    "there is neither a trial's number nor a winner's time, "
                    "expected the columns trial and best_us as blocktune export wrote them."
                )
            where = origin
    except InputError as error:
        raise InputError(f"In {where}, {error}") from error
    if not (numbered or winners):
        raise InputError(f"The export {path} has no results, expected at least one row.")
    # By their numbers, since the rows may have been sorted.
    trials = [trial for _, trial in sorted(numbered, key=itemgetter(0))]
    return ImportBatch(trials, [winner for winner in winners if _is_legal(winner, path)])


def microseconds(name: str, cell: str) -> float | None:
    return None if plain(cell).lstrip("'") in (*UNSET, "inf") else positive_number(name, cell)


@lru_cache(maxsize=4096, typed=True)
def typed_cell(name: str, cell: str, example: object) -> Any:
    """Parses a cell as a value of the example's type. An empty one raises, since a default would misfile the result."""
    if not cell:
        raise InputError(f"{name} is empty, expected a value.")
    return parse_like(name, cell, example)


def _record(cells: dict[str, str]) -> Record:
    def typed(examples: Mapping[str, Any]) -> dict[str, Any]:
        return {name: typed_cell(name, cells[name], example) for name, example in examples.items() if name in cells}

    op = operation_named(cells.get("op") or DEFAULT_OPERATION)
    if op.name == DEFAULT_OPERATION:
        parts = {"problem": typed(op.example_problem), "config": typed(op.example_config)}
    else:
        parts = {name: parse_json(cells[name], name) for name in ("problem", "config")}
    typed_cell("gpu", cells["gpu"], "")  # It must not be empty, and it keeps its letter case.
    gpu = {"name": cells["gpu"], **typed({name: getattr(DEFAULT_GPU, name) for name in GPU_COLUMNS})}
    results = {"detail": cells.get("detail", ""), "us": microseconds("us", cells["us"]), "gpu": gpu}
    names = {"triton": cells["triton"], "kernel": cells["kernel"]}
    return Record.from_dict(parts | typed({"status": "", "source": ""}) | results | names, op)


def _check_columns(path: Path, columns: tuple[str, ...], names_its_op: bool) -> None:
    if missing := [name for name in (_REQUIRED_OF_OTHERS if names_its_op else _REQUIRED) if name not in columns]:
        raise InputError(f"there is no column {missing[0]}, expected a file that blocktune export wrote.")
    known = {*default_columns(), *OPERATION_COLUMNS, *SHARING_COLUMNS}
    for name in (name for name in columns if name not in known):
        if not names_its_op and columns.index("m") < columns.index(name) < columns.index("status"):
            raise InputError(
                f"there is a column {name[:80]!r}, which may be a setting or an axis of a newer blocktune, "
                "expected none of your own between m and status."
            )
        log.warning("Skipped the column %r of the export %s.", name[:80], path)


def _is_legal(winner: Record, path: Path) -> bool:
    if fault := winner.problem.op.why_illegal(winner.problem, winner.config, winner.gpu):
        log.warning("Skipped the winner of %s in %s, which cannot run it: %s.", winner.problem, path, fault)
    return not fault


def csv_export_rows(text: str) -> Iterator[Row]:
    decimal_commas = _DECIMAL_COMMA.search(text)
    for line, cells in csv_rows(text, every_column=True):
        if "format" in cells:
            if not cells["format"]:
                raise InputError(f"line {line} has no format, its last value, and may have been cut short.")
            if cells["format"] != str(FORMAT_VERSION):
                require_format(whole_number("format", cells["format"]))
            del cells["format"]
        for name in filter(cells.__contains__, ("triton", "kernel")):
            if _MANGLED.fullmatch(cells[name]):
                raise InputError(
                    f"line {line} has {cells[name][:80]!r} for {name}, which a spreadsheet has made a number or a date "
                    "of, expected the export as it was written."
                )
        for name in filter(cells.__contains__, ("gpu", "triton", "kernel", "detail", "op", "problem", "config")):
            cells[name] = unescaped(cells[name])
        for name in filter(cells.__contains__, ("us", "best_us") if decimal_commas else ()):
            cells[name] = cells[name] if "." in cells[name] else cells[name].replace(",", ".")
        yield line, cells


def yaml_export_rows(text: str) -> Iterator[Row]:
    """Yields rows from the parser's events, since the document of a large export would take gigabytes."""
    events, formats = yaml_file.events(text), 0
    for start in events:
        if isinstance(start, yaml.DocumentStartEvent):
            _expect(next(events), yaml.MappingStartEvent, "the keys format and results")
            for key, value in _pairs(events):
                if key == "format":
                    require_format(whole_number(key, _text(value)))
                    formats += 1
                elif key == "results":
                    _expect(value, yaml.SequenceStartEvent, "a list of rows")
                    yield from _items(events)
                else:
                    raise InputError(f"there is the key {key[:80]!r}, expected an export's format and results.")
    if not formats:
        raise InputError("there is no format, expected an export of blocktune's.")


def _items(events: Iterator[Any]) -> Iterator[Row]:
    while not isinstance(start := next(events), yaml.SequenceEndEvent):
        _expect(start, yaml.MappingStartEvent, "a row's columns and values")
        yield yaml_file.line_of(start), {key: _text(value) for key, value in _pairs(events)}


def _pairs(events: Iterator[Any]) -> Iterator[tuple[str, Any]]:
    while not isinstance(key := next(events), yaml.MappingEndEvent):
        yield _text(key), next(events)


def _text(event: Any) -> str:
    if not isinstance(event, yaml.ScalarEvent):
        _expect(event, yaml.ScalarEvent, "one plain value")
    return "" if event.value in ("null", "~") and not event.style else event.value


def _expect(event: Any, kind: type, expected: str) -> None:
    if not isinstance(event, kind):
        raise InputError(f"line {yaml_file.line_of(event)} is not as an export has it, expected {expected}.")
