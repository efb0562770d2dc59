"""What the worker processes do for a search. Compile workers run `build`; the GPU worker runs the rest."""

import gc
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import torch
from triton.compiler import CompiledKernel
from triton.runtime.cache import triton_key

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.errors import TooLargeError
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import launch
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GIB, Gpu, gpu_at
from blocktune.kernels.runtime.aot import compile_config, spilled_bytes
from blocktune.kernels.runtime.call import Bound
from blocktune.kernels.runtime.launch_cache import CachedLaunch
from blocktune.kernels.runtime.launcher import why_too_large
from blocktune.tuner.workers.case import BenchmarkCase
from blocktune.tuner.workers.compile_index import note_compiled
from blocktune.tuner.workers.timing import time_interleaved

TRIAL_ROUNDS, RACE_ROUNDS = 3, 5
# Those of all open problems stay on the GPU, while they take at most this share of its free memory.
MAX_RIGS, RIGS_SHARE = 32, 0.25
Launcher = Callable[..., Sequence[Bound | None] | None]  # of operands, a config and a GPU
_rigs: dict[Problem, BenchmarkCase] = {}


def warm_up() -> None:
    triton_key()  # It hashes all of Triton, which each worker would otherwise do for itself.
    gc.freeze()  # Or each worker's collector would go through all of torch, and copy its pages.


def build(problem: Problem, config: Config, gpu: Gpu, find_spills: bool) -> Outcome:
    kernel = compile_config(problem, config, gpu)
    note_compiled(__name__, problem, config, gpu)
    return fit(kernel, gpu, find_spills)


def fit(kernel: CompiledKernel, gpu: Gpu, find_spills: bool) -> Outcome:
    """Whether the binary fits the chip. With `find_spills`, the detail of one that does says whether it spills."""
    if excess := why_too_large(kernel, gpu):
        return Outcome(Status.INVALID, detail=excess)
    spilled = find_spills and spilled_bytes(kernel)
    return Outcome(Status.OK, detail=f"it spills {spilled} bytes of registers" if spilled else "")


def find_gpu() -> Gpu | None:
    return gpu_at(torch.cuda.current_device()) if torch.cuda.is_available() else None


def count_gpus() -> int:
    return torch.cuda.device_count()


def use_gpu(device: int) -> Gpu:
    torch.cuda.set_device(device)
    return gpu_at(device)


def open_problem(problem: Problem) -> None:
    rig_for(problem)


def rig_for(problem: Problem) -> BenchmarkCase:
    if (rig := _rigs.pop(problem, None)) is None:
        room = RIGS_SHARE * _free_bytes() - problem.bytes_to_check
        while _rigs and (len(_rigs) >= MAX_RIGS or torch.cuda.memory_allocated() > room):
            del _rigs[next(iter(_rigs))]
        if torch.cuda.memory_reserved() > room:
            torch.cuda.empty_cache()
        with _within_memory(problem):
            rig = BenchmarkCase(problem, gpu_at(torch.cuda.current_device()))
    _rigs[problem] = rig  # The one that was used last is dropped last.
    return rig


def evaluate(problem: Problem, config: Config, cutoff_us: float = math.inf) -> Outcome:
    return race(problem, [config], TRIAL_ROUNDS, launch, cutoff_us)[0]


def race(
    problem: Problem,
    configs: Sequence[Config],
    rounds: int = RACE_ROUNDS,
    launcher: Launcher = launch,
    cutoff_us: float = math.inf,
) -> list[Outcome]:
    with _within_memory(problem):
        return _checked_times(rig_for(problem), configs, rounds, launcher, cutoff_us)


def _checked_times(
    rig: BenchmarkCase, configs: Sequence[Config], rounds: int, launcher: Launcher, cutoff_us: float
) -> list[Outcome]:
    """The configs are distinct. Each is checked when called, and again when its timed graph is replayed."""
    timers, faults = {}, {}
    for config in configs:
        sets, run = rig.operand_sets(config.weight_layout), _repeating(partial(launcher, config=config, gpu=rig.gpu))
        faults[config] = rig.mismatch(sets[0], partial(run, sets[0]))
        if faults[config] is None:
            timers[config] = rig.rotation.timer(run, sets)
    times = time_interleaved(timers, rounds, cutoff_us, back_to_back=True)
    for config, timer in timers.items():
        faults[config] = rig.mismatch(rig.operand_sets(config.weight_layout)[-1], timer.replay)
    return [
        Outcome(Status.WRONG_ANSWER, detail=fault) if fault else Outcome(Status.OK, times[config])
        for config, fault in faults.items()
    ]


def _repeating(launcher: Launcher) -> Callable[[Operands], None]:
    """As in `gemm`, only the first call works the launch out. The copies of the operands differ in nothing else."""
    shortcut = None

    def run(operands: Operands) -> None:
        nonlocal shortcut
        if shortcut:
            shortcut.run(operands.addresses)
        else:
            shortcut = CachedLaunch.from_launches(launcher(operands) or (), operands.tensors)

    return run


def _free_bytes() -> int:
    return torch.cuda.mem_get_info()[0] + torch.cuda.memory_reserved()


@contextmanager
def _within_memory(problem: Problem) -> Iterator[None]:
    """A lack of memory ends the search, since no config is to blame for it."""
    try:
        yield
    except torch.OutOfMemoryError as error:
        free = _free_bytes() / GIB
        raise TooLargeError(f"{problem} does not fit the {free:.1f} GiB that are free on the GPU.") from error
