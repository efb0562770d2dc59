"""Fits the prior, a table of corrections to the cost model, to recorded times.

`python -m blocktune.tuner.learn LANDSCAPE...` rewrites those scopes of the shipped prior that the times are of.
In place of landscapes it takes the name of a built-in operation, and then reads that one's trials from the home.
"""

import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.sparse.linalg import lsqr

from blocktune.configs.prior import PRIOR_FILE, UNIT, Prior, Tables, shipped_prior
from blocktune.configs.records import MEASURED
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.cost_model import axis_columns
from blocktune.kernels.errors import BlocktuneError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import BUILT_IN, operation_named
from blocktune.results.landscape import Landscape, ProblemOnGpu, read_landscapes
from blocktune.results.store.trials import every_trial
from blocktune.spaces.encoding import Features, group_numbers

# All sizes are standard deviations in log time. These are of an axis's terms: in every situation, and in a single one.
AXIS_SIZES = (0.03, 0.005)
# The errors that are specific to one problem, one of its tilings and one timing. They are fitted and then discarded.
PROBLEM_SIZE, TILING_SIZE, NOISE = 0.05, 0.04, 0.04
# A timing has half the weight when both it and the cost model put its config this far behind the problem's best.
HALF_WEIGHT_GAP = 0.12
MAX_TIMINGS = 500  # for each problem
MIN_TERM = 2  # in the prior's units; smaller terms are dropped


def fit_prior(landscape: Landscape) -> Prior:
    scopes: dict[str, list[_Timings]] = defaultdict(list)
    for (problem, gpu), times in landscape.items():
        timings = _Timings(problem, gpu, times)
        scopes[timings.model.scope].append(timings)
    return Prior({name: _fit_tables(timings) for name, timings in sorted(scopes.items())})


class _Timings:
    """Holds the cost model's errors on those configs of a problem that are, or are predicted to be, fastest."""

    def __init__(self, problem: BaseProblem, gpu: Gpu, times: dict[BaseConfig, float]) -> None:
        op, kind = problem.op, problem.kind
        passed = [config for config, us in times.items() if us < math.inf]
        measured = np.log([times[config] for config in passed])
        modelled = np.log(op.cost_model(passed, kind, gpu).microseconds(problem))
        behind = np.minimum(measured - measured.min(), modelled - modelled.min())
        kept = np.argsort(behind, kind="stable")[:MAX_TIMINGS]
        self.problem, self.configs = problem, [passed[index] for index in kept]
        self.model = op.cost_model(self.configs, kind, gpu)
        self.errors, self.weights = (measured - modelled)[kept], 1 / (1 + np.square(behind[kept] / HALF_WEIGHT_GAP))


def _fit_tables(problems: Sequence[_Timings]) -> Tables:
    op = problems[0].problem.op
    features = Features(op.features(axis_columns([config for timings in problems for config in timings.configs])))
    owners = np.repeat(np.arange(len(problems)), [len(timings.configs) for timings in problems])
    effects = list(_effects(problems, features, owners))
    cells = [group_numbers([features.groups(axes), situation]) for axes, situation, _, _ in effects]
    terms = _ridge(
        [*cells, owners, group_numbers([owners, features.groups(op.tiling_axes)])],
        [*(size for *_, size in effects), PROBLEM_SIZE, TILING_SIZE],
        np.concatenate([timings.errors for timings in problems]),
        np.concatenate([timings.weights for timings in problems]) / NOISE**2,
    )
    tables: Tables = {}
    for (axes, situation, names, _), cell, values in zip(effects, cells, terms, strict=False):
        groups, group_names = features.groups(axes), features.group_names(axes)
        for row, term in zip(np.unique(cell, return_index=True)[1], np.rint(values / UNIT), strict=True):
            if abs(term) >= MIN_TERM:
                group = tables.setdefault(" ".join(axes), {}).setdefault(group_names[groups[row]], {})
                group[names[situation[row]]] = int(term)
    return tables


def _effects(
    problems: Sequence[_Timings], features: Features, owners: np.ndarray
) -> Iterator[tuple[tuple[str, ...], np.ndarray, list[str], float]]:
    """Yields each set of terms as its table's axes, each timing's situation, the situations' names, and its size."""
    model, family = problems[0].model, problems[0].problem.op.family_axes
    sizes = {(*family, axis): AXIS_SIZES for axis in features.varying if axis not in family} | model.prior_tables
    situations = (timings.model.situations(timings.problem) for timings in problems)
    for place, column in enumerate(zip(*situations, strict=True)):
        names, numbers = np.unique(column, return_inverse=True)
        for axes, (everywhere, here) in sizes.items():
            # A situation that all problems are in cannot be told from the first, which is every problem's.
            if size := here * (len(names) > 1) if place else everywhere:
                yield axes, numbers[owners], names.tolist(), size
    levels = [timings.model.levels(timings.problem) for timings in problems]
    for axes, measures in model.level_tables.items():
        for measure, size in measures.items():
            level = np.concatenate([each[measure] for each in levels])
            yield axes, level, [f"{measure}@{number}" for number in range(level.max() + 1)], size


def _ridge(
    cells: Sequence[np.ndarray], sizes: Sequence[float], errors: np.ndarray, weights: np.ndarray
) -> list[np.ndarray]:
    """Fits the terms by ridge regression, where each error is the sum of one term from each set."""
    blocks = [
        csr_array((size * np.sqrt(weights), (np.arange(len(cell)), cell)))
        for cell, size in zip(cells, sizes, strict=True)
    ]
    solution = lsqr(hstack(blocks, format="csr"), errors * np.sqrt(weights), damp=1, atol=1e-5, btol=1e-5)[0]
    terms = np.split(solution, np.cumsum([block.shape[1] for block in blocks])[:-1])
    return [size * part for size, part in zip(sizes, terms, strict=True)]


def prior_text(prior: Prior) -> str:
    """Formats the prior as JSON, with a line for each group of configs."""
    return json.dumps(prior.scopes, sort_keys=True, separators=(",", ":")).replace("},", "},\n") + "\n"


def read_times(sources: Sequence[str]) -> Landscape:
    """Reads landscapes, or for the name of a built-in operation, its measured trials in the home."""
    if len(sources) != 1 or sources[0] not in BUILT_IN:
        return read_landscapes(list(map(Path, sources)))
    op = operation_named(sources[0])
    landscape: Landscape = defaultdict(dict)
    for trial in every_trial(op):
        if trial.source == MEASURED and trial.outcome.ok and trial.versions.kernel == op.kernel_version:
            landscape[ProblemOnGpu(trial.problem, trial.gpu)][trial.config] = trial.outcome.cost
    return landscape


def main(paths: Sequence[str]) -> None:
    try:
        landscape = read_times(paths)
    except BlocktuneError as error:
        sys.exit(f"Error: {error}")
    prior, target = fit_prior(landscape), Path(str(files("blocktune.configs") / PRIOR_FILE))
    target.write_text(prior_text(Prior(shipped_prior().scopes | prior.scopes)), encoding="utf-8")
    print(f"Wrote {target} from {len(landscape)} problems, for: {', '.join(prior.scopes)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
