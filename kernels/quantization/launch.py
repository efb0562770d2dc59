"""`quantize`: floats to a block-scaled format."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import torch

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import E4M3, FORMATS, GROUPS_K, GROUPS_N, Format, ceil_div
from blocktune.kernels.gpus import INTERPRETER, Gpu, gpu_at
from blocktune.kernels.quantization.kernel import Target, quantize_groups
from blocktune.kernels.quantization.nvfp4_range import require_nvfp4_range
from blocktune.kernels.quantization.reference import quantize_in_torch
from blocktune.kernels.runtime.call import Bound, DirectCall, constants
from blocktune.kernels.runtime.launch_cache import CachedLaunch, describe, remember
from blocktune.kernels.tensors import packing, require_matrix, require_one_device, stored_dtype

FLOATS = [torch.bfloat16, torch.float16, torch.float32]
# By all that the checks depend on: a shortcut, and the shape, type and device of each result.
_known: dict[tuple[object, ...], Any] = {}


def quantize(
    x: torch.Tensor, fmt: str, group: tuple[int, int] | None = None, tensor_scale: float | torch.Tensor | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Does what `blocktune.quantize` does outside the compiler."""
    result = quantize_unchecked(x, fmt, group, tensor_scale)
    if needs_range_check(x, fmt, tensor_scale):
        require_nvfp4_range(x, checked_tensor_scale(tensor_scale, FORMATS[fmt], x))
    return result


def needs_range_check(x: torch.Tensor, fmt: str, tensor_scale: object) -> bool:
    """A tensor scale that is on the GPU beside x is trusted, so that there is a way to quantize with no wait."""
    return fmt == "nvfp4" and not (x.is_cuda and isinstance(tensor_scale, torch.Tensor) and tensor_scale.is_cuda)


