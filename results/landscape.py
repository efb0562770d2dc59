"""Landscapes: CSV files with a recorded time for each problem and config."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import field, make_dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from blocktune.configs.records import PREDICTED, Status, stored_status
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.config import DEFAULTS, NAMED_VALUES, Config
from blocktune.kernels.gemm.problem import Problem, require_work
from blocktune.kernels.gpus import DEFAULT_GPU, Gpu
from blocktune.kernels.vllm_gemm.config import KNOB_AXES
from blocktune.results.exchange.cells import GPU_COLUMNS, axis_value, gpu_of, microseconds
from blocktune.results.exchange.writer import RESULT_COLUMNS, SHARING_COLUMNS
from blocktune.spaces.text_file import read_text
from blocktune.spaces.values import number, plain, unescaped
from blocktune.spaces.workloads.columns import NAMES, workload_of
from blocktune.spaces.workloads.csv_reader import csv_rows

MAX_LANDSCAPE_MIB = 128
_SYNONYMS = {"warps": "warp_m", "μs": "us"} | {name.lower(): axis for name, axis in KNOB_AXES.items()}
_RESULTS = frozenset(("gpu", *RESULT_COLUMNS, *SHARING_COLUMNS))
_CARD = ("gpu", *GPU_COLUMNS)
Cells = tuple[tuple[str, str], ...]


class Site(NamedTuple):
    problem: Problem
    gpu: Gpu


# A config that failed takes infinitely long. Each problem has one that did not.
Landscape = dict[Site, dict[Config, float]]


class _Timing(NamedTuple):
    origin: str
    site: Site
    axes: Cells
    us: float
    versions: tuple[str, str]


def read_landscapes(paths: Sequence[Path], gpu_name: str | None = None) -> Landscape:
    """A config's last row stands, among those with the versions of its problem's last row."""
    if not paths:
        raise InputError("No landscape is given, expected a CSV file with the columns m, n, k, some axes and us.")
    timings = [timing for path in paths for timing in _timings(path, gpu_name)]
    configs = _configs({timing.axes: timing.origin for timing in reversed(timings)})
    latest = {timing.site: timing.versions for timing in timings}
    landscape: Landscape = defaultdict(dict)
    for timing in timings:
        if timing.versions == latest[timing.site]:
            landscape[timing.site][configs[timing.axes]] = timing.us
    return {site: times for site, times in landscape.items() if min(times.values()) < math.inf}


def _timings(path: Path, gpu_name: str | None) -> list[_Timing]:
    @cache
    def site_of(cells: Cells, card: str, *figures: str) -> Site:
        problem = workload_of(dict(cells), "").problem()
        require_work(problem)
        return Site(problem, gpu_of(unescaped(card), *figures) if card else DEFAULT_GPU)

    # Most rows repeat another's config, so they share its cells.
    timings, shared = [], cache(lambda cells: cells)
    text = read_text(path, "landscape", MAX_LANDSCAPE_MIB)
    origin = whole = f"the landscape {path}"
    try:
        for line, row in csv_rows(text, every_column=True):
            origin = f"{whole}, line {line}"
            cells = {_SYNONYMS.get(name, name): cell for name, cell in row.items()}
            if len(cells) < len(row):
                twins = " and ".join(name for name in row if _SYNONYMS.get(name) in row)
                raise InputError(f"two columns stand for the same thing, expected none beside {twins or 'warps'}.")
            if "us" not in cells:
                raise InputError("there is no column us, expected one with each time in microseconds.")
            if cells.get("source", "").lower() != PREDICTED:
                problem = tuple((name, cells.pop(name)) for name in NAMES if name in cells)
                site = site_of(problem, *([gpu_name] if gpu_name else [cells.get(name, "") for name in _CARD]))
                axes = shared(tuple(item for item in cells.items() if item[0] not in _RESULTS))
                timings.append(
                    _Timing(origin, site, axes, _us(cells), (cells.get("triton", ""), cells.get("kernel", "")))
                )
            origin = whole
    except InputError as error:
        raise InputError(f"In {origin}, {error}") from error
    if not any(timing.us < math.inf for timing in timings):
        raise InputError(f"The landscape {path} has no measured time, expected rows with m, n, k, some axes and us.")
    return timings


def _us(cells: dict[str, str]) -> float:
    status = stored_status(cells.get("status", "").lower() or Status.OK.value)
    return (status is Status.OK and microseconds("us", cells["us"])) or math.inf


def _configs(origins: dict[Cells, str]) -> dict[Cells, Config]:
    """A column that is no axis of ours becomes one, unless it holds fractions, as a further result would."""
    columns: dict[str, set[str]] = defaultdict(set)
    for cells in origins:
        for name, cell in cells:
            columns[name].add(cell)
    texts = {name: {cell: plain(cell) for cell in cells} for name, cells in columns.items()}
    # Another tuner may have its own pipelines or schedulers. Among ours, a strange name is a slip.
    ours = {
        name
        for name in columns.keys() & DEFAULTS.keys()
        if name not in NAMED_VALUES or set(texts[name].values()) & set(NAMED_VALUES[name])
    }
    others = {
        name: "other_" + re.sub(r"[^a-z0-9]", "_", name)
        for name in sorted(columns.keys() - ours)
        if all(value == int(value) for value in map(number, columns[name]) if value)
    }
    fields = [(axis, str, field(default="")) for axis in dict.fromkeys(others.values())]
    point = make_dataclass("Point", fields, bases=(Config,), frozen=True, kw_only=True) if others else Config
    configs = {}
    for cells, origin in reversed(origins.items()):
        try:
            values = {name: axis_value(name, cell) for name, cell in cells if name in ours}
        except InputError as error:
            raise InputError(f"In {origin}, {error}") from error
        configs[cells] = point(**values, **{others[name]: texts[name][cell] for name, cell in cells if name in others})
    return configs
