"""`moe` and `grouped_gemm` as torch operators, which is how `torch.compile` sees them. They work as `gemm`'s does."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from blocktune._experts.eager import eager_grouped_gemm, eager_moe
from blocktune._gemm.op_arguments import (
    axes_of,
    literal,
    parsed,
    restored_operands,
    stored_operands,
    with_reserved_counters,
)
from blocktune.kernels.experts.weights import PreparedExperts, Projection
from blocktune.kernels.formats import OUT_DTYPES, dtype_named, out_dtype_name
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.tensors import require_shape, torch_dtype

_eager_moe, _eager_grouped_gemm = with_reserved_counters(eager_moe), with_reserved_counters(eager_grouped_gemm)


@torch.library.custom_op("blocktune::moe", mutates_args=())
def moe_op(
    x: Tensor, ids: Tensor, weights: Tensor, expert_map: Tensor | None, tensors: Sequence[Tensor | None],
    form: str, configs: str,
) -> Tensor:  # fmt: skip
    """`tensors` are those of both projections, and `configs` is a Python literal."""
    given: Any = tensors
    experts, axes = PreparedExperts(Projection(*given[:4]), Projection(*given[4:]), form), parsed(configs)
    return _eager_moe(x, experts, ids, weights, expert_map, None, axes and tuple(map(dict, axes)))


@moe_op.register_fake
def _moe_result(x: Tensor, *others: Any) -> Tensor:
    return x.new_empty(x.shape)


def traced_moe(
    x: Tensor, experts: PreparedExperts, ids: Tensor, weights: Tensor, expert_map: Tensor | None, out: Tensor | None,
    configs: Sequence[Config | Mapping[str, Any]] | None,
) -> Tensor:  # fmt: skip
    axes = "None" if configs is None else literal(tuple([axes_of(config) for config in configs]))
    result = moe_op(x.detach(), ids, weights.detach(), expert_map, [*experts.w13, *experts.w2], experts.form, axes)
    if out is not None:
        require_shape("out", out, x.shape)
    return result if out is None else out.copy_(result)


@torch.library.custom_op("blocktune::grouped_gemm", mutates_args=())
def grouped_gemm_op(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor, b_shape: list[int],
    settings: str,
) -> Tensor:  # fmt: skip
    form, dtype, out_dtype, config = parsed(settings)
    operands = restored_operands((a, b, a_scale, b_scale), b_shape, form)
    return _eager_grouped_gemm(*operands, offsets, dtype, out_dtype, config and dict(config))


@grouped_gemm_op.register_fake
def _grouped_result(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor, b_shape: list[int],
    settings: str,
) -> Tensor:  # fmt: skip
    return a.new_empty((a.shape[0], b_shape[-2]), dtype=torch_dtype(OUT_DTYPES[parsed(settings)[2]]))


def traced_grouped_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None, offsets: Tensor,
    dtype: str, out_dtype: object, config: Config | Mapping[str, Any] | None,
) -> Tensor:  # fmt: skip
    stored, b_shape, form = stored_operands(a, b, a_scale, b_scale)
    out_dtype = out_dtype_name(out_dtype or dtype_named(dtype).out_dtype)
    return grouped_gemm_op(
        *stored, offsets, b_shape, literal((form, dtype, out_dtype, None if config is None else axes_of(config)))
    )
