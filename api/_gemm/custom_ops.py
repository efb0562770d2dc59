"""`gemm` and `quantize` as torch operators, which is how `torch.compile` sees them.

An operator runs the eager function, so checks, their errors and the lookup all happen at run time, and the compiler
learns nothing that depends on m.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from blocktune._gemm.eager import eager_gemm
from blocktune._gemm.op_arguments import (
    axes_of,
    literal,
    parsed,
    restored_operands,
    stored_operands,
    with_reserved_counters,
)
from blocktune.kernels.formats import FORMATS, OUT_DTYPES, dtype_named, out_dtype_name
from blocktune.kernels.gemm.arguments import checked_alpha, require_out
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import output_columns
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.quantization import launch as quantizer
from blocktune.kernels.tensors import as_bytes, stored_dtype, torch_dtype

_eager_gemm = with_reserved_counters(eager_gemm)


@torch.library.custom_op("blocktune::gemm", mutates_args=())
def gemm_op(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, alpha_tensor: Tensor | None,
    alpha: float, b_shape: list[int], settings: str, bias: Tensor | None = None, activation: str | None = None,
) -> Tensor:  # fmt: skip
    """Runs `gemm` as an operator. `b_shape` is the plain weight's shape, and `settings` a Python literal."""
    return _run(a, b, a_scale, b_scale, alpha_tensor, alpha, b_shape, settings, bias, activation)


@torch.library.custom_op("blocktune::gemm_to_fp8", mutates_args=())
def gemm_to_fp8_op(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, alpha_tensor: Tensor | None,
    alpha: float, b_shape: list[int], settings: str, bias: Tensor | None = None, activation: str | None = None,
) -> tuple[Tensor, Tensor]:  # fmt: skip
    values, scales = _run(a, b, a_scale, b_scale, alpha_tensor, alpha, b_shape, settings, bias, activation)
    return as_bytes(values), scales


def _run(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, alpha_tensor: Tensor | None,
    alpha: float, b_shape: list[int], settings: str, bias: Tensor | None, activation: str | None,
) -> Any:  # fmt: skip
    form, dtype, out_dtype, exact, config = parsed(settings)
    left, right, left_scale, right_scale = restored_operands((a, b, a_scale, b_scale), b_shape, form)
    factor, axes = alpha if alpha_tensor is None else alpha_tensor, None if config is None else dict(config)
    return _eager_gemm(
        left, right, left_scale, right_scale, dtype, None, out_dtype, factor, axes, exact, bias, activation
    )


@gemm_op.register_fake
@gemm_to_fp8_op.register_fake
def _gemm_result(
    a: Tensor, b: Tensor, a_scale: Tensor | None, b_scale: Tensor | None, alpha_tensor: Tensor | None,
    alpha: float, b_shape: list[int], settings: str, bias: Tensor | None = None, activation: str | None = None,
) -> Any:  # fmt: skip
    out_dtype, n = parsed(settings)[2], output_columns(b_shape[-2], activation)
    out = a.new_empty((*a.shape[:-1], n), dtype=torch_dtype(OUT_DTYPES[out_dtype]))
    return quantizer.empty_result(out, FORMATS["fp8"], 1) if out_dtype == "fp8" else out


def traced_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None,
    dtype: str, out: Tensor | None, out_dtype: object, alpha: object, config: Config | Mapping[str, Any] | None,
    exact: bool, bias: Tensor | None, activation: str | None,
) -> Any:  # fmt: skip
    """Calls the operator under `torch.compile`. It checks only what the operator cannot, or needs for its shape."""
    stored, b_shape, form = stored_operands(a, b, a_scale, b_scale)
    out_shape = (*a.shape[:-1], output_columns(b_shape[-2], activation))
    if out is not None:
        out_dtype = require_out(out, out_shape, out_dtype).dtype
    settings = (
        form,
        dtype,
        out_dtype_name(dtype_named(dtype).out_dtype if out_dtype is None else out_dtype),
        exact,
        None if config is None else axes_of(config),
    )
    alpha = _as_traced(alpha)
    factors = (alpha, 1.0) if isinstance(alpha, Tensor) else (None, checked_alpha(alpha, a))
    arguments = (
        *stored,
        *factors,
        b_shape,
        literal(settings),
        None if bias is None else bias.detach(),
        activation,
    )
    if settings[2] == "fp8":
        values, scales = gemm_to_fp8_op(*arguments)
        return values.view(stored_dtype(FORMATS["fp8_fnuz" if "fnuz" in form[0][1] else "fp8"].element)), scales
    result = gemm_op(*arguments)
    return result if out is None else out.copy_(result)


@torch.library.custom_op("blocktune::quantize", mutates_args=())
def quantize_op(
    x: Tensor, fmt: str, group: list[int], tensor_scale: Tensor | None, check_range: bool
) -> tuple[Tensor, Tensor]:
    values, scales = quantizer.quantize_unchecked(x, fmt, (group[0], group[1]), tensor_scale)
    if check_range:
        quantizer.require_nvfp4_range(x, quantizer.checked_tensor_scale(tensor_scale, FORMATS[fmt], x))
    return as_bytes(values), as_bytes(scales).contiguous()


@quantize_op.register_fake
def _quantize_result(
    x: Tensor, fmt: str, group: list[int], tensor_scale: Tensor | None, check_range: bool
) -> tuple[Tensor, Tensor]:
    return quantizer.empty_result(x, replace(FORMATS[fmt], group_k=group[1]), group[0])


def traced_quantize(
    x: Tensor, fmt: str, group: tuple[int, int] | None, tensor_scale: float | Tensor | None
) -> tuple[Tensor, Tensor]:
    format, group_rows = quantizer.checked_format(x, fmt, group)
    assert format.scale is not None
    scale = _as_traced(tensor_scale)
    scale = scale.detach() if isinstance(scale, Tensor) else quantizer.checked_tensor_scale(scale, format, x)
    check_range = quantizer.needs_range_check(x, fmt, tensor_scale)
    values, scales = quantize_op(x.detach(), fmt, [group_rows, format.group_k], scale, check_range)
    return values.view(stored_dtype(format.element)), scales.view(stored_dtype(format.scale))


def _as_traced(number: object) -> object:
    """Turns a numpy number, which the compiler holds as an array, into a tensor."""
    return torch.as_tensor(number) if isinstance(number, np.ndarray) else number
