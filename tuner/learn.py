"""Fits the prior to landscapes. `python -m blocktune.tuner.learn LANDSCAPE...` rewrites the shipped one."""

import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np

from blocktune.configs.features import SHARING, TILE, TILING, Features, scope, situations
from blocktune.configs.prior import PRIOR_FILE, UNIT, Prior, Tables
from blocktune.kernels.errors import BlocktuneError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import CostModel
from blocktune.results.landscape import Landscape, Site, read_landscapes
from blocktune.spaces.encoding import group_numbers

# The standard deviation of a table's terms before any timing: in every situation, and in each single one.
SIZES = {
    ("pipeline",): (0.3, 0.02),
    ("pipeline", "swap", "tile_m"): (0.03, 0.008),
    ("pipeline", "swap", "tile_n"): (0.03, 0.008),
    ("pipeline", *SHARING, "reduction_strategy"): (0.03, 0.008),
    TILE: (0.05, 0.008),
    (*TILE, "tile_k", "stages", "blocks_per_sm"): (0.025, 0.0),
}
AXIS_SIZES = (0.03, 0.005)
# The tables that also tell configs apart by how they meet the problem. Each costs every lookup more than the others.
LEVEL_SIZES = {
    ("pipeline",): dict.fromkeys(("waves", "steps", "fill", "padding"), 0.02),
    ("pipeline", "stages"): {"steps": 0.01},
    ("pipeline", "blocks_per_sm", "scheduler"): {"waves": 0.015},
    ("pipeline", *SHARING, "reduction_strategy"): {"waves": 0.01},
    TILE: {"waves": 0.01, "steps": 0.01},
}
# What one problem, one of its tilings and one timing have to themselves. It is fitted, so as not to be learned.
PROBLEM_SIZE, TILING_SIZE, NOISE = 0.05, 0.04, 0.04
# A timing counts half when both it and the cost model put its config this far behind the problem's best, in log time.
FAR = 0.12
MAX_TIMINGS = 500  # of a problem
SMALLEST_TERM = 2
MAX_STEPS, TOLERANCE = 300, 1e-4


def fit_prior(landscape: Landscape) -> Prior:
    scopes: dict[str, list[_Timings]] = defaultdict(list)
    for site, times in landscape.items():
        scopes[scope(site.problem, site.gpu)].append(_Timings(site, times))
    return Prior({name: _fit_tables(timings) for name, timings in sorted(scopes.items())})


class _Timings:
    """The most telling ones of a problem."""

    def __init__(self, site: Site, times: dict[Config, float]) -> None:
        passed = [config for config, us in times.items() if us < math.inf]
        measured = np.log([times[config] for config in passed])
        modelled = np.log(CostModel(passed, site.problem.kind, site.gpu).microseconds(site.problem))
        behind = np.minimum(measured - measured.min(), modelled - modelled.min())
        kept = np.argsort(behind, kind="stable")[:MAX_TIMINGS]
        self.site, self.configs = site, [passed[index] for index in kept]
        self.errors, self.weights = (measured - modelled)[kept], 1 / (1 + np.square(behind[kept] / FAR))


def _fit_tables(problems: Sequence[_Timings]) -> Tables:
    features = Features([config for timings in problems for config in timings.configs], {})
    owners = np.repeat(np.arange(len(problems)), [len(timings.configs) for timings in problems])
    effects = list(_effects(problems, features, owners))
    cells = [group_numbers([features.groups(axes), situation]) for axes, situation, _, _ in effects]
    terms = _ridge(
        [*cells, owners, group_numbers([owners, features.groups(TILING)])],
        [*(size for *_, size in effects), PROBLEM_SIZE, TILING_SIZE],
        np.concatenate([timings.errors for timings in problems]),
        np.concatenate([timings.weights for timings in problems]) / NOISE**2,
    )
    tables: Tables = {}
    for (axes, situation, names, _), cell, values in zip(effects, cells, terms, strict=False):
        groups, group_names = features.groups(axes), features.group_names(axes)
        for row, term in zip(np.unique(cell, return_index=True)[1], np.rint(values / UNIT), strict=True):
            if abs(term) >= SMALLEST_TERM:
                group = tables.setdefault(" ".join(axes), {}).setdefault(group_names[groups[row]], {})
                group[names[situation[row]]] = int(term)
    return tables


def _effects(
    problems: Sequence[_Timings], features: Features, owners: np.ndarray
) -> Iterator[tuple[tuple[str, ...], np.ndarray, list[str], float]]:
    """For each set of terms: its table's axes, each timing's situation, the situations' names, and the terms' size."""
    sizes = {("pipeline", axis): AXIS_SIZES for axis in features.varying if axis != "pipeline"} | SIZES
    for place, column in enumerate(zip(*(situations(*timings.site) for timings in problems), strict=True)):
        names, numbers = np.unique(column, return_inverse=True)
        for axes, (everywhere, here) in sizes.items():
            # A situation that all problems are in cannot be told from the first, which is every problem's.
            if size := here * (len(names) > 1) if place else everywhere:
                yield axes, numbers[owners], names.tolist(), size
    levels = [Features(timings.configs, {}).levels(*timings.site) for timings in problems]
    for axes, measures in LEVEL_SIZES.items():
        for measure, size in measures.items():
            level = np.concatenate([each[measure] for each in levels])
            yield axes, level, [f"{measure}@{number}" for number in range(level.max() + 1)], size


def _ridge(
    cells: Sequence[np.ndarray], sizes: Sequence[float], errors: np.ndarray, weights: np.ndarray
) -> list[np.ndarray]:
    """The likeliest terms, where each error is the sum of one from each set. By conjugate gradients."""
    counts = [cell.max() + 1 for cell in cells]
    starts = np.cumsum([0, *counts])
    scale = np.repeat(sizes, counts)

    def gathered(by_row: np.ndarray) -> np.ndarray:
        return scale * np.concatenate([np.bincount(cell, weights * by_row) for cell in cells])

    def summed(terms: np.ndarray) -> np.ndarray:
        parts = np.split(scale * terms, starts[1:-1])
        return sum((part.take(cell) for part, cell in zip(parts, cells, strict=True)), np.zeros(len(errors)))

    solution, residual = np.zeros(starts[-1]), gathered(errors)
    direction, left = residual.copy(), np.square(residual).sum()
    for _ in range(MAX_STEPS):
        if left <= TOLERANCE * len(solution):
            break
        pushed = direction + gathered(summed(direction))
        step = left / (direction * pushed).sum()
        solution += step * direction
        residual -= step * pushed
        before, left = left, np.square(residual).sum()
        direction = residual + left / before * direction
    return np.split(scale * solution, starts[1:-1])


def prior_text(prior: Prior) -> str:
    """JSON with a line for each group of configs."""
    return json.dumps(prior.scopes, sort_keys=True, separators=(",", ":")).replace("},", "},\n") + "\n"


def main(paths: Sequence[str]) -> None:
    try:
        landscape = read_landscapes([Path(path) for path in paths])
    except BlocktuneError as error:
        sys.exit(f"Error: {error}")
    prior, target = fit_prior(landscape), Path(str(files("blocktune.configs") / PRIOR_FILE))
    target.write_text(prior_text(prior), encoding="utf-8")
    print(f"Wrote {target} from {len(landscape)} problems, for: {', '.join(prior.scopes)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
