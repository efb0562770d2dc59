"""Lists the launches of an expert layer: sort and quantize, gate_up, down, and the weighted sum."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import torch

from blocktune.kernels.experts.combine import combine_call
from blocktune.kernels.experts.sort import sort_calls
from blocktune.kernels.experts.weights import PreparedExperts, Projection
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import empty_outputs
from blocktune.kernels.gpus import INTERPRETER, Gpu
from blocktune.kernels.grouped import launch as grouped
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.quantization.launch import empty_result, quantize_call
from blocktune.kernels.runtime.call import DirectCall


@dataclass(frozen=True, eq=False)
class LayerOperands:
    """The checked tensors of one call. Rows of `x` and `out` are contiguous, and the routing is so as a whole."""

    problems: tuple[GroupedProblem, ...]
    x: torch.Tensor
    experts: PreparedExperts
    ids: torch.Tensor
    weights: torch.Tensor
    expert_map: torch.Tensor | None
    out: torch.Tensor


def calls(operands: LayerOperands, configs: tuple[Config, ...], gpu: Gpu) -> list[DirectCall]:
    (gate_up, down), x, ids, expert_map = operands.problems, operands.x, operands.ids, operands.expert_map
    quantized, positions = empty_result(x, gate_up.a, 1) if gate_up.a.scale else None, None
    routing: dict[str, Any] = {"ids": ids.view(-1), "expert_map": expert_map}
    if gate_up.is_sorted:
        before, (offsets, tokens, positions) = sort_calls(gate_up, ids, expert_map, x, quantized, gpu)
        routing = {"offsets": offsets, "tokens": tokens}
    else:
        before = [quantize_call(x, *quantized, gate_up.a, 1, None, gpu, trigger="after")] if quantized else []

    a, a_scale = (quantized[0][None], quantized[1][None]) if quantized else (x[None], None)
    first = _operands(
        gate_up, a, a_scale, operands.experts.w13, routing, starts_early=bool(before) and not gate_up.is_sorted
    )
    second = _operands(down, first.out, first.out_scale, operands.experts.w2, routing | {"tokens": None}, True)
    last = combine_call(second.out, positions, ids, expert_map, down.experts, operands.weights, operands.out, gpu)
    last = replace(last, temporaries=(*last.temporaries, *first.outputs, *(quantized or ())))
    return [*before, *grouped.calls(first, configs[0], gpu), *grouped.calls(second, configs[1], gpu), last]


def _operands(
    problem: GroupedProblem, a: torch.Tensor, a_scale: torch.Tensor | None, projection: Projection,
    routing: dict[str, Any], starts_early: bool,
) -> GroupedOperands:  # fmt: skip
    out, out_scale = empty_outputs(problem, a)
    alpha = 1.0 if projection.tensor_scale is None else projection.tensor_scale
    return GroupedOperands(
        problem, a, projection.values, a_scale, projection.scale, out, alpha, projection.bias, out_scale,
        **routing, starts_early=starts_early,
    )  # fmt: skip


def launch_in_interpreter(operands: LayerOperands, configs: tuple[Config, ...]) -> torch.Tensor:
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        for call in calls(operands, configs, INTERPRETER):
            call.run()
    return operands.out
