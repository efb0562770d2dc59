"""Lists the GEMM's configs: the built-in values of each pipeline, less those that no kernel can be built with."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any

import yaml

from blocktune.kernels.gemm.aliases import INERT_AXES, Grid, grids_for
from blocktune.kernels.gemm.config import AXES, DEFAULTS, LAUNCH_AXES, PIPELINES, Config
from blocktune.kernels.gemm.constraints import canonical, canonical_sharing, idle_axes, why_unbuildable
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.regions import verdicts
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operation import MAX_POINTS, Axes, Points, combinations, require_at_most

# Rejected points are counted region by region, so it is the regions that take time.
MAX_REGIONS = 400_000


@cache
def builtin_axes(name: str) -> Grid:
    """Reads one of the package's own space files, whose axes are lists or ranges."""
    document = yaml.safe_load((files("blocktune.spaces.builtin") / f"{name}.yaml").read_bytes())
    return {
        axis: tuple(given if isinstance(given, list) else range(given["min"], given["max"] + 1, given["step"]))
        for axis, given in document.items()
    }


def buildable_configs(kind: Problem, gpu: Gpu, overrides: Sequence[Axes]) -> Points:
    """Lists each config that runs distinct code once. Launch axes are added last, since no rule here reads them."""
    defaults = {axis: (value,) for axis, value in DEFAULTS.items()}
    grids = [defaults | builtin_axes(name) | {"pipeline": (name,)} for name in PIPELINES]
    for axes in overrides:
        grids = [changed for grid in grids for changed in grids_for(axes, grid)]
    kernels: dict[Config, list[dict[str, Any]]] = {}
    rejected: Counter[str] = Counter()
    regions = unmerged = total = 0
    for grid in grids:
        grid |= {axis: (value,) for axis, value in idle_axes(kind, grid["pipeline"][0], gpu).items()}
        launches = _launches({axis: grid.pop(axis) for axis in LAUNCH_AXES})
        for reason, region in verdicts(_with_warps_merged(grid), partial(why_unbuildable, kind, gpu=gpu)):
            regions += 1
            require_at_most(regions, MAX_REGIONS, "regions to go through")
            if reason:
                rejected[reason] += _size(region) * len(launches)
                continue
            unmerged += _size(region)
            require_at_most(unmerged, MAX_POINTS, "buildable points")
            for config in (canonical(kind, Config(**point), gpu) for point in combinations(region)):
                total += len(launches) * (config not in kernels)
                kernels[config] = launches
            require_at_most(total, MAX_POINTS, "buildable points")
    legal = (_with_launch(config, launch) for config, launches in kernels.items() for launch in launches)
    return Points(tuple(legal), rejected)


def axes_without_effect(configs: Iterable[Any], given: Axes, problem: Problem, gpu: Gpu) -> list[str]:
    """Names the axes that are idle in the pipelines of all these configs, and those of a CK file that we lack."""
    idle = [idle_axes(problem, pipeline, gpu) for pipeline in {config.pipeline for config in configs}]
    ours = [axis for axis in AXES if idle and all(axis in axes for axes in idle)]
    return list(dict.fromkeys(ours + [axis.removeprefix("ck_") for axis in given if axis in INERT_AXES]))


def _with_launch(config: Config, launch: dict[str, Any]) -> Config:
    """Several times as fast as `replace`, which sets each field of a frozen class by a call of its own."""
    point = object.__new__(Config)
    vars(point).update(vars(config), **launch)
    return point


def _with_warps_merged(grid: Grid) -> Grid:
    """Only the number of warps is free."""
    require_at_most(len(grid["warp_m"]) * len(grid["warp_n"]), MAX_REGIONS, "arrangements of warps")
    warps = dict.fromkeys(m * n for m in grid["warp_m"] for n in grid["warp_n"])
    return grid | {"warp_m": tuple(warps), "warp_n": (1,)}


def _launches(axes: Grid) -> list[dict[str, Any]]:
    require_at_most(_size(axes), MAX_POINTS, "buildable points")
    distinct = dict.fromkeys(tuple(canonical_sharing(**point).items()) for point in combinations(axes))
    return list(map(dict, distinct))


def _size(axes: Grid) -> int:
    return math.prod(map(len, axes.values()))
