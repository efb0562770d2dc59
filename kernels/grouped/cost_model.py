"""Predicts a grouped GEMM's time with the dense model, from the tiles that the trials' routings take on average."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import COSTS, Costs, GemmCostModel
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.problem import GroupedProblem

LAST_RESORT = 100
# Fitted to searches of four expert layers on an H100.
SPECIALIZED_COSTS = Costs(
    launch=0.951, mma_factor=1.21, operand_read=0.00604, load=0.0128, l2_load=0.0434, latency=0.669, step=0.0149,
    promote=0.00112, column_scales=0.0213, tile=0.035, store=0.0282, barrier=0.687, partial=0.0816,
    overlap_factor=0.708, fragments=0.0211, plain=0.0344, late_trigger=0.504, scatter_factor=1.04, tail=0.151,
    pass_factor=1.23, activation_factor=3.93,
)  # fmt: skip


class GroupedCostModel(GemmCostModel):
    costs: ClassVar[dict[str, Costs]] = COSTS | {"specialized": SPECIALIZED_COSTS}

    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        super().__init__(configs, kind, gpu)
        self.scope = f"grouped {self.scope}"
        self._heights, self._height_of = np.unique(self.axes["tile_m"], return_inverse=True)

    def row_tiles(self, problem: Problem) -> np.ndarray:
        assert isinstance(problem, GroupedProblem)
        return problem.mean_row_tiles(self._heights).astype(np.float32)[self._height_of]

    def untuned_penalties(self) -> np.ndarray:
        """Searches try few portable configs beside the specialized ones, so the prior cannot rank those."""
        return super().untuned_penalties() * np.where(self._specialized, 1, LAST_RESORT)

    def situations(self, problem: Problem) -> list[str]:
        assert isinstance(problem, GroupedProblem)
        rows, width, k = (2**size for size in problem.log_sizes)
        like = replace(problem.dense, m=round(rows), n=round(width), k=round(k))
        return [*super().situations(like), f"order={problem.order},{problem.is_gated}"]

    def carries_over(self, config: Config, first: Problem, second: Problem) -> bool:
        """The grid follows the routing anyway, and the nearest winner measures faster than the predicted one."""
        return config.pipeline == "specialized"
