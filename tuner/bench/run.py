"""Drives the benchmark: tunes the Triton baseline of each shape, and has the GPU worker time the comparison."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from typing import Any

from blocktune.configs.lookup import choose
from blocktune.kernels.errors import GpuError
from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.problem import ExpertLayer
from blocktune.spaces.space import Space
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.request import requested_problems
from blocktune.tuner.bench import Comparison, LayerComparison
from blocktune.tuner.bench.triton_baselines import as_mxfp4, depth_sweep, sweep_points, tile_sweep
from blocktune.tuner.evaluators.devices import evaluator_for
from blocktune.tuner.evaluators.gpu import GpuEvaluator
from blocktune.tuner.workers.pool import WorkerPool

JOB_SECONDS = 600.0
SWEPT_TILES, FINALISTS = 2, 3
_PACKAGE = "blocktune.tuner.bench"


def measuring_evaluator(workers: WorkerPool, space: Space, problems: Sequence[Problem]) -> GpuEvaluator:
    """Returns this machine's GPU, if it has one that can take all the problems."""
    evaluator = evaluator_for(workers, None, space, problems[0].kind)
    if not isinstance(evaluator, GpuEvaluator):
        raise GpuError("blocktune bench needs a GPU, and this machine has none.")
    for problem in problems:
        problem.op.require_tunable(problem, evaluator.gpu)
    return evaluator


def bench_gemm(problems: Sequence[Problem], function: str, workers: WorkerPool, gpu: Gpu) -> Iterator[Comparison]:
    """Times `function` beside the baselines. It is named as "module:function", and takes operands and a layout."""
    workers.renew()  # A worker that has compiled can no longer launch.
    # Errors are ignored here: a library that refuses a shape does so again in the comparison, which reports it.
    wait([workers.submit(f"{_PACKAGE}.libraries:warm", problem) for problem in problems])
    workers.renew()  # Those workers may hold a GPU context each.
    baselines = Baselines(problems, workers, gpu)
    for problem in problems:
        arguments = function, problem, baselines.finalists(problem)
        yield workers.gpu_worker.run(f"{_PACKAGE}.jobs:compare", *arguments, timeout=JOB_SECONDS)


def bench_task(task: str, function: str, workers: WorkerPool, gpu: Gpu) -> Iterator[Comparison]:
    """Checks `function` on the task's test shapes and timed shapes, and times it on the latter."""
    spec = TASKS[task]
    timed = requested_problems(spec.timed_shapes, None, task)
    baselines = Baselines(timed, workers, gpu)
    for problem in requested_problems(spec.test_shapes + spec.timed_shapes, None, task):
        finalists = baselines.finalists(problem) if problem in timed and problem.dtype != "fp8" else []
        arguments = task, function, problem, gpu, problem in timed, finalists
        us, outside = workers.gpu_worker.run(f"{_PACKAGE}.jobs:compare_task", *arguments, timeout=JOB_SECONDS)
        yield Comparison(problem, us, outside=outside)


def bench_experts(cases: Sequence[tuple[ExpertLayer, int]], workers: WorkerPool, gpu: Gpu) -> Iterator[LayerComparison]:
    """Times `moe` beside the baselines, for each layer and token count."""
    jobs, problems = f"{_PACKAGE}.expert_jobs", [problem for layer, m in cases for problem in layer.problems(m)]
    wait([workers.submit("blocktune.tuner.workers.jobs:build", p, choose(p, gpu).config, gpu, False) for p in problems])
    workers.renew()  # A worker that has compiled can no longer launch.
    variants = {case: workers.submit(f"{jobs}:variants_of", *case) for case in cases}
    # Errors are ignored here, as in `bench_gemm`.
    wait(
        [
            workers.submit(f"{jobs}:warm", *case, at, one)
            for case in cases
            for one in variants[case].result()
            for at in (0, 1)
        ]
    )
    workers.renew()
    for case in cases:
        yield workers.gpu_worker.run(f"{jobs}:compare", "blocktune", *case, timeout=JOB_SECONDS)


class Baselines:
    """Tunes the Triton baseline: vLLM's design for FP8, and `tl.dot_scaled` for FP4."""

    def __init__(self, problems: Sequence[Problem], workers: WorkerPool, gpu: Gpu) -> None:
        self._workers, self._gpu = workers, gpu
        self._builds: dict[object, Future[bool]] = {}
        for mx in (as_mxfp4(problem) for problem in problems if problem.dtype != "fp8"):
            for config in sweep_points(mx, gpu):
                self._build(mx, config)
        wait(self._builds.values())

    def finalists(self, problem: Problem) -> list[Any]:
        if problem.dtype != "fp8":
            return self._sweep(as_mxfp4(problem), sweep_points(as_mxfp4(problem), self._gpu))[:FINALISTS]
        tiles = self._sweep(problem, tile_sweep(problem.m))[:SWEPT_TILES]
        return self._sweep(problem, [point for tile in tiles for point in depth_sweep(tile)])[:FINALISTS]

    def _build(self, problem: Problem, config: Any) -> Future[bool]:
        if (key := (GEMM.specialization(problem), config.binary)) not in self._builds:
            self._builds[key] = self._workers.submit(f"{_PACKAGE}.triton_baselines:build", problem, config, self._gpu)
        return self._builds[key]

    def _sweep(self, problem: Problem, points: Sequence[Any]) -> list[Any]:
        builds = {config: self._build(problem, config) for config in points}
        fitting = [config for config, build in builds.items() if build.result()]
        return self._workers.gpu_worker.run(f"{_PACKAGE}.jobs:sweep_baseline", problem, fitting, timeout=JOB_SECONDS)