def quantize_unchecked(
    x: torch.Tensor, fmt: str, group: tuple[int, int] | None, tensor_scale: float | torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Checks the arguments, but not whether the format can hold x's values."""
    try:
        forms, addresses = describe(x, tensor_scale)  # type: ignore[arg-type]
        key = (*forms, fmt, repr(group))
        known = _known.get(key)
    except (AttributeError, TypeError, RuntimeError):  # A number as the tensor scale, or what the checks refuse.
        key, known = (), None
    if known:
        shortcut, results = known
        values, scales = (torch.empty(shape, dtype=dtype, device=device) for shape, dtype, device in results)
        shortcut.run([*addresses, values.data_ptr(), scales.data_ptr()])
        return values, scales

    format, group_rows = checked_format(x, fmt, group)
    whole = checked_tensor_scale(tensor_scale, format, x)
    values, scales, launched = _quantized(x, format, group_rows, whole)
    if key and (shortcut := CachedLaunch.from_launches([launched], (x, tensor_scale, values, scales))):  # type: ignore[arg-type]
        remember(_known, key, (shortcut, [(tensor.shape, tensor.dtype, tensor.device) for tensor in (values, scales)]))
    return values, scales


def _quantized(
    x: torch.Tensor, format: Format, group_rows: int, whole: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor, Bound | None]:
    assert format.scale is not None
    *batch, rows, k = x.shape
    scale_rows, scale_columns = ceil_div(rows, group_rows), ceil_div(k, format.group_k)
    x, launched = x.detach(), None
    if batch and rows % group_rows:  # No group may span two matrices.
        x = torch.nn.functional.pad(x, (0, 0, 0, -rows % group_rows))
    if x.numel() == 0:
        values, scales = empty_result(x.flatten(0, -2), format, group_rows)
    elif x.is_cuda:
        with torch.cuda.device(x.device):
            values, scales, launched = _launched(x.flatten(0, -2), format, group_rows, whole)
    else:
        values, scales = quantize_in_torch(x.flatten(0, -2), format, group_rows, whole)
    values = values.reshape(*x.shape[:-1], k // packing(format))[..., :rows, :].contiguous()
    scales = scales.reshape(*batch, scale_rows, scale_columns)
    return values.view(stored_dtype(format.element)), scales.view(stored_dtype(format.scale)), launched


def checked_format(x: torch.Tensor, fmt: str, group: object) -> tuple[Format, int]:
    """The format with the group's k, and the group's rows."""
    require_choice("fmt", fmt, FORMATS)
    require_matrix("x", x, FLOATS, "quantizing")
    require_one_device(x=x)
    format, group_rows = _grouped(FORMATS[fmt], group)
    if x.shape[-1] % packing(format):
        raise InputError(f"x has k = {x.shape[-1]}, expected an even number, since {fmt} packs two values in a byte.")
    return format, group_rows


def _launched(
    x: torch.Tensor, format: Format, group_rows: int, tensor_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor, Bound | None]:
    x, gpu = x if x.stride(1) == 1 else x.contiguous(), gpu_at(x.device.index) if x.is_cuda else INTERPRETER
    values, scales = empty_result(x, format, group_rows)
    return values, scales, quantize_call(x, values, scales, format, group_rows, tensor_scale, gpu).run()


def quantize_call(
    x: torch.Tensor, values: torch.Tensor, scales: torch.Tensor,
    format: Format, group_rows: int, tensor_scale: torch.Tensor | None, gpu: Gpu = INTERPRETER,
) -> DirectCall:  # fmt: skip
    element, (rows, k) = format.element, x.shape
    assert format.scale is not None
    tile_rows, tile_k = (4, 256) if group_rows == 1 else (group_rows, max(format.group_k, 1024 // group_rows))
    target = Target(
        *(element.bits, element.mantissa_bits, element.bias, element.largest, "fnuz" in element.name),
        *(format.scale.name, group_rows, format.group_k, tile_rows, tile_k, gpu.chip.dependent_launch),
    )
    arguments = (x, x.stride(0), values, scales, tensor_scale, rows, k, constants(target))
    grid = (ceil_div(rows, tile_rows) * ceil_div(k, tile_k),)
    options: dict[str, object] = {"num_warps": 4 if tile_rows * tile_k <= 4096 else 16}
    return DirectCall(
        quantize_groups, grid, arguments, options | ({"launch_pdl": True} if target.DEPENDENT_LAUNCH else {})
    )


def empty_result(x: torch.Tensor, format: Format, group_rows: int) -> tuple[torch.Tensor, torch.Tensor]:
    *batch, rows, k = x.shape
    scale_type = torch.float32 if format.free_groups else torch.uint8
    values = x.new_empty((*batch, rows, k // packing(format)), dtype=torch.uint8)
    return values, x.new_empty((*batch, ceil_div(rows, group_rows), ceil_div(k, format.group_k)), dtype=scale_type)


def _grouped(format: Format, group: object) -> tuple[Format, int]:
    if group is None:
        return format, 1
    if not isinstance(group, tuple | list) or len(group) != 2:
        raise InputError(f"group is {group!r}, expected a pair (rows, k) such as (1, {format.group_k}).")
    require_choice(f"the group's rows for {format.name}", group[0], GROUPS_N if format.free_groups else (1,))
    require_choice(f"the group's k for {format.name}", group[1], GROUPS_K if format.free_groups else (format.group_k,))
    return replace(format, group_k=group[1]), group[0]


def checked_tensor_scale(tensor_scale: object, format: Format, x: torch.Tensor) -> torch.Tensor | None:
    if tensor_scale is None:
        return None
    if format.scale != E4M3:
        raise InputError(f"tensor_scale is given, expected None, since {format.name} has no such scale.")
    if isinstance(tensor_scale, torch.Tensor) and tensor_scale.numel() == 1:
        if tensor_scale.is_cuda:  # Its value goes unchecked, so that nothing waits for it.
            return tensor_scale.detach().to(x.device, torch.float32).reshape(())
        tensor_scale = tensor_scale.item()
    if isinstance(tensor_scale, Real) and 0 <= float(tensor_scale) < math.inf:
        return x.new_full((), float(tensor_scale), dtype=torch.float32)
    raise InputError(f"tensor_scale is {tensor_scale!r}, expected a number that is not negative, or a tensor of one.")
