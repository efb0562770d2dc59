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
# Fitted to searches of five expert layers on an H100.
SPECIALIZED_COSTS = Costs(
    launch=0.781, mma_factor=1.11, operand_read=0.00683, load=0.0124, l2_load=0.038, latency=0.668, step=0.00801,
    promote=0.000703, column_scales=0.0255, tile=0.0435, store=0.0208, barrier=1.19, partial=0.0465,
    overlap_factor=0.762, fragments=0.0217, plain=0.0344, late_trigger=0.633, tail=0.0557, pass_factor=0.481,
    activation_factor=5.13,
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
