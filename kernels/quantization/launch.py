"""Checks the arguments of `quantize`, and runs it: the Triton kernel on a GPU, and plain torch on the CPU."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

import torch
import torch.nn.functional as F

from blocktune.kernels.errors import InputError, require_choice
from blocktune.kernels.formats import E2M1, E4M3, FORMATS, GROUPS_K, GROUPS_N, Format, ceil_div
from blocktune.kernels.gemm.plan import FEW_ROWS
from blocktune.kernels.gpus import INTERPRETER, Gpu, gpu_at
from blocktune.kernels.quantization.kernel import Target, find_row_scales, quantize_groups, round_groups
from blocktune.kernels.quantization.reference import quantize_in_torch
from blocktune.kernels.runtime.call import Constants, DirectCall, LaunchRecord, constants
from blocktune.kernels.runtime.launch_cache import CachedLaunch, add_to_cache, signature_of
from blocktune.kernels.tensors import require_matrix, require_one_device, stored_dtype

# A program's tile where each row has its own scales: for up to FEW_ROWS rows, and for more.
ROW_TILES = {True: (4, 256), False: (8, 512)}
FLOATS = [torch.bfloat16, torch.float16, torch.float32]
# Maps all that the checks depend on to a cached launch, and the shape, type and device of each result.
_launch_cache: dict[tuple[object, ...], Any] = {}
# In units of the tensor scale: a group whose amax is above the first is clipped, and up to the second it becomes zeros.
MAX_AMAX = E2M1.largest * E4M3.largest
MIN_AMAX = E2M1.largest * 2.0**-10
# The share of the norm that may be lost. By default it is of each row, and about what rounding to FP4 loses. A given
# scale may come from calibration, which clips on purpose, so there it is larger and of the whole tensor.
MAX_DEFAULT_LOSS = 1 / 8
MAX_GIVEN_LOSS = 1 / 4
# torch's assertion on a GPU takes fewer than 255 characters.
_RANGE_MESSAGE = (
    "x is out of NVFP4's range with {}, and would be zeroed or clipped; "
    "pass tensor_scale=x.abs().max().float() / (448 * 6), and multiply gemm's alpha by it."
)


def quantize(
    x: torch.Tensor, fmt: str, group: tuple[int, int] | None = None, tensor_scale: float | torch.Tensor | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Does what `blocktune.quantize` does outside the compiler."""
    result = quantize_unchecked(x, fmt, group, tensor_scale)
    if needs_range_check(x, fmt, tensor_scale):
        require_nvfp4_range(x, checked_tensor_scale(tensor_scale, FORMATS[fmt], x))
    return result


def needs_range_check(x: torch.Tensor, fmt: str, tensor_scale: object) -> bool:
    """Tells whether to check NVFP4's range. A tensor scale on the GPU is trusted, so that nothing has to wait."""
    return fmt == "nvfp4" and not (x.is_cuda and isinstance(tensor_scale, torch.Tensor) and tensor_scale.is_cuda)


