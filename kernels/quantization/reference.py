"""Quantizes and dequantizes in plain torch. CPU tensors use this, and the Triton kernel must equal it bit for bit."""

import torch
import torch.nn.functional as F

from blocktune.kernels.formats import E2M1, E4M3, E8M0, FP32, Element, Format
from blocktune.kernels.tensors import as_bytes, torch_dtype

E2M1_MAGNITUDES = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)


def quantize_in_torch(
    x: torch.Tensor, format: Format, group_rows: int, tensor_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the values of x[rows, k] as bytes, and the scales as [⌈rows / group_rows⌉, ⌈k / group_k⌉]."""
    rows, k = x.shape
    padded = F.pad(x.float(), (0, -k % format.group_k, 0, -rows % group_rows))
    groups = padded.unflatten(1, (-1, format.group_k)).unflatten(0, (-1, group_rows))
    scales, divisor = _choose_scale(groups.abs().amax((1, 3)), format, tensor_scale)
    divisor = divisor[:, None, :, None]
    scaled = torch.where(divisor > 0, groups / divisor, 0.0).reshape(padded.shape)
    return _encode(scaled, format.element)[:rows, : k // format.packing].contiguous(), scales


def has_tensor_scale(format: Format) -> bool:
    """Tells whether the format needs a scale for the whole tensor, as the narrow range of e4m3 scales does."""
    return format.scale == E4M3


def row_scales_of(x: torch.Tensor) -> torch.Tensor:
    """Returns for each row the power of two that divides its amax into [1024, 2048), near the top of NVFP4's range."""
    amax = x.abs().nan_to_num(0.0, 0.0).amax(-1, keepdim=True).float().clamp(min=2.0**-116)
    exponent_alone = (amax.view(torch.int32) & 0x7F800000).view(torch.float32)
    return (exponent_alone * 2.0**-10).to(x.dtype)


def _choose_scale(
    amax: torch.Tensor, format: Format, tensor_scale: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    assert format.scale is not None
    # A tensor, since on a GPU torch divides by a number by multiplying with its reciprocal.
    largest = amax.new_full((), format.element.largest)
    finite = amax.isfinite()
    if format.scale == FP32:
        scale = torch.where(finite, amax / largest, torch.nan)
        return scale, scale
    if format.scale == E4M3:
        global_scale = amax.new_ones(()) if tensor_scale is None else tensor_scale
        code = torch.where(finite, _encode(torch.where(amax > 0, amax / (largest * global_scale), 0.0), E4M3), 0x7F)
        return code, decode(code, E4M3) * global_scale
    if format.element == E2M1:
        exponent = ((amax.view(torch.int32) + 0x200000) >> 23) - 2
    else:
        fraction, exponent = torch.frexp(amax / largest)
        exponent = torch.where(fraction == 0, 0, exponent + 127 - (fraction == 0.5).int())
    code = torch.where(finite, exponent.clamp(min=0), 0xFF).to(torch.uint8)
    return code, decode(code, format.scale)


def _encode(values: torch.Tensor, element: Element) -> torch.Tensor:
    if element != E2M1:
        return as_bytes(values.clamp(-element.largest, element.largest).to(torch_dtype(element)))
    sizes = values.new_tensor(E2M1_MAGNITUDES)
    midpoints = (sizes[:-1] + sizes[1:]) / 2
    down, up = (torch.bucketize(values.abs(), midpoints, right=right) for right in (False, True))
    codes = (torch.where(down % 2 == 0, down, up) + 8 * values.signbit()).to(torch.uint8)
    return codes[..., 0::2] | codes[..., 1::2] << 4


def decode(stored: torch.Tensor, element: Element) -> torch.Tensor:
    """Converts stored values or scales to fp32."""
    if element == E2M1:
        table = torch.tensor([*E2M1_MAGNITUDES, *(-size for size in E2M1_MAGNITUDES)], device=stored.device)
        codes = as_bytes(stored)
        return table[torch.stack((codes & 15, codes >> 4), -1).flatten(-2).int()]
    if element == E8M0:
        table = torch.tensor([*(2.0 ** (code - 127) for code in range(255)), torch.nan], device=stored.device)
        return table[as_bytes(stored).int()]
    return stored.view(torch_dtype(element)).float()


def dequantize(values: torch.Tensor, scales: torch.Tensor | None, format: Format, group_rows: int = 1) -> torch.Tensor:
    """Returns values times scales as [..., rows, k] fp32."""
    elements = decode(values, format.element)
    if scales is None or format.scale is None:
        return elements
    rows, k = elements.shape[-2:]
    by_row = decode(scales, format.scale).repeat_interleave(group_rows, -2)[..., :rows, :]
    return elements * by_row.repeat_interleave(format.group_k, -1)[..., :k]
