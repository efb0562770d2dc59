"""Gets a layer's block-scaled weight, by quantizing it or by taking it from a block-FP8 checkpoint."""

from dataclasses import replace
from typing import NamedTuple, cast

import torch

from blocktune._gemm.functional import quantize
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E8M0, FORMATS, ceil_div, dtype_named
from blocktune.kernels.gemm.arguments import CheckedOperand, checked_weight, require_clear_groups
from blocktune.kernels.quantization.launch import FLOATS, MAX_AMAX, empty_result
from blocktune.kernels.quantization.reference import decode, dequantize, has_tensor_scale
from blocktune.kernels.tensors import as_bytes, require_matrix, require_one_device, stored_dtype, torch_dtype

# As block-FP8 checkpoints name it. The values are multiplied by it, whatever the name says.
SCALE_NAME = "weight_scale_inv"
_CHECKPOINT_FORMATS = {torch_dtype(format.element): format for format in FORMATS.values() if format.free_groups}
_E8M0_TYPES = (torch.uint8, torch_dtype(E8M0))


class PlainWeight(NamedTuple):
    values: torch.Tensor
    scale: torch.Tensor
    tensor_scale: torch.Tensor | None = None


def fp32_scales(scale: torch.Tensor) -> torch.Tensor:
    """Widens a checkpoint's scales, which loses nothing. Bytes are e8m0 exponents."""
    if scale.dtype in _E8M0_TYPES:
        return decode(as_bytes(scale), E8M0)
    if not scale.is_floating_point():
        raise InputError(f"{SCALE_NAME} is {scale.dtype}, expected a floating-point type, or uint8 for e8m0.")
    return scale.to(torch.float32)


def is_linear(module: object) -> bool:
    return isinstance(module, torch.nn.Linear) or is_fp8_linear(module)


def is_fp8_linear(module: object) -> bool:
    """Recognizes any library's plain block-FP8 layer. A subclass of one does more, and does not count."""
    weight, scale = getattr(module, "weight", None), getattr(module, SCALE_NAME, None)
    return (
        type(module).__base__ in (torch.nn.Module, torch.nn.Linear)
        and isinstance(weight, torch.Tensor)
        and isinstance(scale, torch.Tensor)
        and weight.dtype in _CHECKPOINT_FORMATS
        and weight.dim() == 2
    )


def plain_weight(module: torch.nn.Module, dtype: str) -> PlainWeight:
    """Returns a linear layer's weight in this dtype, sharing no memory with the layer."""
    pair, weight = dtype_named(dtype), cast(torch.Tensor, module.weight)
    if torch.nn.parameter.is_lazy(weight) or weight.numel() == 0:
        raise InputError("weight has no elements, expected a layer that is ready to run.")
    if weight.is_meta and not is_fp8_linear(module):  # There are no values yet, so only the sizes are worked out.
        values, scale = empty_result(weight, pair.b, pair.group_n)
        tensor_scale = weight.new_empty((), dtype=torch.float32) if has_tensor_scale(pair.b) else None
        return PlainWeight(values.view(stored_dtype(pair.b.element)), scale, tensor_scale)
    require_one_device(weight=weight)
    weight = weight.detach()
    if is_fp8_linear(module):
        format, stored = _CHECKPOINT_FORMATS[weight.dtype], getattr(module, SCALE_NAME).detach()
        scale = fp32_scales(stored)
        checked = checked_weight(weight, scale, format.name.removesuffix("_fnuz"))
        _require_stated_block(module, checked)
        if format in (pair.b, pair.b.fnuz_variant):
            return PlainWeight(weight.clone(), scale.clone())
        same_groups = scale.shape == (checked.rows, ceil_div(checked.k, pair.b.group_k))
        if (format.element, E8M0) == (pair.b.element, pair.b.scale) and stored.dtype in _E8M0_TYPES and same_groups:
            return PlainWeight(weight.clone(), as_bytes(stored).clone())
        assert checked.group_rows is not None and checked.group_k is not None
        weight = dequantize(weight, scale, replace(format, group_k=checked.group_k), checked.group_rows)
    elif hasattr(module, SCALE_NAME):
        raise InputError(f"weight is {weight.dtype} beside a {SCALE_NAME}, expected a plain block-FP8 layer.")
    require_matrix("weight", weight, FLOATS, "quantizing")
    # The tensor scale puts the largest group's scale at the top of its range. A NaN spoils only its own group.
    global_scale = weight.abs().nan_to_num(0.0, 0.0).amax().float() / MAX_AMAX if has_tensor_scale(pair.b) else None
    return PlainWeight(*quantize(weight, pair.b.name, (pair.group_n, pair.b.group_k), global_scale), global_scale)


def _require_stated_block(module: torch.nn.Module, weight: CheckedOperand) -> None:
    """Checks that the block size inferred from the scales' shape is the one that the layer states, if any."""
    block = getattr(module, "block_size", None) or getattr(module, "weight_block_size", None)
    if not isinstance(block, tuple | list) or len(block) != 2:
        require_clear_groups(SCALE_NAME, weight, may_be_transposed=True)
        return
    for size, stated, group in zip((weight.rows, weight.k), block, (weight.group_rows, weight.group_k), strict=True):
        if min(size, stated) != min(size, group or size):
            raise InputError(
                f"{SCALE_NAME} reads as blocks of {weight.group_rows} × {weight.group_k}, "
                f"expected {block[0]} × {block[1]}, the layer's block size."
            )
