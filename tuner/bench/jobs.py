"""What the GPU worker does for the benchmark."""

import operator
import pkgutil
from collections.abc import Sequence
from functools import partial

from blocktune._gemm.dispatch import multiply
from blocktune.configs.lookup import reload
from blocktune.configs.weight_layouts import pinned_layout
from blocktune.kernels.errors import SearchError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.cost_model import floor_us
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.tuner.bench.libraries import installed_peers
from blocktune.tuner.bench.run import OURS
from blocktune.tuner.bench.tasks import elements_outside, task_answer, task_data
from blocktune.tuner.bench.triton_baselines import baseline_of, mx_twin
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.jobs import rig_for
from blocktune.tuner.workers.timing import GraphTimer, RotatingBuffers, time_interleaved

# A peer whose error is within this share of the result's norm computes our product, only with coarser sums.
SAME_PRODUCT = 0.01
# An H100 under full load hits its power limit after about 70 ms and slows by a sixth. Without rests, a contender's
# median would depend on how many of its turns came after that.
REST = 2
ROUNDS = 9
# By contender, and by the number of its setting.
Timers = dict[tuple[str, int], GraphTimer]


def sweep_baseline(problem: Problem, points: Sequence[Config]) -> list[Config]:
    """Fastest first."""
    rig = rig_for(problem)
    return sorted(points, key=lambda config: _baseline_timer(rig, config).microseconds())


def contest(problem: Problem, finalists: Sequence[Config]) -> tuple[dict[str, float], dict[str, str], dict[str, str]]:
    """Each contender's time, why those that have none are left out, and what the imprecise ones get wrong."""
    reload()
    rig = rig_for(problem)
    layout = pinned_layout(problem, rig.gpu)
    ours, sets = partial(multiply, layout=layout), rig.operand_sets(layout)
    if wrong := rig.mismatch(sets[0], partial(ours, sets[0])):
        raise SearchError(f"gemm is wrong on {problem}: {wrong}.")
    timers = {(OURS, 0): rig.rotation.timer(ours, sets)}
    timers |= _baseline_timers(rig if problem.dtype == "fp8" else BenchmarkCase(mx_twin(problem), rig.gpu), finalists)
    left_out, imprecise = {}, {}
    for name, settings in installed_peers(problem).items():
        for number, peer in enumerate(settings):
            try:
                calls = [peer(operands) for operands in rig.plain_sets]
                result = calls[0]()
            except (RuntimeError, ValueError, AssertionError) as error:
                left_out[name] = "refused: " + str(error).partition("\n")[0]
                continue
            if name != "unscaled_cublas" and (wrong := rig.reference.mismatch(result[None])):
                if not (result - rig.reference.result).norm() <= SAME_PRODUCT * rig.reference.result.norm():
                    left_out[name] = wrong
                    continue
                imprecise[name] = wrong
            timers[name, number] = rig.rotation.timer(operator.call, calls)
    return _best_times(timers), left_out, imprecise


def task_contest(
    task: str, function: str, problem: Problem, gpu: Gpu, timed: bool, finalists: Sequence[Config]
) -> tuple[dict[str, float], int]:
    """The times of a task's function and of its baseline, and the elements that the function leaves outside."""
    reload()
    ours, plain = pkgutil.resolve_name(function), partial(task_answer, task)
    rotation = RotatingBuffers(problem.bytes_moved, floor_us(problem, gpu), gpu)
    sets = [task_data(task, problem.shape, "cuda", seed) for seed in range(rotation.copies if timed else 1)]
    outside = elements_outside(task, ours(sets[0]), plain(sets[0]))
    if not timed:
        return {}, outside
    timers = {(OURS, 0): rotation.timer(ours, sets)}
    if finalists:
        timers |= _baseline_timers(rig_for(mx_twin(problem)), finalists)
    else:
        timers["torch_fp32", 0] = rotation.timer(plain, sets)
    return _best_times(timers), outside


def _best_times(timers: Timers) -> dict[str, float]:
    slowest_first = sorted(time_interleaved(timers, ROUNDS, rest=REST).items(), key=lambda item: -item[1])
    return {name: us for (name, _), us in slowest_first}


def _baseline_timers(rig: BenchmarkCase, finalists: Sequence[Config]) -> Timers:
    return {(baseline_of(config).name, rank): _baseline_timer(rig, config) for rank, config in enumerate(finalists)}


def _baseline_timer(rig: BenchmarkCase, config: Config) -> GraphTimer:
    baseline = baseline_of(config)

    def run(operands: Operands) -> None:
        baseline.call(operands, config, rig.gpu).run()

    sets = list(map(baseline.arranged, rig.plain_sets))
    if wrong := rig.mismatch(sets[0], partial(run, sets[0])):
        raise SearchError(f"The baseline kernel is wrong with {config}: {wrong}.")
    return rig.rotation.timer(run, sets)
