"""Tries configs with no GPU: compiles them for it, checks the portable kernel in the interpreter, and predicts."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from blocktune.configs.prior import Predictor
from blocktune.configs.records import PREDICTED, Outcome, Status
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.constraints import for_interpreter
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.interpreter import interpret
from blocktune.kernels.runtime.subprocesses import WorkerLost
from blocktune.kernels.vllm_gemm.config import VllmConfig
from blocktune.tuner.evaluators.base import failure
from blocktune.tuner.workers.pool import WorkerPool

# The cost model cannot see a spill. This is no measurement: it only puts a binary that spills behind the others.
SPILL_SLOWDOWN = 1.5


class PredictedEvaluator:
    source = PREDICTED

    def __init__(self, workers: WorkerPool, gpu: Gpu) -> None:
        self.gpu, self._pool = gpu, workers.pool

    def compiled(self, problem: Problem) -> Collection[Config]:
        return self._pool.requested(problem)

    def expect(self, problem: Problem, config: Config) -> None:
        self._pool.build(problem, config, self.gpu, find_spills=True)

    def evaluate(self, problem: Problem, config: Config, cutoff_us: float = math.inf) -> Outcome:
        wrong = _wrong_in_the_interpreter(problem, config)
        built = self._pool.build(problem, config, self.gpu, find_spills=True).result()
        if not built.ok:
            return built
        us = float(Predictor([config], problem.kind, self.gpu).microseconds(problem)[0])
        return wrong or replace(built, us=round(us * (SPILL_SLOWDOWN if built.detail else 1), 3))

    def race(self, problem: Problem, configs: Sequence[Config]) -> list[Outcome]:
        return [self.evaluate(problem, config) for config in configs]


def _wrong_in_the_interpreter(problem: Problem, config: Config) -> Outcome | None:
    if isinstance(config, VllmConfig):
        # The interpreter has no fnuz types, and truncates to bf16 where a GPU rounds.
        kind = replace(problem.kind, fnuz=False, out_dtype="fp16")
        tiles = VllmConfig(tile_m=config.tile_m, tile_n=config.tile_n, tile_k=config.tile_k)
        return _interpreted("blocktune.kernels.vllm_gemm.kernel:interpreted_mismatch", kind, False, tiles)
    portable = for_interpreter(problem.kind, config.weight_layout, config)
    return _interpreted("blocktune.kernels.gemm.interpret:mismatch", problem.kind, problem.batch > 1, portable)


@cache
def _interpreted(job: str, kind: Problem, batched: bool, config: Config) -> Outcome | None:
    """Runs a shape that is just over a tile each way, with a step for each part of k and a tail where one is legal."""
    k = config.tile_k * config.split_k + (32 if config.pad_k else config.tile_k)
    small = replace(kind, m=config.tile_m + 3, n=config.tile_n + 5, k=k, batch=1 + batched)
    try:
        mismatch = interpret(job, small, config)
    except (RuntimeError, WorkerLost) as error:
        return failure(error, Status.CRASH)
    return Outcome(Status.WRONG_ANSWER, detail=mismatch) if mismatch else None
