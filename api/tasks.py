"""Solves the GPU MODE leaderboard tasks. Each function takes its leaderboard's input tuple, and returns the output."""

from collections.abc import Sequence
from typing import Any

import torch

from blocktune._gemm.functional import gemm, quantize
from blocktune._gemm.recording import record
from blocktune.configs.lookup import choose
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.quantize_prologue import can_use_prologue, multiply_in_two_launches
from blocktune.kernels.gemm.specialized.small_mxfp4 import is_small, multiply_in_one_launch
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.layouts import from_aiter_scales, from_aiter_weights, from_blocked_scales
from blocktune.kernels.tensors import as_bytes, require_shape


def fp8_mm(data: Sequence[Any]) -> torch.Tensor:
    """Fills the bf16 c[m, n] of (a, b, a_scale, b_scale, c): column-major e4m3fnuz operands and fp32 scales."""
    a, b, a_scale, b_scale, c = _unpacked(data, "a", "b", "a_scale", "b_scale", "c")
    # FP8 tensor cores sum too coarsely for this task's tolerance.
    return gemm(a, b, a_scale, b_scale, out=c, exact=True)


def nvfp4_gemm(data: Sequence[Any]) -> torch.Tensor:
    """Fills the fp16 c[m, n, l] of (a, b, sfa, sfb, sfa_permuted, sfb_permuted, c), whose batch l comes last."""
    names = "a", "b", "sfa", "sfb", "sfa_permuted", "sfb_permuted", "c"
    a, b, sfa, sfb, sfa_permuted, sfb_permuted, c = _unpacked(data, *names)
    a, b = _batch_first("a", a), _batch_first("b", b)
    a_scale, b_scale = _nvfp4_scales("sfa", sfa, sfa_permuted, a), _nvfp4_scales("sfb", sfb, sfb_permuted, b)
    gemm(a, b, a_scale, b_scale, dtype="nvfp4", out=_batch_first("c", c))
    return c


def mxfp4_mm(data: Sequence[Any]) -> torch.Tensor:
    """Takes (A, B, B_q, B_shuffle, B_scale_sh), quantizes the bf16 A[m, k] to MXFP4, and returns bf16 [m, n]."""
    a, _, b, b_shuffled, b_scale_shuffled = _unpacked(data, "A", "B", "B_q", "B_shuffle", "B_scale_sh")
    b = from_aiter_weights(_tensor("B_shuffle", b_shuffled, 2)) if b is None else _tensor("B_q", b, 2)
    a, shuffled, groups = _tensor("A", a, 2), _tensor("B_scale_sh", b_scale_shuffled, 2), ceil_div(2 * b.shape[1], 32)
    if a.is_cuda and not torch.compiler.is_compiling() and can_use_prologue(a, b, shuffled):
        gpu = gpu_at(a.device.index)
        problem = Problem.create(len(a), len(b), a.shape[1], "mxfp4")
        if is_small(problem, gpu):
            return multiply_in_one_launch(a, as_bytes(b), as_bytes(shuffled))
        config = choose(problem, gpu).config
        if config.pipeline == "specialized" and config.swap:
            record(problem)
            return multiply_in_two_launches(problem, a, as_bytes(b), as_bytes(shuffled), config, gpu)
    b_scale = from_aiter_scales(shuffled, len(b), groups)
    a_values, a_scale = quantize(a, "mxfp4")
    return gemm(a_values, b, a_scale, b_scale, dtype="mxfp4")


def _nvfp4_scales(name: str, plain: object, permuted: object, values: torch.Tensor) -> torch.Tensor:
    """Returns the plain scales, which need no copy, or else the permuted ones: plain ones may be on the CPU."""
    if plain is None and permuted is None:
        raise InputError(f"{name} and {name}_permuted are both None, expected at least one of them.")
    if permuted is None or (isinstance(plain, torch.Tensor) and plain.device == values.device):
        return _batch_first(name, plain)
    batch, rows, columns = values.shape[0], values.shape[1], ceil_div(2 * values.shape[2], 16)
    blocks = _tensor(f"{name}_permuted", permuted, 6)
    require_shape(f"{name}_permuted", blocks, (32, 4, ceil_div(rows, 128), 4, ceil_div(columns, 4), batch))
    # In this order of its dimensions, it is the 128 × 4 blocked layout.
    blocked = as_bytes(blocks).permute(5, 2, 4, 0, 1, 3).flatten(1).view(blocks.dtype)
    return from_blocked_scales(blocked, rows, columns)


def _unpacked(data: object, *names: str) -> Sequence[Any]:
    if not isinstance(data, tuple | list) or len(data) != len(names):
        found = f"has {len(data)} items" if isinstance(data, tuple | list) else f"is {type(data).__name__}"
        raise InputError(f"data {found}, expected the tuple ({', '.join(names)}).")
    return data


def _batch_first(name: str, tensor: object) -> torch.Tensor:
    return _tensor(name, tensor, 3).permute(2, 0, 1)


def _tensor(name: str, tensor: object, dimensions: int) -> torch.Tensor:
    if not isinstance(tensor, torch.Tensor) or tensor.dim() != dimensions:
        found = f"has shape {list(tensor.shape)}" if isinstance(tensor, torch.Tensor) else f"is {tensor!r}"
        raise InputError(f"{name} {found}, expected a tensor of {dimensions} dimensions.")
    return tensor
