"""What the worker processes do for a search of the engines' kernel, in place of `jobs`."""

import hashlib
import importlib
import math
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any

import triton

from blocktune.configs.records import Outcome
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.versions import Versions
from blocktune.kernels.vllm_gemm.config import BLOCK, DESIGN, INSTALLED, VllmConfig
from blocktune.kernels.vllm_gemm.kernel import DESIGN_VERSION, fp8_values, serving_call, tile_grid
from blocktune.tuner.workers import jobs

VLLM_MODULE = "vllm.model_executor.layers.quantization.utils.fp8_utils"
VLLM_KERNELS = ("_w8a8_triton_block_scaled_mm", "_w8a8_block_fp8_matmul")
VLLM_PARAMETERS = (
    "A B C As Bs M N K group_n group_k stride_am stride_ak stride_bk stride_bn stride_cm stride_cn "
    "stride_As_m stride_As_k stride_Bs_k stride_Bs_n BLOCK_SIZE_M BLOCK_SIZE_N BLOCK_SIZE_K GROUP_SIZE_M"
)
# Newer releases have these too, for matrices that are larger than a search takes.
VLLM_WIDE_OFFSETS = ("A_LARGE", "B_LARGE", "C_LARGE")

warm_up, find_gpu, count_gpus, use_gpu = jobs.warm_up, jobs.find_gpu, jobs.count_gpus, jobs.use_gpu


def find_kernel() -> tuple[str, Versions, str | None]:
    """The kernel to tune, and why that is not vLLM's though vLLM is installed."""
    kernel, fault = _installed()
    name, version = (INSTALLED, kernel.src) if kernel else (DESIGN, None)
    version = hashlib.sha256(version.encode()).hexdigest()[:12] if version else DESIGN_VERSION
    return name, Versions(triton.__version__, f"{name}-{version}"), fault


def build(problem: Problem, knobs: VllmConfig, gpu: Gpu, find_spills: bool) -> Outcome:
    return jobs.fit(compile_call(_call(Operands.placeholder(problem), knobs), gpu), gpu, find_spills)


def open_problem(problem: Problem) -> None:
    _installed()  # Importing vLLM can take longer than a trial may.
    jobs.open_problem(problem)


def evaluate(problem: Problem, knobs: VllmConfig, cutoff_us: float = math.inf) -> Outcome:
    return jobs.race(problem, [knobs], jobs.TRIAL_ROUNDS, _launch, cutoff_us)[0]


def race(problem: Problem, entrants: Sequence[VllmConfig]) -> list[Outcome]:
    return jobs.race(problem, entrants, jobs.RACE_ROUNDS, _launch)


def _launch(operands: Operands, config: VllmConfig, gpu: Gpu) -> None:
    _call(operands, config).run()


def _call(operands: Operands, knobs: VllmConfig) -> Call:
    """A's scales stay row-major, as the engines have them for this kernel."""
    if knobs.kernel == DESIGN:
        return serving_call(operands, knobs)
    a, b = fp8_values(operands)
    a_scale, b_scale, out = operands.a_scale, operands.b_scale, operands.out
    assert a_scale is not None and b_scale is not None
    # The kernel sees B as [k, n].
    strides = [stride for tensor in (a, b.mT, out, a_scale, b_scale.mT) for stride in tensor.stride()[1:]]
    arguments = (a, b, out, a_scale, b_scale, *operands.problem.shape, BLOCK, BLOCK, *strides)
    kernel = _installed()[0]
    narrow = {name: False for name in VLLM_WIDE_OFFSETS if name in kernel.arg_names}
    return Call(kernel, tile_grid(operands.problem, knobs), arguments, knobs.entry() | narrow)


@cache
def _installed() -> tuple[Any, str | None]:
    """Each worker imports vLLM for itself: the import asks CUDA for devices, which a later fork would not survive."""
    if not find_spec("vllm"):
        return None, None
    try:
        module = importlib.import_module(VLLM_MODULE)
    # What it raises depends on its build and on the machine.
    except Exception as error:
        return None, f"importing it raised {error!r}"
    kernel = next((getattr(module, name) for name in VLLM_KERNELS if hasattr(module, name)), None)
    # Where vLLM finds no GPU, its kernels are plain functions.
    if not isinstance(kernel, triton.JITFunction):
        return None, f"{VLLM_MODULE} has no Triton kernel named {' or '.join(VLLM_KERNELS)} here"
    if [name for name in kernel.arg_names if name not in VLLM_WIDE_OFFSETS] != VLLM_PARAMETERS.split():
        return None, "its kernel has other parameters than those that blocktune knows"
    return kernel, None
