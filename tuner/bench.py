"""Times tuned `gemm` beside its peers, shape by shape."""

import importlib.util
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, field

from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.spaces.knobs import Knobs
from blocktune.spaces.workloads import TASKS, problems_of
from blocktune.tuner.serving_knobs import depth_sweep, tile_sweep
from blocktune.tuner.workshop import Workshop

OURS = "blocktune"
JOB_SECONDS = 600.0
SERVING_TILES, SERVING_FINALISTS = 2, 3
_JOBS = "blocktune.tuner.bench_jobs"


@dataclass(frozen=True)
class Contest:
    problem: Problem
    us: dict[str, float]
    left_out: dict[str, str] = field(default_factory=dict)
    outside: int = 0  # elements beyond a task's tolerance


def bench_gemm(problems: Sequence[Problem], workshop: Workshop, gpu: Gpu) -> Iterator[Contest]:
    if importlib.util.find_spec("deep_gemm"):
        # What it refuses here, it refuses again in the contest, which says so.
        wait([workshop.pool.submit("blocktune.tuner.peers:warm_deepgemm", problem) for problem in problems])
        workshop.pool.renew()  # Those workers now hold a GPU context each.
    for problem in problems:
        tiles = _sweep(problem, tile_sweep(problem.m), workshop, gpu)[:SERVING_TILES]
        finalists = _sweep(problem, [point for tile in tiles for point in depth_sweep(tile)], workshop, gpu)
        job = f"{_JOBS}:contest"
        yield Contest(
            problem, *workshop.gpu_worker.run(job, problem, finalists[:SERVING_FINALISTS], timeout=JOB_SECONDS)
        )


def bench_task(task: str, function: str, workshop: Workshop, gpu: Gpu) -> Iterator[Contest]:
    """Checks `function` on the task's test shapes and timed shapes, and times it on the latter."""
    spec = TASKS[task]
    for problem in problems_of(spec.test_shapes + spec.timed_shapes, spec.dtype, **spec.settings):
        arguments = task, function, problem, gpu, problem.shape in spec.timed_shapes
        us, outside = workshop.gpu_worker.run(f"{_JOBS}:task_contest", *arguments, timeout=JOB_SECONDS)
        yield Contest(problem, us, outside=outside)


def geometric_means(contests: Sequence[Contest]) -> dict[str, dict[str, float]]:
    """For each contender, its mean time and our speed over its, on the shapes that it ran."""
    means = {}
    for name in dict.fromkeys(name for contest in contests for name in contest.us):
        ran = [contest.us for contest in contests if name in contest.us]
        means[name] = {
            "us": statistics.geometric_mean(us[name] for us in ran),
            "speedup": statistics.geometric_mean(us[name] / us[OURS] for us in ran),
            "shapes": len(ran),
        }
    return means


def _sweep(problem: Problem, points: list[Knobs], workshop: Workshop, gpu: Gpu) -> list[Knobs]:
    binaries = dict.fromkeys(knobs.binary for knobs in points)
    fits = {
        knobs: workshop.pool.submit("blocktune.tuner.serving_design:build", problem, knobs, gpu) for knobs in binaries
    }
    fitting = [knobs for knobs in points if fits[knobs.binary].result()]
    return workshop.gpu_worker.run(f"{_JOBS}:sweep_serving_design", problem, fitting, timeout=JOB_SECONDS)
