"""One problem's tensors on the GPU: the reference, and enough copies of the operands to keep L2 cold."""

from collections.abc import Callable

import torch

from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.cost_model import floor_us
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.reference import Reference
from blocktune.kernels.gpus import Gpu
from blocktune.tuner.workers.timing import RotatingBuffers


class BenchmarkCase:
    def __init__(self, problem: Problem, gpu: Gpu) -> None:
        self.gpu = gpu
        self.rotation = RotatingBuffers(problem.bytes_moved, floor_us(problem, gpu), gpu)
        operands = random_operands(problem, "cuda")
        self.reference = Reference.from_operands(operands)
        self.plain_sets = [operands, *(operands.clone() for _ in range(self.rotation.copies - 1))]
        self._sets: dict[WeightLayout, list[Operands]] = {}

    def operand_sets(self, layout: WeightLayout) -> list[Operands]:
        if layout not in self._sets:
            self._sets[layout] = [operands.with_weight_layout(layout) for operands in self.plain_sets]
        return self._sets[layout]

    def mismatch(self, operands: Operands, run: Callable[[], object]) -> str | None:
        """What `run` leaves wrong in this set's output, which starts as NaN so that an unwritten element shows."""
        operands.out.fill_(torch.nan)
        run()
        return self.reference.mismatch(operands.out)
