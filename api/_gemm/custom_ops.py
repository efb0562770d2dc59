"""`gemm` and `quantize` as torch operators, which is how `torch.compile` sees them.

An operator runs the eager function, so checks, their errors and the lookup all happen at run time, and the compiler
learns nothing that depends on m. One-byte tensors cross as uint8, since torch can neither check nor, on every GPU,
generate code for its FP8 and FP4 types. All else that an operator cannot take crosses as the text of a Python literal.
"""

import operator
from ast import literal_eval
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

from blocktune._gemm.eager import eager_gemm
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import FORMATS, OUT_DTYPES, dtype_named, out_dtype_name
from blocktune.kernels.gemm.arguments import checked_alpha, require_out, require_own_scales
from blocktune.kernels.gemm.config import AXES, Config, WeightLayout
from blocktune.kernels.gemm.problem import output_columns
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.quantization import launch as quantizer
from blocktune.kernels.runtime.workspace import forget_counters, reserve_counters
from blocktune.kernels.tensors import as_bytes, require_matrix, stored_dtype, torch_dtype

_parsed = lru_cache(maxsize=1024)(literal_eval)


def with_reserved_counters(run: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps an operator's body. The compiler's CUDA graphs refuse one that keeps any of their memory but its result."""

    def wrapped(first: Tensor, *others: Any) -> Any:
        reserved = not first.is_cuda or reserve_counters(first.device)
        result = run(first, *others)
        if not reserved:
            forget_counters()
        return result

    return wrapped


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
    types, dtype, out_dtype, exact, config, prepared = _parsed(settings)
    left, right, left_scale, right_scale = map(_typed, (a, b, a_scale, b_scale), types)
    if prepared:
        weight_dtype, version, *layout = prepared
        right = PreparedWeight(right, right_scale, weight_dtype, tuple(b_shape), WeightLayout(*layout), version)
        right_scale = None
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
    out_dtype, n = _parsed(settings)[2], output_columns(b_shape[-2], activation)
    out = a.new_empty((*a.shape[:-1], n), dtype=torch_dtype(OUT_DTYPES[out_dtype]))
    return quantizer.empty_result(out, FORMATS["fp8"], 1) if out_dtype == "fp8" else out


def traced_gemm(
    a: Tensor, b: Tensor | PreparedWeight, a_scale: Tensor | None, b_scale: Tensor | None,
    dtype: str, out: Tensor | None, out_dtype: object, alpha: object, config: Config | Mapping[str, Any] | None,
    exact: bool, bias: Tensor | None, activation: str | None,
) -> Any:  # fmt: skip
    """Calls the operator under `torch.compile`. It checks only what the operator cannot, or needs for its shape."""
    prepared = None
    if isinstance(b, PreparedWeight):
        require_own_scales(b_scale)
        prepared = (b.dtype, b.layout_version, *b.layout)
        b_shape, b_scale, b = b.shape, b.scale, b.values
    else:
        b_shape = require_matrix("b", b).shape
    out_shape = (*require_matrix("a", a).shape[:-1], output_columns(b_shape[-2], activation))
    if out is not None:
        out_dtype = require_out(out, out_shape, out_dtype).dtype
    tensors = (a, b, a_scale, b_scale)
    settings = (
        tuple(None if tensor is None else str(tensor.dtype) for tensor in tensors),
        dtype,
        out_dtype_name(dtype_named(dtype).out_dtype if out_dtype is None else out_dtype),
        exact,
        None if config is None else _axes(config),
        prepared,
    )
    alpha = _as_traced(alpha)
    factors = (alpha, 1.0) if isinstance(alpha, Tensor) else (None, checked_alpha(alpha, a))
    stored = [None if tensor is None else as_bytes(tensor) for tensor in tensors]
    arguments = (
        *stored,
        *factors,
        list(b_shape),
        _literal(settings),
        None if bias is None else bias.detach(),
        activation,
    )
    if settings[2] == "fp8":
        values, scales = gemm_to_fp8_op(*arguments)
        return values.view(stored_dtype(FORMATS["fp8_fnuz" if "fnuz" in str(b.dtype) else "fp8"].element)), scales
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


def _typed(stored: Tensor | None, name: str | None) -> Any:
    if stored is None or name is None or name == str(stored.dtype):
        return stored
    return stored.view(getattr(torch, name.removeprefix("torch.")))


def _axes(config: Config | Mapping[str, Any]) -> tuple[tuple[str, Any], ...]:
    if isinstance(config, Config):
        return tuple((axis, getattr(config, axis)) for axis in AXES)
    return tuple(config.items())


def _literal(value: object) -> str:
    """Works like `repr`. The compiler may hold an integer as a symbol, and `index` makes it take the value."""
    if isinstance(value, tuple):
        return "(" + "".join([_literal(item) + "," for item in value]) + ")"
    if value is not None and not isinstance(value, (str, int)):
        raise InputError(f"a setting is {value!r}, expected a name, a whole number, true or false.")
    return repr(operator.index(value) if type(value) is int else value)
