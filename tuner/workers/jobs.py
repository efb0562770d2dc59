"""What the worker processes do for a search. Compile workers run `build`, and the GPU worker runs the rest."""

import gc
import importlib
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from triton.compiler import CompiledKernel
from triton.runtime.cache import triton_key

from blocktune.configs.records import Outcome, Status
from blocktune.kernels.base_types import BaseConfig, BaseProblem
from blocktune.kernels.errors import TooLargeError
from blocktune.kernels.gpus import GIB, Gpu, gpu_at
from blocktune.kernels.operation import BUILT_IN, operation_named
from blocktune.kernels.runtime.aot import compile_call, spilled_bytes
from blocktune.kernels.runtime.launcher import why_too_large
from blocktune.tuner.workers.case import BenchmarkCase

TRIAL_ROUNDS, FINAL_ROUNDS = 3, 5
# A call with this much work runs at the power limit in a server, and there the configs rank differently.
SUSTAINED_FLOPS = 1e11
# The tensors of all open problems stay on the GPU, while they take at most this share of its free memory.
MAX_CASES, MEMORY_SHARE = 32, 0.5
# The inputs in fp32, the reference, its tolerance and a difference take up to this many times the inputs' bytes.
CHECK_FACTOR = 12

_cases: dict[BaseProblem, BenchmarkCase] = {}


def warm_up() -> None:
    for module in (
        *(module for name in BUILT_IN for module in operation_named(name).worker_modules),
        "blocktune.tuner.autotune.jobs",
    ):
        importlib.import_module(module)
    triton_key()  # It hashes all of Triton, which each worker would otherwise do for itself.
    gc.freeze()  # Or each worker's collector would go through all of torch, and copy its pages.


def compile_config(problem: BaseProblem, config: BaseConfig, gpu: Gpu) -> list[CompiledKernel]:
    inputs = problem.op.prepare(problem.op.make_inputs(problem, "meta"), config)
    return [compile_call(call, gpu) for call in problem.op.calls(inputs, config, gpu)]


def build(problem: BaseProblem, config: BaseConfig, gpu: Gpu, find_spills: bool) -> Outcome:
    """Compiles the config, and says whether it fits the GPU. With `find_spills`, the detail says whether it spills."""
    kernels = compile_config(problem, config, gpu)
    if excess := next(filter(None, (why_too_large(kernel, gpu) for kernel in kernels)), None):
        return Outcome(Status.INVALID, detail=excess)
    spilled = find_spills and spilled_bytes(kernels[-1])
    return Outcome(Status.OK, detail=f"it spills {spilled} bytes of registers" if spilled else "")


def find_gpu() -> Gpu | None:
    return gpu_at(torch.cuda.current_device()) if torch.cuda.is_available() else None


def count_gpus() -> int:
    return torch.cuda.device_count()


def use_gpu(device: int) -> Gpu:
    torch.cuda.set_device(device)
    return gpu_at(device)


def open_problem(problem: BaseProblem) -> None:
    case_for(problem)


def case_for(problem: BaseProblem) -> BenchmarkCase:
    if (case := _cases.pop(problem, None)) is None:
        free = _free_bytes()
        room = min(MEMORY_SHARE * free, free - 2 * CHECK_FACTOR * problem.op.bytes_moved(problem))
        while _cases and (len(_cases) >= MAX_CASES or torch.cuda.memory_allocated() > room):
            del _cases[next(iter(_cases))]
        if torch.cuda.memory_reserved() > room:
            torch.cuda.empty_cache()
        with _within_memory(problem):
            case = BenchmarkCase(problem, gpu_at(torch.cuda.current_device()))
    _cases[problem] = case  # The one that was used last is dropped last.
    return case


def evaluate(problem: BaseProblem, config: BaseConfig, cutoff_us: float = math.inf) -> Outcome:
    with _within_memory(problem):
        return case_for(problem).evaluate([config], TRIAL_ROUNDS, cutoff_us)[0]


def rebenchmark(problem: BaseProblem, configs: Sequence[BaseConfig]) -> list[Outcome]:
    with _within_memory(problem):
        return case_for(problem).evaluate(configs, FINAL_ROUNDS, sustained=problem.op.flops(problem) >= SUSTAINED_FLOPS)


def _free_bytes() -> int:
    return torch.cuda.mem_get_info()[0] + torch.cuda.memory_reserved()


@contextmanager
def _within_memory(problem: BaseProblem) -> Iterator[None]:
    """Ends the search for a lack of memory, since no config is to blame for it."""
    try:
        yield
    except torch.OutOfMemoryError as error:
        free = _free_bytes() / GIB
        raise TooLargeError(f"{problem} does not fit the {free:.1f} GiB that are free on the GPU.") from error
