"""Predicts a grouped GEMM's time with the dense model, from the tiles that the trials' routings take on average."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import GemmCostModel
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.problem import GroupedProblem


class GroupedCostModel(GemmCostModel):
    def __init__(self, configs: Sequence[Config], kind: Problem, gpu: Gpu) -> None:
        super().__init__(configs, kind, gpu)
        self.scope = f"grouped {self.scope}"
        self._heights, self._height_of = np.unique(self.axes["tile_m"], return_inverse=True)

    def row_tiles(self, problem: Problem) -> np.ndarray:
        assert isinstance(problem, GroupedProblem)
        tiles = np.ceil(problem.row_counts / self._heights[:, None, None]).sum(2).mean(1)
        return tiles.astype(np.float32)[self._height_of]

    def situations(self, problem: Problem) -> list[str]:
        assert isinstance(problem, GroupedProblem)
        rows, width, k = (2**size for size in problem.log_sizes)
        like = replace(problem.dense, m=round(rows), n=round(width), k=round(k))
        return [*super().situations(like), f"order={problem.order},{problem.is_gated}"]

    def has_same_grid(self, config: Config, first: Problem, second: Problem) -> bool:
        return False
