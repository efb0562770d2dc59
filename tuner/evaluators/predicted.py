"""Tries configs with no GPU: compiles them for one, checks them in Triton's interpreter, and predicts their times."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cache, cached_property

from blocktune.configs.prior import Predictor
from blocktune.configs.records import PREDICTED, Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.interpreter import interpreter_server
from blocktune.kernels.runtime.subprocesses import Worker, WorkerLost
from blocktune.tuner.evaluators.base import Evaluator, failure
from blocktune.tuner.workers.pool import WorkerPool

# The cost model cannot see a spill. This is no measurement: it only puts a binary that spills behind the others.
SPILL_SLOWDOWN = 1.5
HANG_SECONDS = 300.0


class PredictedEvaluator(Evaluator):
    source = PREDICTED

    def __init__(self, workers: WorkerPool, gpu: Gpu, hang_seconds: float = HANG_SECONDS) -> None:
        self.gpu, self._workers, self._hang_seconds = gpu, workers, hang_seconds
        self._interpreted = cache(self._interpret)

    @cached_property
    def interpreter(self) -> Worker:
        return Worker(interpreter_server())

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

    def _interpret(self, problem: BaseProblem, config: BaseConfig) -> Outcome | None:
        job = "blocktune.tuner.workers.case:interpreted_mismatch"
        try:
            if not (mismatch := self.interpreter.run(job, problem, config, timeout=self._hang_seconds)):
                return None
        except (RuntimeError, WorkerLost) as error:
            return failure(error, Status.CRASH)
        self.interpreter.stop()  # A wrong kernel may have written anywhere.
        return Outcome(Status.WRONG_ANSWER, detail=mismatch)
