"""Translates the axes of a space file, which may have Composable Kernel's (CK's) names, to those of our kernels."""

from collections.abc import Iterable
from typing import Any

from blocktune.kernels.formats import GROUPS_K, GROUPS_N
from blocktune.kernels.gemm.config import AXES, DEFAULTS, NAMED_VALUES, PIPELINES
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Axes, combinations

Grid = dict[str, tuple[Any, ...]]  # every axis with its values

# These change the answer, so each of their values is another problem.
PROBLEM_AXES = {"group_size_n": ("group_n", GROUPS_N), "group_size_k": ("group_k", GROUPS_K)}
# No kernel here has these parameters: it always masks m and n, and its MMA's other sizes follow from `warp_tile_m`.
INERT_AXES = {"pad_m": True, "pad_n": True, "permute_n": True, "ck_warp_tile_n": 1, "warp_tile_k": 1}
_RENAMED = {"k_block_per_cu": "blocks_per_sm"}
_SCHEDULERS = {"intrawave": ("cooperative",), "interwave": ("pingpong",), "default": NAMED_VALUES["scheduler"]}
# The pipelines of ours that a name stands for.
_PIPELINES = {
    **{name: (name,) for name in PIPELINES},
    "mem": ("pointer",),
    **dict.fromkeys(("compv3", "compv4", "comp_async", "preshufflev2"), PIPELINES),
}
# For `check_like`: each axis's choices, or a default that shows its kind.
AXIS_MODELS: dict[str, Any] = {
    **DEFAULTS,
    **NAMED_VALUES,
    **INERT_AXES,
    "warp_k": 1,
    **{theirs: DEFAULTS[ours] for theirs, ours in _RENAMED.items()},
    "pipeline": tuple(_PIPELINES),
    "scheduler": (*NAMED_VALUES["scheduler"], *_SCHEDULERS),
    **{axis: choices for axis, (_, choices) in PROBLEM_AXES.items()},
}
DEEP_STAGES = 3


def grids_for(given: Axes, grid: Grid) -> list[Grid]:
    """Applies a space file's axes to one pipeline's grid. Returns a grid for each of its names that applies."""
    ours = {_RENAMED.get(axis, axis): values for axis, values in given.items() if _RENAMED.get(axis, axis) in AXES}
    if "scheduler" in given:
        schedulers = (scheduler for name in given["scheduler"] for scheduler in _SCHEDULERS.get(name, (name,)))
        ours["scheduler"] = tuple(dict.fromkeys(schedulers))
    merged = grid | ours | {"pipeline": grid["pipeline"]}
    if "warp_k" in given:  # Only the number of warps is free.
        products = (m * k for m in merged["warp_m"] for k in given["warp_k"])
        merged["warp_m"] = tuple(dict.fromkeys(products))
    deep = {"stages": tuple(stages for stages in merged["stages"] if stages >= DEEP_STAGES)}
    narrowed: dict[str, Grid] = {"compv4": deep, "comp_async": deep, "preshufflev2": {"preshuffle": (True,)}}
    names = [name for name in given.get("pipeline", PIPELINES) if grid["pipeline"][0] in _PIPELINES[name]]
    if any(name not in narrowed for name in names):
        return [merged]
    return [merged | narrowed[name] for name in names if all(narrowed[name].values())]


def problems_in(given: Axes, requested: Iterable[Problem]) -> list[Problem]:
    """Returns each of the problems with each scale group that a space file lists."""
    listed = {setting: given[axis] for axis, (setting, _) in PROBLEM_AXES.items() if axis in given}
    variants = (Problem.create(**one.as_dict() | groups) for one in requested for groups in combinations(listed))
    return list(dict.fromkeys(variants))
