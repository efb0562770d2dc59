"""Checks what a caller passes to `grouped_gemm`. One expert's tensors are checked as `gemm` checks them."""

from dataclasses import replace

import torch

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.gemm.arguments import checked_operands, checked_weight
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.tensors import aligned, as_bytes, require_one_device, require_shape, require_tensor


def checked_groups(
    a: torch.Tensor, b: torch.Tensor | PreparedWeight, a_scale: torch.Tensor | None, b_scale: torch.Tensor | None,
    offsets: torch.Tensor, dtype: str, out_dtype: object,
) -> GroupedOperands:  # fmt: skip
    weight = checked_weight(b, b_scale, dtype)
    if not weight.batch or not weight.batch[0]:
        raise InputError(f"b has shape {list(b.shape)}, expected [experts, n, k] with at least one expert.")
    require_tensor("offsets", offsets, (torch.int32,), 1, "[experts]")
    require_shape("offsets", offsets, weight.batch, ", the end of each expert's rows")
    scale = None if weight.scale is None else weight.scale[0]
    first = (
        (replace(b, values=b.values[0], scale=scale, shape=b.shape[1:]), None)
        if isinstance(b, PreparedWeight)
        else (b[0], scale)
    )
    one = checked_operands(
        a, first[0], a_scale, first[1], dtype=dtype, out=None, out_dtype=out_dtype, alpha=None, exact=False
    )
    if one.problem.float_input:
        raise InputError(f"a is {a.dtype} with no a_scale, expected what quantize gives for {dtype}.")
    require_choice("out_dtype", one.problem.out_dtype, ("bf16", "fp16", "fp32"))
    require_one_device(a=a, offsets=offsets)
    problem = GroupedProblem.create(**replace(one.problem, layout="rr").as_dict(), experts=len(offsets))
    values, weights = (aligned(as_bytes(tensor).contiguous()) for tensor in (one.a, weight.values))
    scales = None if weight.scale is None else as_bytes(weight.scale).contiguous()
    return GroupedOperands(problem, values, weights, one.a_scale, scales, one.out, offsets=offsets.contiguous())
