"""One problem's tensors on the GPU: the reference, and enough copies of the operands to keep L2 cold."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from blocktune.kernels.config import WeightLayout
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.operands import Operands
from blocktune.kernels.problem import Problem
from blocktune.kernels.reference import Reference
from blocktune.kernels.samples import random_operands
from blocktune.tuner.timing import GraphTimer, use_side_stream

T = TypeVar("T")
# A graph runs about this long, so that the cost of starting it is lost among its launches.
GRAPH_US = 1000
FEWEST_LAUNCHES, MOST_LAUNCHES = 2, 32
# The bytes that pass between two uses of a tensor, in sizes of L2.
COLD_TRAFFIC = 2.5


class Rig:
    def __init__(self, problem: Problem, gpu: Gpu, floor_us: float) -> None:
        use_side_stream()
        self.gpu = gpu
        operands = random_operands(problem, "cuda")
        self.reference = Reference.of(operands)
        self._launches = min(max(round(GRAPH_US / floor_us), FEWEST_LAUNCHES), MOST_LAUNCHES)
        cold_bytes = int(COLD_TRAFFIC * gpu.l2_mib * MIB)
        wanted = math.ceil(cold_bytes / problem.bytes_moved)
        self.plain_sets = [operands, *(operands.clone() for _ in range(min(wanted, self._launches) - 1))]
        # With too few launches to overflow L2, each has its own operands, and L2 is emptied before the graph.
        self._flush = torch.zeros(cold_bytes // 4, device="cuda") if wanted > self._launches else None
        self._sets: dict[WeightLayout, list[Operands]] = {}

    def operand_sets(self, layout: WeightLayout) -> list[Operands]:
        if layout not in self._sets:
            self._sets[layout] = [operands.with_weight_layout(layout) for operands in self.plain_sets]
        return self._sets[layout]

    def timer(self, run: Callable[[T], object], sets: Sequence[T]) -> GraphTimer:
        """`sets` stand for the operand sets, one each. `run` has been called once, so that it is compiled."""
        whole_turns = math.ceil(self._launches / len(sets))
        return GraphTimer(run, list(sets) * whole_turns, self._flush)

    def mismatch(self, sets: Sequence[Operands], run: Callable[[], object]) -> str | None:
        """What `run` leaves wrong in these sets' outputs. They start as NaN, so an unwritten element shows."""
        for operands in sets:
            operands.out.fill_(torch.nan)
        run()
        return next(filter(None, (self.reference.mismatch(operands.out) for operands in sets)), None)
