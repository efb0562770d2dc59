"""Reads an export back into trials and winners."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from operator import itemgetter
from pathlib import Path

from blocktune.configs.records import MEASURED, Outcome, Record, Status
from blocktune.kernels.config import AXES, Config
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import PROBLEM_FIELDS, Problem
from blocktune.kernels.rules import why_illegal
from blocktune.results.cells import CARD_COLUMNS, axis_value, card_of, microseconds
from blocktune.results.export import COLUMNS, SHARING_COLUMNS
from blocktune.results.merge import Delivery
from blocktune.results.store import standing
from blocktune.spaces.shape_rows import Row, plain, whole_number, workload_of

log = logging.getLogger("blocktune")
# An export may lack axes that were added later, but it has these.
_REQUIRED = (*PROBLEM_FIELDS, "gpu", "pipeline", "tile_m", "tile_n", "status", "source", "us", "triton", "kernel")
_BLANK = dict.fromkeys((*COLUMNS, *SHARING_COLUMNS), "")
_problem_cells, _axis_cells = itemgetter(*PROBLEM_FIELDS), itemgetter(*AXES)
_card_cells = itemgetter("gpu", *CARD_COLUMNS)


def read_export(path: Path, rows: Iterable[Row]) -> Delivery:
    numbered: dict[tuple[int, Record], None] = {}  # Exports that were joined may repeat each other.
    winners, unmarked = [], []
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
                unmarked.append(record)
            where = origin
    except InputError as error:
        raise InputError(f"In {where}, {error}") from error
    if not (numbered or winners or unmarked):
        raise InputError(f"The export {path} has no results, expected at least one row.")
    # By their numbers, since the rows may have been sorted.
    trials = [trial for _, trial in sorted(numbered, key=itemgetter(0))]
    # An earlier release's export does not say what it holds. Winners have all passed, and have a problem each.
    if len({(r.problem, r.gpu.name) for r in unmarked if r.outcome.ok}) == len(unmarked):
        return Delivery(trials, _legal(winners + unmarked, path))
    return Delivery(trials + unmarked, _legal(winners, path), _fastest(unmarked))


class _RowReader:
    """Most rows repeat another's columns, problem, card and config, so each is checked once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._problem, self._card, self._config = cache(_problem), cache(_card), cache(_config)
        self._axes, self._plain, self.number = cache(self._axes_among), cache(plain), cache(whole_number)

    def record(self, row: dict[str, str]) -> Record:
        axes, cells = self._axes(tuple(row)), _BLANK | row
        problem, gpu = self._problem(_problem_cells(cells)), self._card(*_card_cells(cells))
        cells["status"], cells["source"] = self._plain(cells["status"]), self._plain(cells["source"])
        config = self._config(axes, _axis_cells(cells))
        us = microseconds("us", cells["us"])
        if us is None and cells["status"] == Status.OK:
            raise InputError(f"us is {cells['us']!r}, expected the time of a config whose status is ok.")
        return Record.of_parts(problem, gpu, config, {**cells, "us": us})

    def _axes_among(self, columns: tuple[str, ...]) -> frozenset[str]:
        if missing := [name for name in _REQUIRED if name not in columns]:
            raise InputError(f"there is no column {missing[0]}, expected a file that blocktune export wrote.")
        for name in (name for name in columns if name not in _BLANK):
            if columns.index("m") < columns.index(name) < columns.index("status"):
                raise InputError(
                    f"there is a column {name[:80]!r}, which may be an axis of a newer blocktune, "
                    "expected none of your own between m and status."
                )
            log.warning("Skipped the column %r of the export %s.", name[:80], self._path)
        if absent := [axis for axis in AXES if axis not in columns]:
            log.warning("The export %s has no column for %s, so the defaults stand.", self._path, ", ".join(absent))
        return frozenset(AXES) - set(absent)


def _filled(cells: dict[str, str]) -> dict[str, str]:
    """A default in place of a lost value would give a result to the wrong problem or config."""
    for name, cell in cells.items():
        if not cell:
            raise InputError(f"{name} is empty, expected a value.")
    return cells


def _problem(cells: tuple[str, ...]) -> Problem:
    return workload_of(_filled(dict(zip(PROBLEM_FIELDS, cells, strict=True))), "").problem()


def _config(axes: frozenset[str], cells: tuple[str, ...]) -> Config:
    given = _filled({axis: cell for axis, cell in zip(AXES, cells, strict=True) if axis in axes})
    return Config(**{axis: axis_value(axis, cell) for axis, cell in given.items()})


def _card(name: str, *figures: str) -> Gpu:
    _filled({"gpu": name, **dict(zip(CARD_COLUMNS, figures, strict=True) if any(figures) else ())})
    try:
        return card_of(name, *figures)
    except InputError as error:
        if any(figures):
            raise
        raise InputError(
            f"the card {name[:80]!r} is unknown here and has no {', '.join(CARD_COLUMNS)}, "
            "expected an export by this release, or that machine's store."
        ) from error


def _legal(winners: list[Record], path: Path) -> list[Record]:
    faults = {winner: fault for winner in winners if (fault := why_illegal(winner.problem, winner.config, winner.gpu))}
    for winner, fault in faults.items():
        log.warning("Skipped the winner of %s in %s, which cannot run it: %s.", winner.problem, path, fault)
    return [winner for winner in winners if winner not in faults]


def _fastest(trials: list[Record]) -> list[Record]:
    """For each problem and card, among the standing trials of its last versions."""
    latest = {(trial.problem, trial.gpu, trial.source): trial.versions for trial in trials}
    fastest: dict[tuple[Problem, Gpu], Record] = {}
    for trial in sorted(standing(trials), key=lambda trial: (trial.source != MEASURED, trial.outcome.cost)):
        problem, gpu = key = trial.problem, trial.gpu
        usable = key not in fastest and trial.outcome.ok and trial.versions == latest[problem, gpu, trial.source]
        if usable and not why_illegal(problem, trial.config, gpu):
            fastest[key] = replace(trial, outcome=replace(trial.outcome, detail=""))
    return list(fastest.values())
