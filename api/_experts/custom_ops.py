"""`moe` and `grouped_gemm` as torch operators, which is how `torch.compile` sees them. They work as `gemm`'s does."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from blocktune._experts.eager import eager_grouped_gemm, eager_moe
from blocktune._gemm.custom_ops import _axes, _literal, _parsed, _typed
from blocktune.kernels.experts.weights import PreparedExperts, Projection
from blocktune.kernels.formats import OUT_DTYPES, dtype_named, out_dtype_name
from blocktune.kernels.gemm.arguments import require_own_scales
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.runtime.workspace import forget_counters, reserve_counters
from blocktune.kernels.tensors import as_bytes, require_matrix, require_shape, torch_dtype


@torch.library.custom_op("blocktune::moe", mutates_args=())
def moe_op(
    x: Tensor, ids: Tensor, weights: Tensor, expert_map: Tensor | None, tensors: Sequence[Tensor | None],
    form: str, configs: str,
) -> Tensor:  # fmt: skip
    """`tensors` are those of both projections, and `configs` is a Python literal."""
    given: Any = tensors
    experts, axes = PreparedExperts(Projection(*given[:4]), Projection(*given[4:]), form), _parsed(configs)
    reserved = x.is_cuda and reserve_counters(x.device)
    out = eager_moe(x, experts, ids, weights, expert_map, None, axes and tuple(map(dict, axes)))
    if x.is_cuda and not reserved:
        forget_counters()
    return out


@moe_op.register_fake
def _moe_result(x: Tensor, *others: Any) -> Tensor:
    return x.new_empty(x.shape)


def traced_moe(
    x: Tensor, experts: PreparedExperts, ids: Tensor, weights: Tensor, expert_map: Tensor | None, out: Tensor | None,
    configs: Sequence[Config | Mapping[str, Any]] | None,
) -> Tensor:  # fmt: skip
    axes = "None" if configs is None else _literal(tuple([_axes(config) for config in configs]))
    result = moe_op(x.detach(), ids, weights.detach(), expert_map, [*experts.w13, *experts.w2], experts.form, axes)
    if out is not None:
        require_shape("out", out, x.shape)
    return result if out is None else out.copy_(result)


@torch.library.custom_op("blocktune::grouped_gemm", mutates_args=())
def grouped_gemm_op(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor, b_shape: list[int],
    settings: str,
) -> Tensor:  # fmt: skip
    types, dtype, out_dtype, config, prepared = _parsed(settings)
    left, right, left_scale, right_scale = map(_typed, (a, b, a_scale, b_scale), types)
    if prepared:
        weight_dtype, version, *layout = prepared
        right = PreparedWeight(right, right_scale, weight_dtype, tuple(b_shape), WeightLayout(*layout), version)
        right_scale = None
    reserved = a.is_cuda and reserve_counters(a.device)
    out = eager_grouped_gemm(left, right, left_scale, right_scale, offsets, dtype, out_dtype, config and dict(config))
    if a.is_cuda and not reserved:
        forget_counters()
    return out


@grouped_gemm_op.register_fake
def _grouped_result(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor, b_shape: list[int],
    settings: str,
) -> Tensor:  # fmt: skip
    return a.new_empty((a.shape[0], b_shape[-2]), dtype=torch_dtype(OUT_DTYPES[_parsed(settings)[2]]))


def traced_grouped_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor,
    dtype: str, out_dtype: object, config: Config | Mapping[str, Any] | None,
) -> Tensor:  # fmt: skip
    prepared = None
    if isinstance(b, PreparedWeight):
        require_own_scales(b_scale)
        prepared = (b.dtype, b.layout_version, *b.layout)
        b_shape, b_scale, b = b.shape, b.scale, b.values
    else:
        b_shape = require_matrix("b", b).shape
    tensors, out_dtype = (a, b, a_scale, b_scale), out_dtype_name(out_dtype or dtype_named(dtype).out_dtype)
    types = tuple(None if tensor is None else str(tensor.dtype) for tensor in tensors)
    settings = _literal((types, dtype, out_dtype, None if config is None else _axes(config), prepared))
    stored = [None if tensor is None else as_bytes(tensor) for tensor in tensors]
    return grouped_gemm_op(*stored, offsets, list(b_shape), settings)
