"""What the GPU worker does for the benchmark."""

import operator
import pkgutil
from collections.abc import Sequence
from functools import partial

from blocktune.configs.cost_model import floor_us
from blocktune.configs.dispatch import multiply
from blocktune.configs.lookup import reload
from blocktune.kernels.config import WeightLayout
from blocktune.kernels.errors import SearchError
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.problem import Problem
from blocktune.spaces.knobs import Knobs
from blocktune.tuner.jobs import RACE_ROUNDS, rig_for
from blocktune.tuner.peers import installed_peers
from blocktune.tuner.rig import Rig
from blocktune.tuner.serving_design import serving_call
from blocktune.tuner.task_samples import elements_outside, task_answer, task_data
from blocktune.tuner.timing import GraphTimer, Rotation, take_turns


def sweep_serving_design(problem: Problem, points: Sequence[Knobs]) -> list[Knobs]:
    """Fastest first."""
    rig = rig_for(problem)
    return sorted(points, key=lambda knobs: _serving_timer(rig, knobs).microseconds())


def contest(problem: Problem, serving_finalists: Sequence[Knobs]) -> tuple[dict[str, float], dict[str, str]]:
    """Each contender's time, and why those that have none are left out."""
    reload()
    rig = rig_for(problem)
    ours = partial(multiply, layout=WeightLayout())
    if wrong := rig.mismatch(rig.plain_sets[0], partial(ours, rig.plain_sets[0])):
        raise SearchError(f"gemm is wrong on {problem}: {wrong}.")
    timers = {("blocktune", 0): rig.rotation.timer(ours, rig.plain_sets)}
    timers |= {("vllm_design", rank): _serving_timer(rig, knobs) for rank, knobs in enumerate(serving_finalists)}
    left_out = {}
    for name, settings in installed_peers().items():
        for number, peer in enumerate(settings):
            try:
                calls = [peer(operands) for operands in rig.plain_sets]
                result = calls[0]()
            except (RuntimeError, ValueError) as error:
                left_out[name] = f"refused: {str(error).splitlines()[0]}"
                continue
            if name != "unscaled_cublas" and (wrong := rig.reference.mismatch(result[None])):
                left_out[name] = wrong
            else:
                timers[name, number] = rig.rotation.timer(operator.call, calls)
    slowest_first = sorted(take_turns(timers, RACE_ROUNDS).items(), key=lambda item: -item[1])
    return {name: us for (name, _), us in slowest_first}, left_out


def task_contest(task: str, function: str, problem: Problem, gpu: Gpu, timed: bool) -> tuple[dict[str, float], int]:
    """The times of a task's function and of plain torch, and the elements that the function leaves outside."""
    reload()
    ours, plain = pkgutil.resolve_name(function), partial(task_answer, task)
    rotation = Rotation(problem.bytes_moved, floor_us(problem, gpu), gpu)
    sets = [task_data(task, problem.shape, "cuda", seed) for seed in range(rotation.copies if timed else 1)]
    outside = elements_outside(task, ours(sets[0]), plain(sets[0]))
    if not timed:
        return {}, outside
    timers = {"blocktune": rotation.timer(ours, sets)}
    if task == "fp8_mm":  # The others' answers read tables from the host, which a graph cannot capture.
        timers["torch_fp32"] = rotation.timer(plain, sets)
    return take_turns(timers, RACE_ROUNDS), outside


def _serving_timer(rig: Rig, knobs: Knobs) -> GraphTimer:
    calls = [serving_call(operands.with_a_scale_by_column(), knobs).run for operands in rig.plain_sets]
    if wrong := rig.mismatch(rig.plain_sets[0], calls[0]):
        raise SearchError(f"The baseline kernel is wrong with {knobs}: {wrong}.")
    return rig.rotation.timer(operator.call, calls)
