"""Reads landscapes, which are CSV files with a recorded time for each problem and config."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import field, make_dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.records import PREDICTED, Status, stored_gpu, stored_status
from blocktune.configs.tables import gpu_named
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import DEFAULT_GPU, Gpu
from blocktune.kernels.operation import Operation, operation_named
from blocktune.results.exchange.reader import microseconds, typed_cell
from blocktune.results.exchange.writer import GPU_COLUMNS, OPERATION_COLUMNS, RESULT_COLUMNS, SHARING_COLUMNS
from blocktune.spaces.text_file import errors_in, read_text
from blocktune.spaces.values import number, plain, unescaped
from blocktune.spaces.workloads.csv_reader import csv_rows
from blocktune.spaces.workloads.shapes import NAMES, workload_of

MAX_LANDSCAPE_MIB = 128
_SYNONYMS = {
    **{"warps": "warp_m", "num_warps": "warp_m", "num_stages": "stages", "group_size_m": "group_m", "μs": "us"},
    **{f"block_size_{size}": f"tile_{size}" for size in "mnk"},
}
_RESULTS = frozenset(("gpu", *RESULT_COLUMNS, *OPERATION_COLUMNS, *SHARING_COLUMNS))
_GPU = ("gpu", *GPU_COLUMNS)
Cells = tuple[tuple[str, str], ...]


class ProblemOnGpu(NamedTuple):
    problem: BaseProblem
    gpu: Gpu


# A config that failed has an infinite time. Each problem has at least one that passed.
Landscape = dict[ProblemOnGpu, dict[BaseConfig, float]]


class _Timing(NamedTuple):
    origin: str
    key: ProblemOnGpu
    axes: Cells
    us: float
    versions: tuple[str, str]


def read_landscapes(paths: Sequence[Path], gpu_name: str | None = None) -> Landscape:
    """Reads the files as one landscape. A config's last row counts, under the versions of its problem's last row."""
    if not paths:
        raise InputError("No landscape is given, expected a CSV file with the columns m, n, k, some axes and us.")
    timings = [timing for path in paths for timing in _timings(path, gpu_name)]
    configs = _configs({timing.axes: timing.origin for timing in reversed(timings)})
    latest = {timing.key: timing.versions for timing in timings}
    landscape: Landscape = defaultdict(dict)
    for timing in timings:
        if timing.versions == latest[timing.key]:
            landscape[timing.key][configs[timing.axes]] = timing.us
    return {key: times for key, times in landscape.items() if min(times.values()) < math.inf}


def _timings(path: Path, gpu_name: str | None) -> list[_Timing]:
    @cache
    def key_of(cells: Cells, gpu: str, *figures: str) -> ProblemOnGpu:
        problem = workload_of(dict(cells), "").problem()
        if not problem.flops:
            raise InputError(f"{problem} has nothing to multiply, expected sizes from 1 up.")
        if not (gpu and figures and all(figures)):
            return ProblemOnGpu(problem, gpu_named(unescaped(gpu)) if gpu else DEFAULT_GPU)
        typed = {n: typed_cell(n, cell, getattr(DEFAULT_GPU, n)) for n, cell in zip(GPU_COLUMNS, figures, strict=True)}
        return ProblemOnGpu(problem, stored_gpu({"name": unescaped(gpu), **typed}))

    # Most rows repeat another's config, so they share its cells.
    timings, shared = [], cache(lambda cells: cells)
    text = read_text(path, "landscape", MAX_LANDSCAPE_MIB)
    origin = whole = f"the landscape {path}"
    try:
        for line, row in csv_rows(text, every_column=True):
            origin = f"{whole}, line {line}"
            cells = {_SYNONYMS.get(name, name): cell for name, cell in row.items()}
            if len(cells) < len(row):
                repeated = " and ".join(name for name in row if _SYNONYMS.get(name) in row)
                raise InputError(f"two columns mean the same, expected none beside {repeated or 'warps'}.")
            if "us" not in cells:
                raise InputError("there is no column us, expected one with each time in microseconds.")
            if cells.get("source", "").lower() != PREDICTED and not cells.get("op"):
                problem = tuple((name, cells.pop(name)) for name in NAMES if name in cells)
                key = key_of(problem, *([gpu_name] if gpu_name else [cells.get(name, "") for name in _GPU]))
                axes = shared(tuple(item for item in cells.items() if item[0] not in _RESULTS))
                versions = cells.get("triton", ""), cells.get("kernel", "")
                timings.append(_Timing(origin, key, axes, _us(cells), versions))
            origin = whole
    except InputError as error:
        raise InputError(f"In {origin}, {error}") from error
    if not any(timing.us < math.inf for timing in timings):
        raise InputError(f"The landscape {path} has no measured time, expected rows with m, n, k, some axes and us.")
    return timings


def _us(cells: dict[str, str]) -> float:
    status = stored_status(cells.get("status", "").lower() or Status.OK.value)
    return (status is Status.OK and microseconds("us", cells["us"])) or math.inf


def _takes_any(op: Operation, axis: str, values: Iterable[str]) -> bool:
    for value in values:
        with suppress(InputError):
            return bool(op.parse_config({axis: value}))
    return False


def _configs(origins: dict[Cells, str]) -> dict[Cells, BaseConfig]:
    """Parses each row's config. An unknown column becomes a further axis, unless it holds fractions, as results do."""
    columns: dict[str, set[str]] = defaultdict(set)
    for cells in origins:
        for name, cell in cells:
            columns[name].add(cell)
    texts = {name: {cell: plain(cell) for cell in cells} for name, cells in columns.items()}
    op = operation_named()
    # Another tuner may have its own pipelines or schedulers. If some names are ours, an unknown one is a typo.
    ours = {
        name: example
        for name, example in op.example_config.items()
        if name in columns and (not isinstance(example, str) or _takes_any(op, name, texts[name].values()))
    }
    others = {
        name: "other_" + re.sub(r"[^a-z0-9]", "_", name)
        for name in sorted(columns.keys() - ours.keys())
        if all(value == int(value) for value in map(number, columns[name]) if value)
    }
    fields = [(axis, str, field(default="")) for axis in dict.fromkeys(others.values())]
    point = make_dataclass("Point", fields, bases=(type(op.parse_config({})),), frozen=True, kw_only=True)
    configs = {}
    for cells, origin in reversed(origins.items()):
        with errors_in(origin):
            config = op.parse_config({n: typed_cell(n, cell, ours[n]) for n, cell in cells if cell and n in ours})
        further = {others[name]: texts[name][cell] for name, cell in cells if name in others}
        configs[cells] = point(**vars(config), **further) if others else config
    return configs
