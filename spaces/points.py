"""The legal points of a space, and why the others are not."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from blocktune.kernels.config import AXES, LAUNCH_AXES, Config
from blocktune.kernels.errors import InputError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.kernels.rules import canonical, canonical_sharing, idle_axes, why_redundant, why_unbuildable, why_unfit
from blocktune.spaces.space import Space

MOST_POINTS = 1_000_000


@dataclass(frozen=True, eq=False)
class Points:
    """Legal points that run the same code count once."""

    legal: tuple[Config, ...]
    rejected: Counter[str]

    def values(self) -> dict[str, list[Any]]:
        """What each axis takes among the legal points."""
        return {axis: sorted({getattr(config, axis) for config in self.legal}) for axis in AXES}


def legal_points(space: Space, problem: Problem, gpu: Gpu) -> Points:
    buildable = buildable_points(space, problem.kind, gpu)
    reasons = [why_unfit(problem, config, gpu) or why_redundant(problem, config, gpu) for config in buildable.legal]
    legal = tuple(config for config, reason in zip(buildable.legal, reasons, strict=True) if reason is None)
    return Points(legal, buildable.rejected + Counter(filter(None, reasons)))


def axes_without_effect(space: Space, problem: Problem, gpu: Gpu) -> list[str]:
    """Those whose values collapse to one point in every pipeline of the space."""
    idle = [idle_axes(problem, dict(grid)["pipeline"][0], gpu) for grid in space.grids]
    return [axis for axis in AXES if all(axis in axes for axes in idle)]


def buildable_points(space: Space, kind: Problem, gpu: Gpu) -> Points:
    """The part of the work that all shapes share, and all cards of an architecture."""
    return _buildable_points(space, kind, Gpu(gpu.arch, gpu.arch, sms=1, memory_gib=0, l2_mib=0))


@lru_cache(maxsize=32)
def _buildable_points(space: Space, kind: Problem, gpu: Gpu) -> Points:
    """Launch axes are added last, since no rule here reads them."""
    legal: list[Config] = []
    rejected: Counter[str] = Counter()
    for grid in map(dict, space.grids):
        grid |= {axis: (value,) for axis, value in idle_axes(kind, grid["pipeline"][0], gpu).items()}
        points = _combinations({axis: grid.pop(axis) for axis in LAUNCH_AXES})
        launches = [
            dict(items) for items in dict.fromkeys(tuple(canonical_sharing(**point).items()) for point in points)
        ]
        kernels: dict[Config, None] = {}
        for config in (Config(**point) for point in _combinations(grid)):
            if reason := why_unbuildable(kind, config, gpu):
                rejected[reason] += len(launches)
            else:
                kernels[canonical(kind, config, gpu)] = None
        _require_within_limit(len(legal) + len(kernels) * len(launches))
        legal += (Config(**vars(config) | launch) for config in kernels for launch in launches)
    return Points(tuple(legal), rejected)


def _require_within_limit(count: int) -> None:
    if count > MOST_POINTS:
        raise InputError(f"The space has at least {count:,} points to go through, and the limit is {MOST_POINTS:,}.")


def _combinations(axes: Mapping[str, tuple[Any, ...]]) -> Iterator[dict[str, Any]]:
    _require_within_limit(math.prod(map(len, axes.values())))
    return (dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values()))
