"""The legal points of a space, and why the others are not."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.aliases import INERT_AXES, PROBLEM_AXES, Axes, spelled
from blocktune.kernels.gemm.config import AXES, LAUNCH_AXES, Config
from blocktune.kernels.gemm.constraints import (
    canonical,
    canonical_sharing,
    idle_axes,
    why_redundant,
    why_unbuildable,
    why_unfit,
)
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.regions import verdicts
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.space import Space

MAX_POINTS = 500_000
# Rejected points are counted region by region, so it is the regions that take time.
MAX_REGIONS = 400_000


@dataclass(frozen=True, eq=False)
class Points:
    """Legal points that run the same code count once."""

    legal: tuple[Config, ...]
    rejected: Counter[str]

    def values(self) -> dict[str, list[Any]]:
        return axis_values(self.legal)


def axis_values(configs: Collection[Config]) -> dict[str, list[Any]]:
    """What each axis takes among them."""
    return {axis: sorted({getattr(config, axis) for config in configs}) for axis in AXES}


def legal_points(space: Space, problem: Problem, gpu: Gpu) -> Points:
    buildable = buildable_points(space, problem.kind, gpu)
    reasons = [why_not_tried(problem, config, gpu) for config in buildable.legal]
    legal = tuple(config for config, reason in zip(buildable.legal, reasons, strict=True) if reason is None)
    return Points(legal, buildable.rejected + Counter(filter(None, reasons)))


def why_not_tried(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Of a buildable point."""
    return why_unfit(problem, config, gpu) or why_redundant(problem, config, gpu)


def axes_without_effect(space: Space, problem: Problem, gpu: Gpu) -> list[str]:
    """Those whose values collapse to one point in every pipeline of the space that this GPU has."""
    pipelines = {config.pipeline for config in buildable_points(space, problem.kind, gpu).legal}
    idle = [idle_axes(problem, pipeline, gpu) for pipeline in pipelines]
    ours = [axis for axis in AXES if idle and all(axis in axes for axes in idle)]
    return list(dict.fromkeys(ours + [spelled(axis) for axis in space.given if axis in INERT_AXES]))


def why_empty(space: Space, problem: Problem, gpu: Gpu) -> str:
    """One sentence for a space with no legal point, naming the axes that would each give it some if loosened."""
    suspects = [axis for axis in space.given if axis not in INERT_AXES and axis not in PROBLEM_AXES]
    loosen = [axis for axis in suspects if legal_points(space.without(axis), problem, gpu).legal]
    advice = " or ".join(loosen) or f"more than one of {', '.join(suspects)}"
    reasons = legal_points(space, problem, gpu).rejected.most_common(1)
    because = f", mostly because {reasons[0][0]}" if reasons else ""
    return f"No point of the space can run {problem} on {gpu.name}{because}; loosen {advice}."


def buildable_points(space: Space, kind: Problem, gpu: Gpu) -> Points:
    """The part of the work that all shapes share, and all cards of an architecture."""
    return _buildable_points(space, kind, Gpu(gpu.arch, gpu.arch, sms=1, memory_gib=0, l2_mib=0))


@lru_cache(maxsize=32)
def _buildable_points(space: Space, kind: Problem, gpu: Gpu) -> Points:
    """Launch axes are added last, since no rule here reads them."""
    kernels: dict[Config, list[dict[str, Any]]] = {}
    rejected: Counter[str] = Counter()
    regions = unmerged = total = 0
    for grid in map(dict, space.grids):
        grid |= {axis: (value,) for axis, value in idle_axes(kind, grid["pipeline"][0], gpu).items()}
        launches = _launches({axis: grid.pop(axis) for axis in LAUNCH_AXES})
        for reason, region in verdicts(_with_warps_merged(grid), partial(why_unbuildable, kind, gpu=gpu)):
            regions += 1
            _require_at_most(regions, MAX_REGIONS, "regions to go through")
            if reason:
                rejected[reason] += _size(region) * len(launches)
                continue
            unmerged += _size(region)
            _require_at_most(unmerged, MAX_POINTS, "buildable points")
            for config in (canonical(kind, Config(**point), gpu) for point in _combinations(region)):
                total += len(launches) * (config not in kernels)
                kernels[config] = launches
            _require_at_most(total, MAX_POINTS, "buildable points")
    legal = (_with_launch(config, launch) for config, launches in kernels.items() for launch in launches)
    return Points(tuple(legal), rejected)


def _with_launch(config: Config, launch: dict[str, Any]) -> Config:
    """Several times as fast as `replace`, which sets each field of a frozen class by a call of its own."""
    point = object.__new__(Config)
    vars(point).update(vars(config), **launch)
    return point


def _with_warps_merged(grid: Axes) -> Axes:
    """Only the number of warps is free."""
    _require_at_most(len(grid["warp_m"]) * len(grid["warp_n"]), MAX_REGIONS, "arrangements of warps")
    warps = dict.fromkeys(m * n for m in grid["warp_m"] for n in grid["warp_n"])
    return grid | {"warp_m": tuple(warps), "warp_n": (1,)}


def _launches(axes: Axes) -> list[dict[str, Any]]:
    _require_at_most(_size(axes), MAX_POINTS, "buildable points")
    distinct = dict.fromkeys(tuple(canonical_sharing(**point).items()) for point in _combinations(axes))
    return list(map(dict, distinct))


def _require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The space has more than {limit:,} {what}, which is the limit; give some axes fewer values.")


def _size(axes: Axes) -> int:
    return math.prod(map(len, axes.values()))


def _combinations(axes: Axes) -> Iterator[dict[str, Any]]:
    return (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))
