"""What the prior and a search know about a config: which groups it is in, and what situation a problem puts it in."""

import math
from collections.abc import Mapping, Sequence
from operator import attrgetter

import numpy as np

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.plan import mma_of
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.encoding import group_numbers

TILE = ("pipeline", "tile_m", "tile_n", "swap", "warps", "scheduler")
SHARING = ("split_k", "stream_k")
TILING = (*TILE, *SHARING)
# No tile is lower, so all smaller m do the same work.
LOWEST_TILE = 16
LEVELS = 16


class Features:
    """Of fixed configs. Every field of theirs is an axis, so a new one needs no change here."""

    def __init__(self, configs: Sequence[Config], known: Mapping[str, np.ndarray]) -> None:
        """`known` holds the columns that are at hand already."""
        self.columns = {
            axis: known[axis] if axis in known else np.array(list(map(attrgetter(axis), configs)))
            for axis in vars(configs[0])
        }
        # Only their number is free.
        self.columns["warps"] = self.columns.pop("warp_m") * self.columns.pop("warp_n")
        self.codes = {axis: np.unique(column, return_inverse=True)[1] for axis, column in self.columns.items()}
        self.varying = [axis for axis, codes in self.codes.items() if codes.any()]
        self._groups: dict[tuple[str, ...], np.ndarray] = {}

    def groups(self, axes: tuple[str, ...]) -> np.ndarray:
        """The same number for configs that agree in these axes."""
        varying = tuple(axis for axis in axes if axis in self.varying) or axes[:1]
        if varying not in self._groups:
            self._groups[varying] = group_numbers(self.codes[axis] for axis in varying)
        return self._groups[varying]

    def group_names(self, axes: tuple[str, ...]) -> list[str]:
        groups = self.groups(axes)
        members = np.zeros(groups.max() + 1, dtype=int)
        members[groups] = np.arange(len(groups))
        values = (self.columns[axis][members].tolist() for axis in axes)
        return [" ".join(map(str, group)) for group in zip(*values, strict=True)]

    def levels(self, problem: Problem, gpu: Gpu) -> dict[str, np.ndarray]:
        """How each config meets the problem, in whole numbers below LEVELS."""
        axes = ("tile_m", "tile_n", "tile_k", "split_k")
        tile_m, tile_n, tile_k, split_k = (self.columns[axis].astype(np.float32) for axis in axes)
        m, n, k = (np.float32(max(size, 1)) for size in problem.shape)
        tiles = np.ceil(m / tile_m) * np.ceil(n / tile_n)
        waves = tiles * split_k * np.float32(max(problem.batch, 1) / gpu.sms)
        levels = {
            "waves": np.ceil(1.5 * np.log2(waves)) + 5,
            "steps": 1.5 * np.log2(np.ceil(k / (tile_k * split_k))),
            "fill": 6 * waves / np.ceil(waves),
            "padding": np.ceil(3 * np.log2(tiles * tile_m * tile_n / (m * n)) - 0.1),
        }
        return {name: level.clip(0, LEVELS - 1).astype(np.intp) for name, level in levels.items()}


def scope(kind: Problem, gpu: Gpu) -> str:
    """What is learned in one scope says nothing in another: the kernels are different code there."""
    return f"{gpu.arch} {mma_of(kind, gpu)} {kind.a.element.bits}x{kind.b.element.bits}"


def situations(problem: Problem, gpu: Gpu) -> list[str]:
    """The classes that a problem is in. Those of a size overlap, so that close sizes share most of them."""
    m, n, k = (math.log2(max(size, LOWEST_TILE)) for size in problem.shape)
    outputs = m + n + math.log2(max(problem.batch, 1) / gpu.sms)
    sizes = {"m": m, "k": k, "outputs": outputs}
    classes = [f"{name}{shift}={int(size + shift) // 2}" for name, size in sizes.items() for shift in (0, 1)]
    settings = problem.dtype, problem.quant, problem.group_n, problem.group_k, problem.layout
    return ["any", "kind=" + ",".join(map(str, settings)), *classes]
