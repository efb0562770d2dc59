"""Describes the launches of an installed vLLM's expert kernel. All of it runs in workers.

vLLM's own launcher chooses the grid, the arguments, and whether to swap the operands or to load them by TMA. Those
choices differ between its releases and between GPUs. So that launcher runs here, and its launch is recorded.
"""

import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import torch
import triton.language as tl
from triton.runtime import KernelInterface

from blocktune.kernels.gpus import DEFAULT_GPU, INTERPRETER, Gpu
from blocktune.kernels.operation import Inputs
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.vllm_experts.inputs import GEMMS, trial_inputs
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.kernels.vllm_gemm.base import UnusableKernel
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig
from blocktune.kernels.vllm_gemm.installed import text_hash, vllm_module
from blocktune.kernels.vllm_gemm.kernel import fp8_values

VLLM_MODULE = "vllm.model_executor.layers.fused_moe.fused_moe"
KERNEL, LAUNCHER, SWAP_RULE = "fused_moe_kernel", "invoke_fused_moe_triton_kernel", "enable_swap_ab"
_FORMAT = {
    "compute_type": tl.bfloat16, "use_fp8_w8a8": True, "use_int8_w8a8": False, "use_int8_w8a16": False,
    "use_int4_w4a16": False, "per_channel_quant": False, "block_shape": [BLOCK, BLOCK],
}  # fmt: skip


@cache
def experts_module() -> Any:
    module = vllm_module(VLLM_MODULE)
    if not isinstance(getattr(module, KERNEL, None), KernelInterface):
        raise UnusableKernel(f"{VLLM_MODULE} has no Triton kernel named {KERNEL} here")
    return module


def source_hash() -> str:
    """Hashes the kernel and what launches it, once a launch has been recorded."""
    module = experts_module()
    try:
        expert_calls(trial_inputs(ExpertsProblem(8, 4, 2, BLOCK, BLOCK), "meta"), VllmConfig(), DEFAULT_GPU)
    # A later release may fail in any way.
    except Exception as error:
        raise UnusableKernel(f"its expert kernel is not launched as in 0.26 to 0.36: {error!r}") from error
    launchers = (inspect.getsource(getattr(module, name)) for name in (LAUNCHER, SWAP_RULE))
    return text_hash("".join([getattr(module, KERNEL).src, *launchers]))


def expert_calls(inputs: Inputs, config: VllmConfig, gpu: Gpu) -> list[Call]:
    problem, (launch, recorder) = inputs["problem"], _recording_launcher(gpu)
    recorder.calls = []
    for operands in (inputs[name] for name in GEMMS):
        (a, b), is_first = fp8_values(operands), operands.problem.gathers
        launch(
            A=a[0], B=b if b.is_cuda else b.as_subclass(_SeenOnGpu), C=operands.out.view(problem.m, problem.top_k, -1),
            A_scale=operands.a_scale[0], B_scale=operands.b_scale, B_bias=operands.bias,
            topk_weights=None if is_first else inputs["topk_weights"], mul_routed_weight=not is_first,
            top_k=problem.top_k if is_first else 1, config=config.as_dict(),
            **inputs["alignments"][config.BLOCK_SIZE_M]._asdict(), **_FORMAT,
        )  # fmt: skip
    if len(recorder.calls) != len(GEMMS):
        raise UnusableKernel(f"{LAUNCHER} does not launch {KERNEL} once")
    return recorder.calls


class _Recorder:
    """Takes the kernel's place in `kernel[grid](...)`."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        self.calls: list[Call] = []

    def __getitem__(self, grid: Any) -> Callable[..., None]:
        def record(*arguments: object, **options: object) -> None:
            self.calls.append(Call(self._kernel, grid(options) if callable(grid) else grid, arguments, options))

        return record


class _SeenOnGpu(torch.Tensor):
    """A weight to compile for or to interpret. vLLM loads by TMA only what is on a GPU, and we need that binary."""

    __torch_function__: Any = torch._C._disabled_torch_function_impl
    device: Any = torch.device("cuda")


@cache
def _recording_launcher(gpu: Gpu) -> tuple[Callable[..., None], _Recorder]:
    """Returns a copy of vLLM's launcher that chooses for this GPU. The interpreter takes the paths of an H100."""
    module = experts_module()
    recorder, platform = _Recorder(getattr(module, KERNEL)), _platform(DEFAULT_GPU if gpu == INTERPRETER else gpu)
    swap_rule = _with_globals(getattr(module, SWAP_RULE), current_platform=platform)
    names = {KERNEL: recorder, SWAP_RULE: swap_rule, "current_platform": platform}
    return _with_globals(getattr(module, LAUNCHER), **names), recorder


def _platform(gpu: Gpu) -> Any:
    """Returns vLLM's description of a machine with this GPU, which need not be here."""
    interface = vllm_module("vllm.platforms.interface")
    is_amd = gpu.chip.backend == "hip"
    capability = interface.DeviceCapability(*divmod(int(gpu.arch[3:-1] if is_amd else gpu.arch[3:]), 10))
    members = {
        "_enum": interface.PlatformEnum.ROCM if is_amd else interface.PlatformEnum.CUDA,
        "get_device_capability": staticmethod(lambda device_id=0: capability),
    }
    return type("TargetPlatform", (interface.Platform,), members)()


def _with_globals(function: Any, **names: object) -> Callable[..., Any]:
    """Copies a function, so that vLLM's own stays as it is."""
    plain = inspect.unwrap(function)
    copy = FunctionType(plain.__code__, plain.__globals__ | names, None, plain.__defaults__, plain.__closure__)
    copy.__kwdefaults__ = plain.__kwdefaults__
    return copy
