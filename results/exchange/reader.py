"""Reads an export back into trials and winners."""

import logging
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cache
from operator import itemgetter
from pathlib import Path

from blocktune.configs.records import Outcome, Record, Status
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.config import AXES, Config
from blocktune.kernels.gemm.constraints import why_illegal
from blocktune.kernels.gemm.problem import PROBLEM_FIELDS, Problem
from blocktune.kernels.gpus import Gpu
from blocktune.results.exchange.cells import GPU_COLUMNS, axis_value, gpu_of, microseconds
from blocktune.results.exchange.merge import ImportBatch
from blocktune.results.exchange.writer import COLUMNS, SHARING_COLUMNS
from blocktune.spaces.values import plain, whole_number
from blocktune.spaces.workloads.columns import Row, workload_of

log = logging.getLogger("blocktune")
# The columns of the first release. This list never grows: a setting or an axis that an export lacks has its default.
_REQUIRED = (
    "m", "n", "k", "dtype", "batch", "quant", "group_n", "group_k", "out_dtype", "fnuz", "layout", "prepared", "exact",
    "gpu", "pipeline", "tile_m", "tile_n", "tile_k", "warp_m", "warp_n", "warp_tile_m", "warp_tile_n", "stages",
    "scheduler", "epilogue", "unroll", "swap", "split_k", "stream_k", "reduction_strategy", "persistent", "group_m",
    "blocks_per_sm", "dependent_launch", "pad_k", "preshuffle", "a_preshuffle_quant", "b_preshuffle_quant", "fragments",
    "early_trigger", "status", "source", "us", "triton", "kernel", "arch", "sms", "memory_gib", "l2_mib",
)  # fmt: skip
_BLANK = dict.fromkeys((*COLUMNS, *SHARING_COLUMNS), "")
_problem_cells, _axis_cells = itemgetter(*PROBLEM_FIELDS), itemgetter(*AXES)
_card_cells = itemgetter("gpu", *GPU_COLUMNS)


def read_export(path: Path, rows: Iterable[Row]) -> ImportBatch:
    numbered: dict[tuple[int, Record], None] = {}  # Exports that were joined may repeat each other.
    winners = []
    reader, origin = _RowReader(path), f"the export {path}"
    where = origin
    try:
        for line, cells in rows:
            where = f"{origin}, line {line}"
            record = reader.record(cells)
            number, best_us = cells.get("trial"), cells.get("best_us")
            if number:
                numbered[reader.number("trial", number), record] = None
            if best_us and record.outcome.ok and (us := microseconds("best_us", best_us)):
                winners.append(replace(record, outcome=Outcome(record.outcome.status, us)))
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
    return ImportBatch(trials, _legal(winners, path))


class _RowReader:
    """Most rows repeat another's columns, problem, card and config, so each is checked once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._problem, self._card, self._config = cache(_problem), cache(_card), cache(_config)
        self._columns, self._plain, self.number = cache(self._checked_columns), cache(plain), cache(whole_number)

    def record(self, row: dict[str, str]) -> Record:
        columns, cells = self._columns(tuple(row)), _BLANK | row
        problem, gpu = self._problem(columns, _problem_cells(cells)), self._card(*_card_cells(cells))
        cells["status"], cells["source"] = self._plain(cells["status"]), self._plain(cells["source"])
        config = self._config(columns, _axis_cells(cells))
        us = microseconds("us", cells["us"])
        if us is None and cells["status"] == Status.OK:
            raise InputError(f"us is {cells['us']!r}, expected the time of a config whose status is ok.")
        return Record.of_parts(problem, gpu, config, {**cells, "us": us})

    def _checked_columns(self, columns: tuple[str, ...]) -> frozenset[str]:
        if missing := [name for name in _REQUIRED if name not in columns]:
            raise InputError(f"there is no column {missing[0]}, expected a file that blocktune export wrote.")
        for name in (name for name in columns if name not in _BLANK):
            if columns.index("m") < columns.index(name) < columns.index("status"):
                raise InputError(
                    f"there is a column {name[:80]!r}, which may be a setting or an axis of a newer blocktune, "
                    "expected none of your own between m and status."
                )
            log.warning("Skipped the column %r of the export %s.", name[:80], self._path)
        return frozenset(columns)


def _filled(names: Iterable[str], cells: Iterable[str], columns: Container[str]) -> dict[str, str]:
    """Names the cells that the export has columns for. A default in place of a lost one would misplace a result."""
    given = {name: cell for name, cell in zip(names, cells, strict=True) if name in columns}
    for name, cell in given.items():
        if not cell:
            raise InputError(f"{name} is empty, expected a value.")
    return given


def _problem(columns: frozenset[str], cells: tuple[str, ...]) -> Problem:
    return workload_of(_filled(PROBLEM_FIELDS, cells, columns), "").problem()


def _config(columns: frozenset[str], cells: tuple[str, ...]) -> Config:
    return Config(**{axis: axis_value(axis, cell) for axis, cell in _filled(AXES, cells, columns).items()})


def _card(*cells: str) -> Gpu:
    return gpu_of(*_filled(("gpu", *GPU_COLUMNS), cells, _REQUIRED).values())


def _legal(winners: list[Record], path: Path) -> list[Record]:
    faults = {winner: fault for winner in winners if (fault := why_illegal(winner.problem, winner.config, winner.gpu))}
    for winner, fault in faults.items():
        log.warning("Skipped the winner of %s in %s, which cannot run it: %s.", winner.problem, path, fault)
    return [winner for winner in winners if winner not in faults]
