"""The functions that the GPU worker runs for the benchmark."""

import operator
import pkgutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from blocktune.configs.lookup import reload
from blocktune.configs.tables import pinned_layout
from blocktune.kernels.checking import Reference
from blocktune.kernels.errors import SearchError
from blocktune.kernels.gemm.cost_model import floor_us
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.tuner.bench import OURS, Comparison
from blocktune.tuner.bench.libraries import installed_libraries
from blocktune.tuner.bench.tasks import elements_outside, task_answer, task_data
from blocktune.tuner.bench.triton_baselines import arranged, as_mxfp4, baseline_call
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.jobs import case_for
from blocktune.tuner.workers.timing import (
    GraphTimer,
    RotatingBuffers,
    time_interleaved,
    time_sustained,
    use_side_stream,
)

# A library whose error is within this share of the result's norm computes the right product, with less precise sums.
SAME_PRODUCT = 0.01
# An H100 under full load hits its power limit after about 70 ms and slows by a sixth. So after each timing the GPU
# rests for this many times as long. Otherwise a median would depend on how many timings came after the slowdown.
REST = 2
ROUNDS = 9
# From this m on, a shape is also timed with no rests. The GPU then cools for the next shape.
SUSTAINED_M, COOLING_SECONDS = 3000, 1.0
# Keyed by an implementation's name and the number of its variant.
Timers = dict[tuple[str, int], GraphTimer]


def sweep_baseline(problem: Problem, points: Sequence[Any]) -> list[Any]:
    """Sorts configs of the Triton baseline by their time, fastest first."""
    case = case_for(problem)
    return sorted(points, key=lambda config: _baseline_timer(case, config).microseconds())


def checked_timer(function: Callable[..., object], problem: Problem) -> GraphTimer:
    """Returns a timer of our `function`, on the weight's tuned layout, once its result has passed the check."""
    case = case_for(problem)
    layout = pinned_layout(problem, case.gpu)
    ours = partial(function, layout=layout)
    sets = [Operands(**inputs).with_weight_layout(layout) for inputs in case.plain_sets]
    if wrong := case.mismatch(vars(sets[0]), partial(ours, sets[0])):
        raise SearchError(f"gemm is wrong on {problem}: {wrong}.")
    return case.buffers.timer(ours, sets)


def compare(function: str, problem: Problem, finalists: Sequence[Any]) -> Comparison:
    """Checks and times `function` and the baselines."""
    reload()
    case = case_for(problem)
    reference = cast(Reference, case.checker.expected["out"])
    plain_sets = [Operands(**inputs) for inputs in case.plain_sets]
    timers = {(OURS, 0): checked_timer(pkgutil.resolve_name(function), problem)}
    if problem.dtype == "fp8":
        in_triton = _baseline_timers(case, "vllm_design", finalists)
    else:
        in_triton = _baseline_timers(BenchmarkCase(as_mxfp4(problem), case.gpu), "dot_scaled", finalists)
    left_out, imprecise = {}, {}
    for name, variants in installed_libraries(problem).items():
        for number, setup in enumerate(variants):
            try:
                calls = [setup(operands) for operands in plain_sets]
                result = calls[0]()
            except (RuntimeError, ValueError, AssertionError) as error:
                left_out[name] = "refused: " + str(error).partition("\n")[0]
                continue
            if name != "unscaled_cublas" and (wrong := reference.mismatch(result[None])):
                if not (result - reference.result).norm() <= SAME_PRODUCT * reference.result.norm():
                    left_out[name] = wrong
                    continue
                imprecise[name] = wrong
            timers[name, number] = case.buffers.timer(operator.call, calls)
    us, sustained = best_times(timers | in_triton), {}
    if problem.m >= SUSTAINED_M:  # The slow Triton baseline draws so little power that it would rest the GPU.
        sustained = _fastest_variants(time_sustained(timers, ROUNDS))
        time.sleep(COOLING_SECONDS)
    return Comparison(problem, us, left_out, imprecise, sustained_us=sustained)


def compare_task(
    task: str, function: str, problem: Problem, gpu: Gpu, timed: bool, finalists: Sequence[Any]
) -> tuple[dict[str, float], int]:
    """Checks and times a task's function and its baseline. Returns the `us` and `outside` of a `Comparison`."""
    reload()
    ours, plain = pkgutil.resolve_name(function), partial(task_answer, task)
    use_side_stream()
    buffers = RotatingBuffers(problem.bytes_moved, floor_us(problem, gpu), gpu)
    sets = [task_data(task, problem.shape, "cuda", seed) for seed in range(buffers.copies if timed else 1)]
    outside = elements_outside(task, ours(sets[0]), plain(sets[0]))
    if not timed:
        return {}, outside
    timers = {(OURS, 0): buffers.timer(ours, sets)}
    if finalists:
        timers |= _baseline_timers(case_for(as_mxfp4(problem)), "dot_scaled", finalists)
    else:
        timers["torch_fp32", 0] = buffers.timer(plain, sets)
    return best_times(timers), outside


def best_times(timers: Timers) -> dict[str, float]:
    return _fastest_variants(time_interleaved(timers, ROUNDS, rest=REST))


def _fastest_variants(times: dict[tuple[str, int], float]) -> dict[str, float]:
    return {name: us for (name, _), us in sorted(times.items(), key=lambda item: -item[1])}


def _baseline_timers(case: BenchmarkCase, name: str, finalists: Sequence[Any]) -> Timers:
    return {(name, rank): _baseline_timer(case, config) for rank, config in enumerate(finalists)}


def _baseline_timer(case: BenchmarkCase, config: Any) -> GraphTimer:
    def run(operands: Operands) -> None:
        baseline_call(operands, config, case.gpu).run()

    sets = [arranged(Operands(**inputs), config) for inputs in case.plain_sets]
    if wrong := case.mismatch(vars(sets[0]), partial(run, sets[0])):
        raise SearchError(f"The baseline kernel is wrong with {config}: {wrong}.")
    return case.buffers.timer(run, sets)
