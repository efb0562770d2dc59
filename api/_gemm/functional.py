"""The public functions that multiply, lay out and quantize block-scaled tensors."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import torch

from blocktune._gemm.custom_ops import traced_gemm, traced_quantize
from blocktune._gemm.eager import eager_gemm
from blocktune.configs.tables import gpu_named, pinned_layout
from blocktune.kernels.errors import InputError
from blocktune.kernels.gemm.arguments import checked_weight, require_clear_groups, require_no_gradient
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import gpu_at
from blocktune.kernels.prepared import PreparedWeight
from blocktune.kernels.quantization.launch import quantize as eager_quantize
from blocktune.kernels.tensors import as_bytes, require_one_device


def gemm(
    a: torch.Tensor, b: torch.Tensor | PreparedWeight, a_scale: torch.Tensor | None, b_scale: torch.Tensor | None,
    *, dtype: str = "fp8", out: torch.Tensor | None = None, out_dtype: torch.dtype | str | None = None,
    alpha: float | torch.Tensor | None = None, config: Config | Mapping[str, Any] | None = None, exact: bool = False,
    bias: torch.Tensor | None = None, activation: str | None = None,
) -> Any:  # fmt: skip
    """Computes out[m, n] = alpha · A[m, k] · B[n, k]ᵀ, each operand times its scales. A batch may come first.

    Scales are [⌈rows / group⌉, ⌈k / group_k⌉] with any strides, or None for an unscaled operand. The config is the one
    that `lookup` gives, unless one is passed. `exact` sums in full fp32. CPU tensors run in Triton's interpreter.

    A float `a` with no `a_scale` is quantized first. `bias` is added in fp32, before the `activation`; a gated one
    gives n / 2 columns. With `out_dtype="fp8"` the result is the values and their scales, for the next call.
    """
    require_no_gradient(a=a, b=b, a_scale=a_scale, b_scale=b_scale, alpha=alpha, bias=bias)
    # An eager call skips the operator, since torch's dispatcher would only add to the host's time.
    run = traced_gemm if torch.compiler.is_compiling() else eager_gemm
    return run(a, b, a_scale, b_scale, dtype, out, out_dtype, alpha, config, exact, bias, activation)


def prepare(
    b: torch.Tensor, b_scale: torch.Tensor | None, *, dtype: str, config: Config | Mapping[str, Any] | None = None
) -> PreparedWeight:
    """Lays a weight out once, for `gemm(a, weight, a_scale, None, dtype=dtype)`.

    The layout is that of `config` if one is given, else the one that a search with `prepared` chose for this n and k.
    The result shares no memory with the arguments, whatever the layout.
    """
    if isinstance(b, PreparedWeight):
        raise InputError("b is already prepared, expected a torch.Tensor.")
    require_clear_groups("b_scale", checked_weight(b, b_scale, dtype), may_be_transposed=True)
    require_one_device(b=b, b_scale=b_scale)
    layout = tuned_layout(b, b_scale, dtype) if config is None else Config.from_dict(config).weight_layout
    weight = PreparedWeight.from_plain(b, b_scale, dtype, layout)
    scale = None if weight.scale is None or b_scale is None else _unshared(weight.scale, b_scale)
    return replace(weight, values=_unshared(weight.values, b), scale=scale)


def tuned_layout(b: torch.Tensor | PreparedWeight, b_scale: torch.Tensor | None, dtype: str) -> WeightLayout:
    """Returns the layout that the tables give this weight."""
    weight = checked_weight(b, b_scale, dtype)
    quant, device = "a" if weight.scale is None else "ab", weight.values.device
    gpu = gpu_at(device.index) if device.type == "cuda" else gpu_named(None)
    return pinned_layout(Problem.create(1, weight.rows, weight.k, dtype, quant=quant, prepared=True), gpu)


def _unshared(tensor: torch.Tensor, source: torch.Tensor) -> torch.Tensor:
    shared = tensor.data_ptr() == source.data_ptr()
    return as_bytes(tensor).detach().clone().view(tensor.dtype) if shared else tensor


def quantize(
    x: torch.Tensor, fmt: str, group: tuple[int, int] | None = None, tensor_scale: float | torch.Tensor | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the values and the scales of x[rows, k], or of a batch of such.

    `group` is the (rows, k) that share a scale: by default one row by the format's own k. An FP8 weight takes
    (128, 128). `tensor_scale` is NVFP4's second scale, usually amax / (448 · 6); pass it on to `gemm` in `alpha`.
    An x that it would zero or clip is refused. On a GPU that check waits, unless `tensor_scale` is on the GPU too.
    """
    return (traced_quantize if torch.compiler.is_compiling() else eager_quantize)(x, fmt, group, tensor_scale)
