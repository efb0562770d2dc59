"""Calls the baselines of the expert layer's benchmark: vLLM's whole layer, and Humming's and DeepGEMM's bare GEMMs."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any

import torch

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.tensors import column_major, torch_dtype

FP8 = torch.float8_e4m3fn
# Takes a set of operands with sorted rows and its routing, and does all that the library wants done beforehand. It
# returns the call to time, and the row of that call's result for each sorted row.
Placed = tuple[Callable[[], torch.Tensor], torch.Tensor]
Place = Callable[[GroupedOperands, torch.Tensor], Placed]


def vllm_layer(gate_up: GroupedOperands, down: GroupedOperands) -> Callable[..., torch.Tensor]:
    """Returns vLLM's default layer for block FP8, as a function of x, the ids and their weights."""
    from vllm.config import VllmConfig, set_current_vllm_config
    from vllm.model_executor.layers.fused_moe.config import fp8_w8a8_moe_quant_config
    from vllm.model_executor.layers.fused_moe.fused_moe import fused_experts

    config, weights = VllmConfig(), (gate_up.b.view(FP8), down.b.view(FP8))
    quantization = fp8_w8a8_moe_quant_config(gate_up.b_scale, down.b_scale, block_shape=[128, 128])

    def layer(x: torch.Tensor, ids: torch.Tensor, factors: torch.Tensor) -> torch.Tensor:
        with set_current_vllm_config(config):
            return fused_experts(x, *weights, factors, ids, quant_config=quantization)

    return layer


def installed_gemms(problem: GroupedProblem) -> dict[tuple[str, str], Callable[[GroupedOperands], Place]]:
    """Returns each variant of each library that is installed. It takes the weights, and lays them out."""
    variants: dict[tuple[str, str], Callable[[GroupedOperands], Place]] = {}
    if find_spec("humming") and problem.dtype != "bf16xnvfp4":
        variants |= {("humming", mode): partial(humming, mode) for mode in ("indexed", "grouped_contiguous")}
    if find_spec("deep_gemm") and problem.dtype == "fp8":
        modes = ("masked", "narrow", "64", "128") if problem.m <= 16 * problem.experts else ("masked", "64", "128")
        variants |= {("deepgemm", mode): partial(_always, partial(deepgemm, mode)) for mode in modes}
    return variants


def _always(place: Place, weights: GroupedOperands) -> Place:
    return place


def _sorted_rows(operands: GroupedOperands) -> tuple[Any, Any]:
    rows = slice(None) if operands.tokens is None else operands.tokens
    return operands.a[0, rows], None if operands.a_scale is None else operands.a_scale[0, rows]


def deepgemm(mode: str, operands: GroupedOperands, ids: torch.Tensor) -> Placed:
    """Pads each expert's rows: all to one count if "masked", and otherwise each to a multiple of the tile's."""
    import deep_gemm

    problem, (values, scales) = operands.problem, _sorted_rows(operands)
    counts, experts = ids.flatten().bincount(minlength=problem.experts), ids.flatten().sort().values
    most = int(counts.max())
    tile = {"narrow": 16 if most <= 16 else 32, "64": 64}.get(mode, 128)
    room = torch.full_like(counts, most + -most % tile) if mode == "masked" else counts + -counts % tile
    rows = torch.arange(problem.m, device=ids.device) + ((room - counts).cumsum(0) - (room - counts))[experts]
    a, a_scale = (
        each.new_zeros((int(room.sum()), each.shape[1])).index_put_((rows,), each) for each in (values, scales)
    )
    out, b = a.new_empty((len(a), problem.n), dtype=torch.bfloat16), (operands.b.view(FP8), operands.b_scale)
    if mode == "masked":
        a, a_scale, by_expert = (each.unflatten(0, (problem.experts, -1)) for each in (a, a_scale, out))
        gemm, rest = (
            deep_gemm.fp8_m_grouped_gemm_nt_masked,
            (by_expert, counts.int(), ceil_div(problem.m, problem.experts)),
        )
    else:
        owners = ids.new_full((len(a),), -1).index_put_((rows,), experts)
        gemm, rest = deep_gemm.m_grouped_fp8_gemm_nt_contiguous, (out, owners)  # type: ignore[assignment]
    left = a.view(FP8), column_major(a_scale)

    def call() -> torch.Tensor:
        deep_gemm.set_mk_alignment_for_contiguous_layout(tile)
        deep_gemm.set_pdl(True)
        gemm(left, b, *rest, compiled_dims="nk")
        return out

    return call, rows


def humming(mode: str, weights: GroupedOperands) -> Place:
    from humming.layer import HummingLayer
    from humming.testing.data import generate_moe_tensors
    from humming.tune import get_heuristics_config

    problem, is_fp8, is_indexed = weights.problem, weights.problem.dtype == "fp8", mode == "indexed"
    assert weights.b_scale is not None and problem.b.scale
    fp8 = {"dtype": "float8e4m3", "group_size": 128}
    formats = (
        [fp8 | {"group_size_n": 128}, fp8]
        if is_fp8
        else [{"dtype": "float4e2m1", "scale_dtype": "float8e8m0", "group_size": 32}]
    )
    with torch.device("cuda"):
        layer = HummingLayer(
            problem.n, problem.k, *formats, pad_n_to_multiple=256, pad_k_to_multiple=128,
            num_experts=problem.experts, torch_dtype=torch.bfloat16,
        )  # fmt: skip
    scales = weights.b_scale.view(torch_dtype(problem.b.scale))
    layer.load_from_tensors({"weight": weights.b.view(torch.int32), "weight_scale": scales})
    layer.transform()
    compute = {"gemm_type": mode, "use_m_major_input_scale": is_fp8 and not is_indexed}
    tuning = get_heuristics_config(layer.humming_config, shape_m=problem.m, **compute) | {"use_pdl": True}

    def place(operands: GroupedOperands, ids: torch.Tensor) -> Placed:
        tables = generate_moe_tensors(ids, problem.experts, mode, tuning["block_shape"][0])[1:]
        options = dict(zip(("expert_layout", "sorted_ids", "expert_ids", "num_tokens_padded"), tables, strict=False))
        rows, (a, a_scale), top_k = torch.arange(problem.m, device="cuda"), _sorted_rows(operands), 1
        if is_indexed:  # It reads and writes rows in the routing's own order.
            rows, top_k = ids.flatten().argsort(stable=True), problem.top_k if problem.gathers else 1
            a, a_scale = (each if each is None else each[rows.argsort()[::top_k]] for each in (a, a_scale))
        elif is_fp8:
            a_scale = torch.nn.functional.pad(a_scale, (0, 0, 0, -problem.m % 4)).T.contiguous()
        options |= {"input_scale": a_scale, "top_k": top_k, "compute_config": compute, "tuning_config": tuning}
        return partial(layer, a.view(FP8) if is_fp8 else a, **options), rows

    return place
