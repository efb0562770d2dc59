"""Finds and calls the dense kernel of an installed vLLM. All of it runs in workers."""

import hashlib
import importlib
import os
from functools import cache
from types import ModuleType
from typing import Any

import torch
import triton

from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.runtime.call import Call
from blocktune.kernels.vllm_gemm.base import UnusableKernel
from blocktune.kernels.vllm_gemm.config import BLOCK, VllmConfig, has_vllm
from blocktune.kernels.vllm_gemm.kernel import fp8_values, tile_grid

VLLM_MODULE = "vllm.model_executor.layers.quantization.utils.fp8_utils"
VLLM_KERNELS = ("_w8a8_triton_block_scaled_mm", "_w8a8_block_fp8_matmul")
VLLM_PARAMETERS = (
    "A B C As Bs M N K group_n group_k stride_am stride_ak stride_bk stride_bn stride_cm stride_cn "
    "stride_As_m stride_As_k stride_Bs_k stride_Bs_n BLOCK_SIZE_M BLOCK_SIZE_N BLOCK_SIZE_K GROUP_SIZE_M"
)
# Newer releases have these too, for matrices that are larger than a search takes.
VLLM_WIDE_OFFSETS = ("A_LARGE", "B_LARGE", "C_LARGE")


def vllm_module(name: str) -> ModuleType:
    """Each worker imports vLLM for itself: the import asks CUDA for devices, which a later fork would not survive."""
    if not torch.cuda.is_available():  # vLLM would make plain functions of its kernels, unless the GPUs are hidden.
        os.environ["CUDA_VISIBLE_DEVICES"] = os.environ["HIP_VISIBLE_DEVICES"] = ""
    try:
        return importlib.import_module(name)
    # What it raises depends on its build and on the machine.
    except Exception as error:
        raise UnusableKernel(f"importing it raised {error!r}") from error


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def source_hash() -> str:
    return text_hash(_kernel().src)


def installed_call(kernel: Any, operands: Operands, config: VllmConfig) -> Call:
    """Returns a call of vLLM's kernel. A's scales stay row-major, as the engines have them."""
    a, b = fp8_values(operands)
    a_scale, b_scale, out = operands.a_scale, operands.b_scale, operands.out
    assert a_scale is not None and b_scale is not None
    # The kernel sees B as [k, n].
    strides = [stride for tensor in (a, b.mT, out, a_scale, b_scale.mT) for stride in tensor.stride()[1:]]
    arguments = (a, b, out, a_scale, b_scale, *operands.problem.shape, BLOCK, BLOCK, *strides)
    narrow = {name: False for name in VLLM_WIDE_OFFSETS if name in kernel.arg_names}
    return Call(kernel, tile_grid(operands.problem, config), arguments, config.as_dict() | narrow)


@cache
def usable_kernel() -> Any:
    """Returns vLLM's kernel, or None if there is none that can be used."""
    try:
        return _kernel() if has_vllm() else None
    except UnusableKernel:
        return None


def _kernel() -> Any:
    module = vllm_module(VLLM_MODULE)
    kernel = next((getattr(module, name) for name in VLLM_KERNELS if hasattr(module, name)), None)
    if not isinstance(kernel, triton.JITFunction):
        raise UnusableKernel(f"{VLLM_MODULE} has no Triton kernel named {' or '.join(VLLM_KERNELS)} here")
    if [name for name in kernel.arg_names if name not in VLLM_WIDE_OFFSETS] != VLLM_PARAMETERS.split():
        raise UnusableKernel("its kernel has other parameters than those that blocktune knows")
    return kernel