def quantize_unchecked(
    x: torch.Tensor, fmt: str, group: tuple[int, int] | None, tensor_scale: float | torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Quantizes x. It checks the arguments, but not whether the format can hold x's values."""
    try:
        signature, addresses = signature_of(x, tensor_scale)  # type: ignore[arg-type]
        key = (*signature, fmt, repr(group))
        hit = _launch_cache.get(key)
    except (AttributeError, TypeError, RuntimeError):  # A number as the tensor scale, or what the checks refuse.
        key, hit = (), None
    if hit:
        cached, results = hit
        values, scales = (torch.empty(shape, dtype=dtype, device=device) for shape, dtype, device in results)
        cached.run([*addresses, values.data_ptr(), scales.data_ptr()])
        return values, scales

    format, group_rows = checked_format(x, fmt, group)
    global_scale = checked_tensor_scale(tensor_scale, format, x)
    values, scales, launched = _quantized(x, format, group_rows, global_scale)
    if key and (cached := CachedLaunch.from_launches([launched], (x, tensor_scale, values, scales))):  # type: ignore[arg-type]
        results = [(tensor.shape, tensor.dtype, tensor.device) for tensor in (values, scales)]
        add_to_cache(_launch_cache, key, (cached, results))
    return values, scales


def _quantized(
    x: torch.Tensor, format: Format, group_rows: int, global_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor, LaunchRecord | None]:
    assert format.scale is not None
    *batch, rows, k = x.shape
    scale_rows, scale_columns = ceil_div(rows, group_rows), ceil_div(k, format.group_k)
    x, launched = x.detach(), None
    if batch and rows % group_rows:  # No group may span two matrices.
        x = F.pad(x, (0, 0, 0, -rows % group_rows))
    if x.numel() == 0:
        values, scales = empty_result(x.flatten(0, -2), format, group_rows)
    elif x.is_cuda:
        with torch.cuda.device(x.device):
            values, scales, launched = _launched(x.flatten(0, -2), format, group_rows, global_scale)
    else:
        values, scales = quantize_in_torch(x.flatten(0, -2), format, group_rows, global_scale)
    values = values.reshape(*x.shape[:-1], k // format.packing)[..., :rows, :].contiguous()
    scales = scales.reshape(*batch, scale_rows, scale_columns)
    return values.view(stored_dtype(format.element)), scales.view(stored_dtype(format.scale)), launched


def checked_format(x: torch.Tensor, fmt: str, group: object) -> tuple[Format, int]:
    """Checks the arguments, and returns the format with the group's k, and the group's rows."""
    require_choice("fmt", fmt, FORMATS)
    require_matrix("x", x, FLOATS, "quantizing")
    require_one_device(x=x)
    format, group_rows = FORMATS[fmt], 1
    if group is not None:
        if not isinstance(group, tuple | list) or len(group) != 2:
            raise InputError(f"group is {group!r}, expected a pair (rows, k) such as (1, {format.group_k}).")
        require_choice(f"the group's rows for {fmt}", group[0], GROUPS_N if format.free_groups else (1,))
        require_choice(f"the group's k for {fmt}", group[1], GROUPS_K if format.free_groups else (format.group_k,))
        format, group_rows = replace(format, group_k=group[1]), group[0]
    if x.shape[-1] % format.packing:
        raise InputError(f"x has k = {x.shape[-1]}, expected an even number, since {fmt} packs two values in a byte.")
    return format, group_rows


def _launched(
    x: torch.Tensor, format: Format, group_rows: int, tensor_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor, LaunchRecord | None]:
    x, gpu = x if x.stride(1) == 1 else x.contiguous(), gpu_at(x.device.index) if x.is_cuda else INTERPRETER
    values, scales = empty_result(x, format, group_rows)
    return values, scales, quantize_call(x, values, scales, format, group_rows, tensor_scale, gpu).run()


def quantize_call(
    x: torch.Tensor, values: torch.Tensor, scales: torch.Tensor, format: Format, group_rows: int,
    tensor_scale: torch.Tensor | None, gpu: Gpu, row_scales: torch.Tensor | None = None, trigger: str = "before",
) -> DirectCall:  # fmt: skip
    grid, target, options = tiling_of(x, format, group_rows, gpu, trigger)
    arguments = (x, x.stride(0), values, scales, tensor_scale, row_scales, *x.shape, target)
    return DirectCall(quantize_groups, grid, arguments, options)


def round_call(
    x: torch.Tensor, rounded: torch.Tensor, format: Format, gpu: Gpu, row_scales: torch.Tensor | None, interleave: bool,
    trigger: str,
) -> DirectCall:  # fmt: skip
    grid, target, options = tiling_of(x, format, 1, gpu, trigger)
    arguments = (x, x.stride(0), rounded, rounded.stride(0), row_scales, *x.shape, target, interleave)
    return DirectCall(round_groups, grid, arguments, options, (rounded,))


def row_scales_call(x: torch.Tensor, row_scales: torch.Tensor, gpu: Gpu) -> DirectCall:
    early = gpu.chip.dependent_launch
    arguments = (x, x.stride(0), row_scales, x.shape[1], early)
    return DirectCall(find_row_scales, (len(x),), arguments, {"launch_pdl": True} if early else {}, (row_scales,))


def target_of(format: Format, group_rows: int, tile: tuple[int, int], gpu: Gpu, trigger: str = "none") -> Constants:
    element, chip = format.element, gpu.chip
    assert format.scale is not None
    number = element.bits, element.mantissa_bits, element.bias, element.largest, "fnuz" in element.name
    # Before Hopper, Triton rounds to FP8 by way of fp16, and so twice.
    native = chip.dependent_launch and element.name in chip.fp8_elements
    trigger = trigger if chip.dependent_launch else "none"
    return constants(Target(*number, format.scale.name, group_rows, format.group_k, *tile, trigger, native))


def tiling_of(
    x: torch.Tensor, format: Format, group_rows: int, gpu: Gpu, trigger: str
) -> tuple[tuple[int], Constants, dict[str, object]]:
    """Returns a launch's grid, its `Target` and its options. The interpreter's time goes by the number of programs."""
    single = (64, 512) if gpu.chip.backend == "interpreter" else ROW_TILES[len(x) <= FEW_ROWS]
    tile_rows, tile_k = single if group_rows == 1 else (group_rows, max(format.group_k, 1024 // group_rows))
    options: dict[str, object] = {"num_warps": 4 if tile_rows * tile_k <= 4096 else 16}
    options |= {"launch_pdl": True} if gpu.chip.dependent_launch else {}
    grid = (ceil_div(len(x), tile_rows) * ceil_div(x.shape[1], tile_k),)
    return grid, target_of(format, group_rows, (tile_rows, tile_k), gpu, trigger), options


def empty_result(x: torch.Tensor, format: Format, group_rows: int) -> tuple[torch.Tensor, torch.Tensor]:
    *batch, rows, k = x.shape
    scale_type = torch.float32 if format.free_groups else torch.uint8
    values = x.new_empty((*batch, rows, k // format.packing), dtype=torch.uint8)
    return values, x.new_empty((*batch, ceil_div(rows, group_rows), ceil_div(k, format.group_k)), dtype=scale_type)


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


def require_nvfp4_range(x: torch.Tensor, tensor_scale: torch.Tensor | None) -> None:
    """Refuses an x that NVFP4 would zero or clip. It waits for the GPU, or in a CUDA graph asserts on the device."""
    if x.numel() == 0:
        return
    group_k, global_scale = FORMATS["nvfp4"].group_k, 1.0 if tensor_scale is None else tensor_scale
    groups = F.pad(x.detach().abs(), (0, -x.shape[-1] % group_k)).unflatten(-1, (-1, group_k))
    amax = groups.amax(-1).float().nan_to_num(0.0, 0.0)
    largest = amax.amax()
    # What the best tensor scale would zero too is past the format's reach, and no fault of this one.
    zeroed = (amax <= MIN_AMAX * global_scale) & (amax > largest * (MIN_AMAX / MAX_AMAX))
    lost = torch.where(zeroed, amax, (amax - MAX_AMAX * global_scale).clamp(min=0))
    axis, share = (-1, MAX_DEFAULT_LOSS) if tensor_scale is None else (None, MAX_GIVEN_LOSS)
    # Sizes are relative to the largest, so that their squares stay finite.
    lost_norm, norm = (torch.linalg.vector_norm(sizes / largest, dim=axis) for sizes in (lost, amax))
    out_of_range = (lost_norm > share * norm).any()
    message = _RANGE_MESSAGE.format("no tensor_scale" if tensor_scale is None else "this tensor_scale")
    if x.is_cuda and torch.cuda.is_current_stream_capturing():
        torch._assert_async(~out_of_range, message)
    elif out_of_range:
        raise InputError(message)
