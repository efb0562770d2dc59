"""Tries configs with no GPU: compiles them for it, checks the portable kernel in the interpreter, and predicts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from blocktune.configs.cost_model import CostModel
from blocktune.configs.records import PREDICTED, Outcome, Status
from blocktune.kernels.config import Config
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.interpreter import interpret
from blocktune.kernels.problem import Problem
from blocktune.kernels.processes import WorkerLost
from blocktune.kernels.rules import for_interpreter
from blocktune.tuner.judge import failure
from blocktune.tuner.workshop import Workshop


class PredictingJudge:
    source = PREDICTED

    def __init__(self, workshop: Workshop, gpu: Gpu) -> None:
        self.gpu, self._pool = gpu, workshop.pool

    def compiled(self, problem: Problem) -> Collection[Config]:
        return self._pool.requested(problem)

    def expect(self, problem: Problem, config: Config) -> None:
        # The cost model cannot see a spill, so it must not rank a binary that has one.
        self._pool.build(problem, config, self.gpu, refuse_spills=True)

    def try_config(self, problem: Problem, config: Config) -> Outcome:
        wrong = _interpreted(
            problem.kind, problem.batch > 1, for_interpreter(problem.kind, config.weight_layout, config)
        )
        unbuilt = self._pool.build(problem, config, self.gpu, refuse_spills=True).result()
        return unbuilt or wrong or self.race(problem, [config])[0]

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        times = CostModel(configs, problem.kind, self.gpu).microseconds(problem)
        return [Outcome(Status.OK, round(float(us), 3)) for us in times]


@cache
def _interpreted(kind: Problem, batched: bool, config: Config) -> Outcome | None:
    """Runs a shape that is just over a tile each way, with a step for each part of k and a tail where one is legal."""
    k = config.tile_k * config.split_k + (32 if config.pad_k else config.tile_k)
    small = replace(kind, m=config.tile_m + 3, n=config.tile_n + 5, k=k, batch=1 + batched)
    try:
        mismatch = interpret("blocktune.kernels.interpreted:mismatch", small, config)
    except (RuntimeError, WorkerLost) as error:
        return failure(error, Status.CRASH)
    return Outcome(Status.WRONG_ANSWER, detail=mismatch) if mismatch else None
