"""Lists the GEMM's configs: the built-in values of each pipeline, less those that no kernel can be built with."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any, cast

import yaml

from blocktune.kernels.gemm.aliases import INERT_AXES, Grid, grids_for
from blocktune.kernels.gemm.config import AXES, DEFAULTS, LAUNCH_AXES, PIPELINES, Config
from blocktune.kernels.gemm.constraints import canonical, canonical_launch, idle_axes, why_unbuildable
from blocktune.kernels.gemm.problem import Problem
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
    """Names the axes that have no effect in any of these configs' pipelines, and CK's axes that we lack."""
    idle = [idle_axes(problem, pipeline, gpu) for pipeline in {config.pipeline for config in configs}]
    ours = [axis for axis in AXES if idle and all(axis in axes for axes in idle)]
    return list(dict.fromkeys(ours + [axis.removeprefix("ck_") for axis in given if axis in INERT_AXES]))


def _with_launch(config: Config, launch: dict[str, Any]) -> Config:
    """Does what `replace` does, several times as fast: that sets each frozen field by a call of its own."""
    point = object.__new__(Config)
    vars(point).update(vars(config), **launch)
    return point


def _with_warps_merged(grid: Grid) -> Grid:
    """Moves all warps into warp_m, since only their number matters."""
    require_at_most(len(grid["warp_m"]) * len(grid["warp_n"]), MAX_REGIONS, "arrangements of warps")
    warps = dict.fromkeys(m * n for m in grid["warp_m"] for n in grid["warp_n"])
    return grid | {"warp_m": tuple(warps), "warp_n": (1,)}


def _launches(axes: Grid) -> list[dict[str, Any]]:
    require_at_most(_size(axes), MAX_POINTS, "buildable points")
    distinct = dict.fromkeys(tuple(canonical_launch(**point).items()) for point in combinations(axes))
    return list(map(dict, distinct))


def _size(axes: Grid) -> int:
    return math.prod(map(len, axes.values()))


class _Probe:
    """Stands in for a config, and records which axes a rule reads. An axis starts at its first value."""

    def __init__(self, axes: Grid) -> None:
        self._axes = axes
        self._positions: dict[str, int] = {}

    def __getattr__(self, axis: str) -> Any:
        self._move(axis, 0)
        return self._axes[axis][0]

    def _move(self, axis: str, position: int) -> None:
        self._positions[axis] = position
        setattr(self, axis, self._axes[axis][position])

    def region(self) -> Grid:
        return self._axes | {axis: (getattr(self, axis),) for axis in self._positions}

    def advance(self) -> bool:
        """Moves the axis that was read last to its next value. Returns False when all values are used up."""
        while self._positions:
            axis, position = self._positions.popitem()
            if position + 1 < len(self._axes[axis]):
                self._move(axis, position + 1)
                return True
            delattr(self, axis)
        return False


for _name, _member in vars(Config).items():
    if isinstance(_member, property):
        setattr(_Probe, _name, _member)


def verdicts(axes: Grid, rule: Callable[[Config], str | None]) -> Iterator[tuple[str | None, Grid]]:
    """Yields each region of the grid with the rule's result there, which holds for all axes that it did not read."""
    probe = _Probe(axes)
    while True:
        yield rule(cast(Config, probe)), probe.region()
        if not probe.advance():
            return
