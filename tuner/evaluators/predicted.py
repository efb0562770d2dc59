"""Tries configs with no GPU: compiles them for one, checks them in Triton's interpreter, and predicts their times."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from blocktune.configs.prior import Predictor
from blocktune.configs.records import PREDICTED, Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.runtime.subprocesses import WorkerLost
from blocktune.tuner.evaluators.base import Evaluator, failure
from blocktune.tuner.workers.pool import WorkerPool

# The cost model cannot see a spill. This is no measurement: it only puts a binary that spills behind the others.
SPILL_SLOWDOWN = 1.5


class PredictedEvaluator(Evaluator):
    source = PREDICTED

    def __init__(self, workers: WorkerPool, gpu: Gpu) -> None:
        self.gpu, self._workers = gpu, workers
        self._interpreted = cache(_interpreted)

    def compiled(self, problem: BaseProblem) -> Collection[BaseConfig]:
        return self._workers.requested(problem, self.gpu)

    def precompile(self, problem: BaseProblem, config: BaseConfig) -> None:
        self._workers.build(problem, config, self.gpu, find_spills=True)

    def evaluate(self, problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
        built = self._workers.build(problem, config, self.gpu, find_spills=True).result()
        if not built.ok:
            return built
        if (case := problem.op.interpreter_case(problem, config)) and (wrong := self._interpreted(*case)):
            return wrong
        predictor = Predictor([config], problem.kind, self.gpu)
        us = float(predictor.microseconds(problem)[0]) * (SPILL_SLOWDOWN if built.detail else 1)
        return replace(built, us=round(us, 3)) if predictor.model.has_predictions else built


def _interpreted(problem: BaseProblem, config: BaseConfig) -> Outcome | None:
    try:
        mismatch = interpret("blocktune.tuner.workers.case:interpreted_mismatch", problem, config)
    except (RuntimeError, WorkerLost) as error:
        return failure(error, Status.CRASH)
    return Outcome(Status.WRONG_ANSWER, detail=mismatch) if mismatch else None
