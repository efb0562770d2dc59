"""Reads a list of shapes from CSV or YAML."""

import contextlib
import difflib
import logging
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path

from blocktune.kernels.errors import InputError, bounded
from blocktune.kernels.formats import DTYPES
from blocktune.kernels.gemm.config import AXES
from blocktune.kernels.gemm.problem import Problem
from blocktune.spaces.text_file import errors_in, read_text
from blocktune.spaces.workloads.csv_reader import csv_rows
from blocktune.spaces.workloads.shapes import (
    GROUPED_SETTINGS,
    MAX_SHAPES,
    NAMES,
    OTHER_OPERATION,
    SETTINGS,
    Workload,
    is_grouped,
    setting_of,
    workload_of,
)
from blocktune.spaces.workloads.yaml_reader import yaml_rows

YAML_SUFFIXES = (".yaml", ".yml", ".json")
_EXPORT_COLUMNS = "gpu status source us triton kernel detail arch sms memory_gib l2_mib trial best_us format"
_AITER_COLUMNS = "gfx cu_num libtype kernelid kernelname splitk tflops bw errratio outdtype q_dtype_w scaleab"
_KNOWN_COLUMNS = frozenset((*NAMES, *AXES, *_EXPORT_COLUMNS.split(), *_AITER_COLUMNS.split()))
log = logging.getLogger("blocktune")


def read_shape_file(path: str | PathLike[str]) -> list[Workload]:
    """Returns the file's shapes in its order. Of rows with the same shape and settings, the first stays."""
    text, source = read_text(Path(path), "shape file"), f"the shape file {Path(path)}"
    reader = yaml_rows if Path(path).suffix.lower() in YAML_SUFFIXES else csv_rows
    with errors_in(source):
        shapes = (row for row in reader(text) if is_grouped(row[1]) or not all(map(row[1].get, OTHER_OPERATION)))
        if not (rows := list(islice(shapes, MAX_SHAPES + 1))):
            raise InputError("there are no shapes, expected m, n and k for at least one.")
        if len(rows) > MAX_SHAPES:
            raise InputError(f"there are over {MAX_SHAPES:,} shapes, expected at most that many.")
    distinct: dict[object, Workload] = {}
    ignored: dict[str, None] = {}
    for line, cells in rows:
        workload = workload_of(cells, f"{source}, line {line}")
        distinct.setdefault((workload.shape, frozenset(workload.settings.items())), workload)
        read = (*NAMES, *OTHER_OPERATION, *GROUPED_SETTINGS) if workload.is_grouped else NAMES
        for name, cell in cells.items():
            if name not in read and cell:
                _refuse_misnamed(workload, name, cell)
                ignored[name] = None
    if unknown := [name for name in ignored if name not in _KNOWN_COLUMNS]:
        log.warning("%s", bounded(f"In {source}, these are no settings and are ignored: {', '.join(unknown)}."))
    return list(distinct.values())


def _refuse_misnamed(workload: Workload, name: str, cell: str) -> None:
    """Raises for a setting's value under a name that resembles the setting's, and for a dtype under any name."""
    for setting in ["dtype"] if cell.lower() in DTYPES else _similar_settings(name):
        if (value := _valid_value(setting, cell)) not in (None, workload.settings.get(setting)):
            expected = f"expected the name {setting} or no such entry"
            raise InputError(f"In {workload.origin}, {name} is {value!r} but is no setting, {expected}.")


@lru_cache(maxsize=1024)
def _similar_settings(name: str) -> list[str]:
    return [] if name in _KNOWN_COLUMNS else difflib.get_close_matches(name[:80], SETTINGS, cutoff=0.65)


def _valid_value(setting: str, cell: str) -> object:
    with contextlib.suppress(InputError):
        if (value := setting_of(setting, cell)) is not None:
            Problem.create(2, 2, 2, **{setting: value})
            return value
    return None
