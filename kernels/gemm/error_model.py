"""How the GEMM cost model's errors are structured, which the learned prior and the guided sampler both rely on."""

import math
from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from blocktune.kernels.cost_model import LEVELS, Columns, Group
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import AnalyticModel
from blocktune.kernels.gemm.plan import mma_of
from blocktune.kernels.gemm.portable.constraints import may_spill
from blocktune.kernels.gemm.problem import MIN_TILE, Problem
from blocktune.kernels.gpus import Gpu

TILE = ("pipeline", "tile_m", "tile_n", "swap", "warps", "scheduler")
SHARING = ("split_k", "stream_k")
TILING = (*TILE, *SHARING)
_MAJOR_ERRORS = {("pipeline",): 0.2, TILE: 0.06, ("pipeline", *SHARING): 0.04, TILING: 0.03}
_SIDE_ERRORS: dict[Group, float] = {("pipeline", "swap", "tile_m"): 0.03, ("pipeline", "swap", "tile_n"): 0.03}
_AXIS_ERRORS = {"group_m": 0.015, "a_preshuffle_quant": 0.015, "b_preshuffle_quant": 0.015}
_AXIS_LENGTHS = {
    **dict.fromkeys(("pipeline", "tile_m", "tile_n"), 3.0),
    **dict.fromkeys(("tile_k", "swap", "stages"), 1.0),
    **dict.fromkeys(("group_m", "a_preshuffle_quant"), 0.05),
}
# Where memory is the limit, the portable kernel is predicted to be level with the other. It has never been measured so.
PORTABLE_PENALTY = 1.15


class GemmCostModel(AnalyticModel):
    axis_error, local_error = 0.025, 0.04
    prior_tables: ClassVar[dict[Group, tuple[float, float]]] = {
        ("pipeline",): (0.3, 0.02),
        ("pipeline", "swap", "tile_m"): (0.03, 0.008),
        ("pipeline", "swap", "tile_n"): (0.03, 0.008),
        ("pipeline", *SHARING, "reduction_strategy"): (0.03, 0.008),
        TILE: (0.05, 0.008),
        (*TILE, "tile_k", "stages", "blocks_per_sm"): (0.025, 0.0),
    }
    # Each of these costs every lookup more than the others do.
    level_tables: ClassVar[dict[Group, dict[str, float]]] = {
        ("pipeline",): dict.fromkeys(("waves", "steps", "fill", "padding"), 0.02),
        ("pipeline", "stages"): {"steps": 0.01},
        ("pipeline", "blocks_per_sm", "scheduler"): {"waves": 0.015},
        ("pipeline", *SHARING, "reduction_strategy"): {"waves": 0.01},
        TILE: {"waves": 0.01, "steps": 0.01},
    }

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        super().__init__(configs, kind, gpu)
        self._configs = configs
        # The kernels are different code in each scope, so what is learned in one says nothing in another.
        self.scope = f"{gpu.arch} {mma_of(kind, gpu)} {kind.a.element.bits}x{kind.b.element.bits}"

    def untuned_penalties(self) -> np.ndarray:
        portable = [np.inf if may_spill(config, self._gpu) else PORTABLE_PENALTY for config in self._configs]
        return np.where(self._specialized, 1, portable)

    def error_terms(self, varying: Sequence[str]) -> tuple[dict[Group, float], dict[Group, float]]:
        others = (axis for axis in varying if axis not in TILING)
        return _MAJOR_ERRORS, _SIDE_ERRORS | {("pipeline", a): _AXIS_ERRORS.get(a, self.axis_error) for a in others}

    def axis_length(self, axis: str) -> float:
        return _AXIS_LENGTHS.get(axis, 0.4)

    def situations(self, problem: Problem) -> list[str]:
        """The classes of each size overlap, so that close sizes share most of them."""
        m, n, k = (math.log2(max(size, MIN_TILE)) for size in problem.shape)
        sizes = {"m": m, "k": k, "outputs": m + n + math.log2(max(problem.batch, 1) / self._gpu.sms)}
        classes = [f"{name}{shift}={int(size + shift) // 2}" for name, size in sizes.items() for shift in (0, 1)]
        settings = problem.dtype, problem.quant, problem.group_n, problem.group_k, problem.layout
        return ["any", "kind=" + ",".join(map(str, settings)), *classes]

    def levels(self, problem: Problem) -> Columns:
        axes = ("tile_m", "tile_n", "tile_k", "split_k")
        tile_m, tile_n, tile_k, split_k = (self.columns[axis].astype(np.float32) for axis in axes)
        m, n, k = (np.float32(max(size, 1)) for size in problem.shape)
        tiles = np.ceil(m / tile_m) * np.ceil(n / tile_n)
        waves = tiles * split_k * np.float32(max(problem.batch, 1) / self._gpu.sms)
        levels = {
            "waves": np.ceil(1.5 * np.log2(waves)) + 5,
            "steps": 1.5 * np.log2(np.ceil(k / (tile_k * split_k))),
            "fill": 6 * waves / np.ceil(waves),
            "padding": np.ceil(3 * np.log2(tiles * tile_m * tile_n / (m * n)) - 0.1),
        }
        return {name: level.clip(0, LEVELS - 1).astype(np.intp) for name, level in levels.items()}

    def has_same_grid(self, config: Config, first: Problem, second: Problem) -> bool:
        return len({(ceil_div(m, config.tile_m), n, k) for m, n, k in (first.shape, second.shape)}) == 1
