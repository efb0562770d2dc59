"""Gets a layer's block-scaled weight, by quantizing it or by taking it from a block-FP8 checkpoint."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from blocktune._gemm.functional import quantize
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E8M0, FORMATS, ceil_div, dtype_named
from blocktune.kernels.gemm.arguments import CheckedOperand, checked_weight, require_clear_groups
from blocktune.kernels.quantization.launch import FLOATS, MAX_AMAX, empty_result
from blocktune.kernels.quantization.reference import decode, dequantize, has_tensor_scale
from blocktune.kernels.tensors import as_bytes, require_matrix, require_one_device, stored_dtype, torch_dtype

# As block-FP8 checkpoints name it. The values are multiplied by it, whatever the name says.
SCALE_SUFFIX, TENSOR_SCALE_SUFFIX = "_scale_inv", "_tensor_scale"
SCALE_NAME = "weight" + SCALE_SUFFIX
_CHECKPOINT_FORMATS = {torch_dtype(format.element): format for format in FORMATS.values() if format.free_groups}
_E8M0_TYPES = (torch.uint8, torch_dtype(E8M0))


class PlainWeight(NamedTuple):
    values: torch.Tensor
    scale: torch.Tensor
    tensor_scale: torch.Tensor | None = None

    def state(self, name: str) -> dict[str, torch.Tensor]:
        """Returns the tensors under the keys that a `state_dict` gives a weight of this name."""
        keys = name, name + SCALE_SUFFIX, name + TENSOR_SCALE_SUFFIX
        return {key: tensor for key, tensor in zip(keys, self, strict=True) if tensor is not None}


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


def plain_weight(module: torch.nn.Module, dtype: str, name: str = "weight", transposed: bool = False) -> PlainWeight:
    """Returns a layer's weight, or that of all its experts, in this dtype. It shares no memory with the layer."""
    pair, weight, stored = dtype_named(dtype), getattr(module, name), getattr(module, name + SCALE_SUFFIX, None)
    if torch.nn.parameter.is_lazy(weight) or weight.numel() == 0:
        raise InputError(f"{name} has no elements, expected a layer that is ready to run.")
    if not weight.is_meta:
        require_one_device(weight=weight)
    weight = weight.detach()
    if not hasattr(module, name + SCALE_SUFFIX):
        return quantized(weight.mT if transposed else weight, dtype)
    is_plain = is_fp8_linear(module) if name == "weight" else weight.dtype in _CHECKPOINT_FORMATS and not transposed
    if stored is None or not is_plain:
        raise InputError(f"{name} is {weight.dtype} beside a {name}{SCALE_SUFFIX}, expected a plain block-FP8 layer.")
    format, scale = _CHECKPOINT_FORMATS[weight.dtype], fp32_scales(stored.detach())
    checked = checked_weight(weight, scale, format.name.removesuffix("_fnuz"))
    _require_stated_block(module, checked)
    if format in (pair.b, pair.b.fnuz_variant):
        return PlainWeight(weight.clone(), scale.clone())
    same_groups = scale.shape == (checked.rows, ceil_div(checked.k, pair.b.group_k))
    if (format.element, E8M0) == (pair.b.element, pair.b.scale) and stored.dtype in _E8M0_TYPES and same_groups:
        return PlainWeight(weight.clone(), as_bytes(stored.detach()).clone())
    return quantized(dequantized(PlainWeight(weight, scale), format.name.removesuffix("_fnuz"), torch.float32), dtype)


def quantized(weight: torch.Tensor, dtype: str) -> PlainWeight:
    """Quantizes [n, k], or [E, n, k] expert by expert."""
    pair = dtype_named(dtype)
    require_matrix("weight", weight, FLOATS, "quantizing")
    if weight.is_meta:  # There are no values yet, so only the sizes are worked out.
        values, scale = empty_result(weight, pair.b, pair.group_n)
        tensor_scale = weight.new_empty(weight.shape[:-2], dtype=torch.float32) if has_tensor_scale(pair.b) else None
        return PlainWeight(values.view(stored_dtype(pair.b.element)), scale, tensor_scale)
    if weight.dim() == 3:
        by_field = zip(*(quantized(expert.contiguous(), dtype) for expert in weight), strict=True)
        return PlainWeight(*(_stacked(tensors) for tensors in by_field if tensors[0] is not None))
    # The tensor scale puts the largest group's scale at the top of its range. A NaN spoils only its own group.
    global_scale = weight.abs().nan_to_num(0.0, 0.0).amax().float() / MAX_AMAX if has_tensor_scale(pair.b) else None
    return PlainWeight(*quantize(weight, pair.b.name, (pair.group_n, pair.b.group_k), global_scale), global_scale)


def _stacked(tensors: Sequence[torch.Tensor]) -> torch.Tensor:
    return torch.stack(list(map(as_bytes, tensors))).view(tensors[0].dtype)


def block_of(weight: PlainWeight, dtype: str) -> tuple[int, int]:
    """Returns the rows and the columns that share a scale."""
    checked = checked_weight(weight.values, weight.scale, dtype)
    assert checked.group_rows is not None and checked.group_k is not None
    return checked.group_rows, checked.group_k


def dequantized(weight: PlainWeight, dtype: str, kind: torch.dtype, interleaved: bool = False) -> torch.Tensor:
    """Returns the weight as floats of this type. Two tensor scales are those of the gate's rows and of the others."""
    if weight.values.dim() == 3:
        experts = (PlainWeight(*(t[at] for t in weight if t is not None)) for at in range(len(weight.values)))
        return torch.stack([dequantized(expert, dtype, kind, interleaved) for expert in experts])
    (rows, group_k), format = block_of(weight, dtype), dtype_named(dtype).b
    format = replace(_CHECKPOINT_FORMATS[weight.values.dtype], group_k=group_k) if format.free_groups else format
    floats = dequantize(weight.values, weight.scale, format, rows)
    if weight.tensor_scale is not None:
        scales, count = weight.tensor_scale.flatten(), len(floats) // weight.tensor_scale.numel()
        floats *= (scales.repeat(count) if interleaved else scales.repeat_interleave(count))[:, None]
    return floats.to(kind)


def regrouped(
    scale: torch.Tensor, shape: Sequence[int], block: Sequence[int], wanted: Sequence[int]
) -> torch.Tensor | None:
    """Returns the same scales of a weight[n, k] for blocks of another size, or None if there are none such."""
    for axis, size, old, new in zip((-2, -1), shape, block, wanted, strict=True):
        if old != new:
            step = math.gcd(old, new)
            starts = torch.arange(0, size, step, device=scale.device)
            fine = scale.index_select(axis, starts // old)
            scale = fine.index_select(axis, starts[:: new // step] // step)
            if step < new and not torch.equal(scale.index_select(axis, starts // new), fine):
                return None
    return scale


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
