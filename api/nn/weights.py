"""A layer's plain weight: quantized here, or taken from a block-FP8 checkpoint."""

from dataclasses import replace
from typing import NamedTuple, cast

import torch

from blocktune.kernels.arguments import checked_weight
from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E4M3, FORMATS, Format, dtype_named, fnuz_twin
from blocktune.kernels.quantize import FLOATS
from blocktune.kernels.reference import dequantize
from blocktune.kernels.tensors import require_matrix, require_one_device, torch_dtype
from blocktune.runtime import quantize

# As block-FP8 checkpoints name it. The values are multiplied by it, whatever the name says.
SCALE_NAME = "weight_scale_inv"
_CHECKPOINT_FORMATS = {torch_dtype(format.element): format for format in FORMATS.values() if format.free_groups}


class PlainWeight(NamedTuple):
    values: torch.Tensor
    scale: torch.Tensor
    tensor_scale: torch.Tensor | None = None


def has_tensor_scale(format: Format) -> bool:
    """e4m3 scales reach too few powers of two to do without one."""
    return format.scale == E4M3


def tensor_scale_of(x: torch.Tensor, largest_element: float) -> torch.Tensor:
    """Puts the largest group's scale at the top of its range. A NaN or an infinity spoils only its own group."""
    return x.abs().nan_to_num(0.0, 0.0).amax().float() / (E4M3.largest * largest_element)


def is_linear(module: object) -> bool:
    return isinstance(module, torch.nn.Linear) or is_fp8_linear(module)


def is_fp8_linear(module: object) -> bool:
    """Each library has a class of its own for these. One that builds on that class, or on another layer, does more."""
    weight, scale = getattr(module, "weight", None), getattr(module, SCALE_NAME, None)
    return (
        type(module).__base__ in (torch.nn.Module, torch.nn.Linear)
        and isinstance(weight, torch.Tensor)
        and isinstance(scale, torch.Tensor)
        and weight.dtype in _CHECKPOINT_FORMATS
        and weight.dim() == 2
    )


def plain_weight(module: torch.nn.Module, dtype: str) -> PlainWeight:
    """Of a linear layer, with which it shares no memory."""
    pair, weight = dtype_named(dtype), cast(torch.Tensor, module.weight)
    if torch.nn.parameter.is_lazy(weight) or weight.numel() == 0:
        raise InputError("weight has no elements, expected a layer that is ready to run.")
    require_one_device(weight=weight)
    weight = weight.detach()
    if is_fp8_linear(module):
        format, scale = _CHECKPOINT_FORMATS[weight.dtype], getattr(module, SCALE_NAME).detach().to(torch.float32)
        checked = checked_weight(weight, scale, format.name.removesuffix("_fnuz"))
        if format in (pair.b, fnuz_twin(pair.b)):
            return PlainWeight(weight.clone(), scale.clone())
        assert checked.group_rows is not None and checked.group_k is not None
        weight = dequantize(weight, scale, replace(format, group_k=checked.group_k), checked.group_rows)
    elif hasattr(module, SCALE_NAME):
        raise InputError(f"weight is {weight.dtype} beside a {SCALE_NAME}, expected a plain block-FP8 layer.")
    require_matrix("weight", weight, FLOATS, "quantizing")
    whole = tensor_scale_of(weight, pair.b.element.largest) if has_tensor_scale(pair.b) else None
    return PlainWeight(*quantize(weight, pair.b.name, (pair.group_n, pair.b.group_k), whole), whole)
