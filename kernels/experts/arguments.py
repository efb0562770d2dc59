"""Checks what a caller passes to `moe`."""

import torch

from blocktune.kernels.errors import MAX_SIZE, InputError
from blocktune.kernels.experts.launch import LayerOperands
from blocktune.kernels.experts.weights import PreparedExperts, problems_of
from blocktune.kernels.gemm.arguments import require_assignable, require_no_overlap
from blocktune.kernels.gemm.config import WeightLayout
from blocktune.kernels.gemm.inputs import tma_rows
from blocktune.kernels.quantization.launch import FLOATS
from blocktune.kernels.tensors import aligned, require_one_device, require_shape, require_tensor

INTEGERS = (torch.int32, torch.int64)


def require_experts(experts: object) -> None:
    if not isinstance(experts, PreparedExperts):
        raise InputError(f"experts is {type(experts).__name__}, expected the result of prepare_experts.")


def checked_layer(
    x: torch.Tensor, experts: PreparedExperts, ids: torch.Tensor, weights: torch.Tensor,
    expert_map: torch.Tensor | None, out: torch.Tensor | None,
) -> tuple[LayerOperands, WeightLayout]:  # fmt: skip
    """The output is a new tensor unless the last kernel can write `out` as it is."""
    require_tensor("x", x, FLOATS, 2, "[tokens, hidden]")
    require_tensor("topk_ids", ids, INTEGERS, 2, "[tokens, top k]")
    require_tensor("topk_weights", weights, FLOATS, 2, "[tokens, top k]")
    require_shape("topk_ids", ids, (len(x), max(ids.shape[1], 1)), ", a row for each of x")
    require_shape("topk_weights", weights, tuple(ids.shape), ", as topk_ids has")
    if ids.numel() > MAX_SIZE // 2:
        raise InputError(f"topk_ids has {ids.numel():,} elements, expected at most {MAX_SIZE // 2:,}.")
    if expert_map is not None:
        expert_map = require_tensor("expert_map", expert_map, INTEGERS, 1, "[all experts]").contiguous()
    problems, layout = problems_of(experts.form, *ids.shape, 0 if expert_map is None else len(expert_map))
    require_shape("x", x, (len(x), problems[0].k), ", with the experts' hidden size")
    if problems[0].a.scale is None and x.dtype != torch.bfloat16:
        raise InputError(f"x is {x.dtype}, expected torch.bfloat16 for dtype {problems[0].dtype}.")
    if out is not None:
        require_shape("out", require_tensor("out", out, FLOATS, 2, "[tokens, hidden]"), tuple(x.shape))
        require_assignable(out)
        require_no_overlap(out)
    require_one_device(
        x=x, experts=experts.w13.values, topk_ids=ids, topk_weights=weights, expert_map=expert_map, out=out
    )
    x = x.detach() if x.stride(1) == 1 and tma_rows(x) else aligned(x.detach().contiguous())
    out = (
        out if out is not None and out.stride(1) == 1 else x.new_empty(x.shape, dtype=(x if out is None else out).dtype)
    )
    return LayerOperands(problems, x, experts, ids.contiguous(), weights.detach().contiguous(), expert_map, out), layout
