"""Converts weights and scales to and from the memory layouts that kernels want. Leading dimensions are a batch."""

import torch
import torch.nn.functional as F

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.plan import PANEL_BYTES

# Where the bits of a half word's four values go, from the mantissa up to the sign. A shift and a mask make bf16 of each
# of the first three, and the fourth has the bits that are left.
_FRAGMENT_BITS = ((6, 7, 8, 15), (3, 4, 5, 12), (0, 1, 2, 9), (13, 10, 11, 14))


def to_panels(values: torch.Tensor, width: int = PANEL_BYTES) -> torch.Tensor:
    """Reorders [n, bytes] as [⌈bytes / width⌉, n, width], so that the rows of any tile are contiguous."""
    return _padded(values, 1, width).unflatten(-1, (-1, width)).transpose(-3, -2).contiguous().view(values.dtype)


def from_panels(panels: torch.Tensor, row_bytes: int) -> torch.Tensor:
    return panels.view(torch.uint8).transpose(-3, -2).flatten(-2)[..., :row_bytes].contiguous().view(panels.dtype)


def to_fragments(panels: torch.Tensor) -> torch.Tensor:
    """Reorders the bits of each 16 bytes of FP4 into four words, one for each thread of an MMA quad."""
    if panels.is_meta:  # torch takes seconds to load its arithmetic for such tensors.
        return panels
    # [..., i, c]: byte 4i + c goes to word c, and its two values to that word's two halves.
    codes = panels.view(torch.uint8).unflatten(-1, (-1, 4, 4))
    halves = codes.new_zeros((*codes.shape[:-2], 4, 2), dtype=torch.int16)
    for i, places in enumerate(_FRAGMENT_BITS):
        pair = torch.stack((codes[..., i, :], codes[..., i, :] >> 4), -1).short()
        for bit, place in enumerate(places):
            halves |= (pair >> bit & 1) << place
    return halves.flatten(-3).view(panels.dtype)


def from_fragments(fragments: torch.Tensor) -> torch.Tensor:
    halves = fragments.view(torch.int16).unflatten(-1, (-1, 4, 2))
    codes = halves.new_zeros((*halves.shape[:-2], 4, 4), dtype=torch.uint8)
    for i, places in enumerate(_FRAGMENT_BITS):
        for bit, place in enumerate(places):
            low, high = (halves >> place & 1).byte().unbind(-1)
            codes[..., i, :] |= (low | high << 4) << bit
    return codes.flatten(-3).view(fragments.dtype)


def with_rows_aligned(scales: torch.Tensor) -> torch.Tensor:
    """Returns one-byte scales with each row at a multiple of four bytes, copying them only if needed."""
    if scales.stride(-1) == 1 and scales.stride(-2) % 4 == 0 and scales.data_ptr() % 4 == 0:
        return scales
    columns = scales.shape[-1]
    padded = scales.new_empty((*scales.shape[:-1], columns + -columns % 4), dtype=torch.uint8)
    return padded[..., :columns].copy_(scales.view(torch.uint8)).view(scales.dtype)


def to_blocked_scales(scales: torch.Tensor) -> torch.Tensor:
    """Converts [rows, columns] scales to the layout of cuBLAS and Blackwell: a flat run of 128 × 4 blocks."""
    padded = _padded(scales, 128, 4)
    *batch, rows, columns = padded.shape
    blocks = padded.reshape(*batch, rows // 128, 4, 32, columns // 4, 4)
    return _permuted(blocks, (0, 3, 2, 1, 4)).reshape(*batch, rows * columns).view(scales.dtype)


def from_blocked_scales(blocked: torch.Tensor, rows: int, columns: int) -> torch.Tensor:
    row_blocks, column_blocks = ceil_div(rows, 128), ceil_div(columns, 4)
    batch = blocked.shape[:-1]
    blocks = _reshaped(blocked, "blocked scales", (*batch, row_blocks, column_blocks, 32, 4, 4))
    padded = _permuted(blocks, (0, 3, 2, 1, 4)).reshape(*batch, row_blocks * 128, column_blocks * 4)
    return padded[..., :rows, :columns].view(blocked.dtype)


def to_aiter_weights(values: torch.Tensor) -> torch.Tensor:
    """Shuffles [n, bytes] weights as AITER does, in blocks of 16 rows by 16 bytes. The shape stays."""
    *batch, n, row_bytes = _aiter_weight_shape(values)
    blocks = values.view(torch.uint8).reshape(*batch, n // 16, 16, row_bytes // 16, 16)
    return _permuted(blocks, (0, 2, 1, 3)).reshape(values.shape).view(values.dtype)


def from_aiter_weights(shuffled: torch.Tensor) -> torch.Tensor:
    *batch, n, row_bytes = _aiter_weight_shape(shuffled)
    blocks = shuffled.view(torch.uint8).reshape(*batch, n // 16, row_bytes // 16, 16, 16)
    return _permuted(blocks, (0, 2, 1, 3)).reshape(shuffled.shape).view(shuffled.dtype)


def to_aiter_scales(scales: torch.Tensor) -> torch.Tensor:
    """Pads [rows, columns] scales to multiples of 256 and 8, and shuffles them as AITER does."""
    padded = _padded(scales, 256, 8)
    *batch, rows, columns = padded.shape
    blocks = padded.reshape(*batch, rows // 32, 2, 16, columns // 8, 2, 4)
    return _permuted(blocks, (0, 3, 5, 2, 4, 1)).reshape(padded.shape).view(scales.dtype)


def from_aiter_scales(shuffled: torch.Tensor, rows: int, columns: int) -> torch.Tensor:
    padded_rows, padded_columns = aiter_scales_shape(rows, columns)
    batch = shuffled.shape[:-2]
    blocks = _reshaped(shuffled, "AITER scales", (*batch, padded_rows // 32, padded_columns // 8, 4, 16, 2, 2))
    padded = _permuted(blocks, (0, 5, 3, 1, 4, 2)).reshape(*batch, padded_rows, padded_columns)
    return padded[..., :rows, :columns].view(shuffled.dtype)


def aiter_scales_shape(rows: int, columns: int) -> tuple[int, int]:
    return ceil_div(rows, 256) * 256, ceil_div(columns, 8) * 8


def _aiter_weight_shape(values: torch.Tensor) -> torch.Size:
    if values.shape[-2] % 16 or values.shape[-1] % 32:
        raise InputError(f"AITER weights have shape {list(values.shape)}, expected multiples of 16 rows and 32 bytes.")
    return values.shape


def _padded(tensor: torch.Tensor, row_multiple: int, column_multiple: int) -> torch.Tensor:
    if tensor.element_size() != 1:
        raise InputError(f"the tensor is {tensor.dtype}, expected a one-byte type for this layout.")
    rows, columns = tensor.shape[-2:]
    return F.pad(tensor.view(torch.uint8), (0, -columns % column_multiple, 0, -rows % row_multiple))


def _reshaped(tensor: torch.Tensor, name: str, shape: tuple[int, ...]) -> torch.Tensor:
    expected = torch.Size(shape).numel()
    if tensor.numel() != expected or tensor.element_size() != 1:
        raise InputError(f"{name} are {tensor.numel()} values of {tensor.dtype}, expected {expected} of one byte.")
    return tensor.view(torch.uint8).reshape(shape)


def _permuted(tensor: torch.Tensor, order: tuple[int, ...]) -> torch.Tensor:
    """Reorders the last dimensions, and leaves a batch in front of them."""
    batch = tensor.dim() - len(order)
    return tensor.permute(*range(batch), *(batch + axis for axis in order))
