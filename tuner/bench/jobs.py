"""What the GPU worker does for the benchmark."""

import operator
import pkgutil
from collections.abc import Sequence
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
from blocktune.tuner.bench.libraries import installed_peers
from blocktune.tuner.bench.run import OURS
from blocktune.tuner.bench.tasks import elements_outside, task_answer, task_data
from blocktune.tuner.bench.triton_baselines import arranged, baseline_call, baseline_name, mx_twin
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.jobs import case_for
from blocktune.tuner.workers.timing import GraphTimer, RotatingBuffers, time_interleaved, use_side_stream

# A peer whose error is within this share of the result's norm computes our product, only with coarser sums.
SAME_PRODUCT = 0.01
# An H100 under full load hits its power limit after about 70 ms and slows by a sixth. Without rests, a contender's
# median would depend on how many of its turns came after that.
REST = 2
ROUNDS = 9
# By contender, and by the number of its setting.
Timers = dict[tuple[str, int], GraphTimer]


def sweep_baseline(problem: Problem, points: Sequence[Any]) -> list[Any]:
    """Fastest first."""
    case = case_for(problem)
    return sorted(points, key=lambda config: _baseline_timer(case, config).microseconds())


def compare(
    function: str, problem: Problem, finalists: Sequence[Any]
) -> tuple[dict[str, float], dict[str, str], dict[str, str]]:
    """Returns each contender's time, why those that have none are left out, and what the imprecise ones get wrong."""
    reload()
    case = case_for(problem)
    layout, reference = pinned_layout(problem, case.gpu), cast(Reference, case.checker.expected["out"])
    plain_sets = [Operands(**inputs) for inputs in case.plain_sets]
    ours = partial(pkgutil.resolve_name(function), layout=layout)
    sets = [operands.with_weight_layout(layout) for operands in plain_sets]
    if wrong := case.mismatch(vars(sets[0]), partial(ours, sets[0])):
        raise SearchError(f"gemm is wrong on {problem}: {wrong}.")
    timers = {(OURS, 0): case.buffers.timer(ours, sets)}
    timers |= _baseline_timers(case if problem.dtype == "fp8" else BenchmarkCase(mx_twin(problem), case.gpu), finalists)
    left_out, imprecise = {}, {}
    for name, settings in installed_peers(problem).items():
        for number, peer in enumerate(settings):
            try:
                calls = [peer(operands) for operands in plain_sets]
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
    return _best_times(timers), left_out, imprecise


def compare_task(
    task: str, function: str, problem: Problem, gpu: Gpu, timed: bool, finalists: Sequence[Any]
) -> tuple[dict[str, float], int]:
    """The times of a task's function and of its baseline, and the elements that the function leaves outside."""
    reload()
    ours, plain = pkgutil.resolve_name(function), partial(task_answer, task)
    use_side_stream()
    rotation = RotatingBuffers(problem.bytes_moved, floor_us(problem, gpu), gpu)
    sets = [task_data(task, problem.shape, "cuda", seed) for seed in range(rotation.copies if timed else 1)]
    outside = elements_outside(task, ours(sets[0]), plain(sets[0]))
    if not timed:
        return {}, outside
    timers = {(OURS, 0): rotation.timer(ours, sets)}
    if finalists:
        timers |= _baseline_timers(case_for(mx_twin(problem)), finalists)
    else:
        timers["torch_fp32", 0] = rotation.timer(plain, sets)
    return _best_times(timers), outside


def _best_times(timers: Timers) -> dict[str, float]:
    slowest_first = sorted(time_interleaved(timers, ROUNDS, rest=REST).items(), key=lambda item: -item[1])
    return {name: us for (name, _), us in slowest_first}


def _baseline_timers(case: BenchmarkCase, finalists: Sequence[Any]) -> Timers:
    return {(baseline_name(config), rank): _baseline_timer(case, config) for rank, config in enumerate(finalists)}


def _baseline_timer(case: BenchmarkCase, config: Any) -> GraphTimer:
    def run(operands: Operands) -> None:
        baseline_call(operands, config, case.gpu).run()

    sets = [arranged(Operands(**inputs), config) for inputs in case.plain_sets]
    if wrong := case.mismatch(vars(sets[0]), partial(run, sets[0])):
        raise SearchError(f"The baseline kernel is wrong with {config}: {wrong}.")
    return case.buffers.timer(run, sets)
