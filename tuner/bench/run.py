"""Times tuned `gemm` beside its peers, shape by shape."""

import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any

from blocktune.kernels.gemm.op import GEMM
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.spaces.workloads.presets import TASKS
from blocktune.spaces.workloads.request import problems_of
from blocktune.tuner.bench.triton_baselines import depth_sweep, mx_twin, sweep_points, tile_sweep
from blocktune.tuner.workers.pool import WorkerPool

OURS = "blocktune"
JOB_SECONDS = 600.0
SWEPT_TILES, FINALISTS = 2, 3
_JOBS = "blocktune.tuner.bench.jobs"


@dataclass(frozen=True)
class Comparison:
    problem: Problem
    us: dict[str, float]
    left_out: dict[str, str] = field(default_factory=dict)
    imprecise: dict[str, str] = field(default_factory=dict)  # peers that are timed, though they miss our check
    outside: int = 0  # elements beyond a task's tolerance


def bench_gemm(problems: Sequence[Problem], function: str, workers: WorkerPool, gpu: Gpu) -> Iterator[Comparison]:
    """Times `function`, named as "module:function", which takes operands and their weight's layout."""
    workers.renew()  # A worker that has compiled can no longer launch.
    # What a peer refuses here, it refuses again in the comparison, which says so.
    wait([workers.submit("blocktune.tuner.bench.libraries:warm", problem) for problem in problems])
    workers.renew()  # Those workers may hold a GPU context each.
    baselines = Baselines(problems, workers, gpu)
    for problem in problems:
        arguments = function, problem, baselines.finalists(problem)
        yield Comparison(problem, *workers.gpu_worker.run(f"{_JOBS}:compare", *arguments, timeout=JOB_SECONDS))


def bench_task(task: str, function: str, workers: WorkerPool, gpu: Gpu) -> Iterator[Comparison]:
    """Checks `function` on the task's test shapes and timed shapes, and times it on the latter."""
    spec = TASKS[task]
    timed = problems_of(spec.timed_shapes, spec.dtype, **spec.settings)
    baselines = Baselines(timed, workers, gpu)
    for problem in problems_of(spec.test_shapes + spec.timed_shapes, spec.dtype, **spec.settings):
        finalists = baselines.finalists(problem) if problem in timed and problem.dtype != "fp8" else []
        arguments = task, function, problem, gpu, problem in timed, finalists
        us, outside = workers.gpu_worker.run(f"{_JOBS}:compare_task", *arguments, timeout=JOB_SECONDS)
        yield Comparison(problem, us, outside=outside)


class Baselines:
    """Tunes the Triton kernel that stands beside the peers: vLLM's design for FP8, and `tl.dot_scaled` for FP4."""

    def __init__(self, problems: Sequence[Problem], workers: WorkerPool, gpu: Gpu) -> None:
        self._workers, self._gpu = workers, gpu
        self._builds: dict[object, Future[bool]] = {}
        for twin in (mx_twin(problem) for problem in problems if problem.dtype != "fp8"):
            for config in sweep_points(twin, gpu):
                self._build(twin, config)
        wait(self._builds.values())

    def finalists(self, problem: Problem) -> list[Any]:
        if problem.dtype != "fp8":
            return self._sweep(mx_twin(problem), sweep_points(mx_twin(problem), self._gpu))[:FINALISTS]
        tiles = self._sweep(problem, tile_sweep(problem.m))[:SWEPT_TILES]
        return self._sweep(problem, [point for tile in tiles for point in depth_sweep(tile)])[:FINALISTS]

    def _build(self, problem: Problem, config: Any) -> Future[bool]:
        if (key := (GEMM.specialization(problem), config.binary)) not in self._builds:
            self._builds[key] = self._workers.submit(
                "blocktune.tuner.bench.triton_baselines:build", problem, config, self._gpu
            )
        return self._builds[key]

    def _sweep(self, problem: Problem, points: Sequence[Any]) -> list[Any]:
        builds = {config: self._build(problem, config) for config in points}
        fitting = [config for config, build in builds.items() if build.result()]
        return self._workers.gpu_worker.run(f"{_JOBS}:sweep_baseline", problem, fitting, timeout=JOB_SECONDS)


def geometric_means(comparisons: Sequence[Comparison]) -> dict[str, dict[str, float]]:
    """For each contender, its mean time and our speed over its, on the shapes that it ran."""
    means = {}
    for name in dict.fromkeys(name for comparison in comparisons for name in comparison.us):
        ran = [comparison.us for comparison in comparisons if name in comparison.us]
        means[name] = {
            "us": statistics.geometric_mean(us[name] for us in ran),
            "speedup": statistics.geometric_mean(us[name] / us[OURS] for us in ran),
            "shapes": len(ran),
        }
    return means
