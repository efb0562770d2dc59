"""Says under which keys each format stores a quantized weight, and checks and reads those tensors."""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E8M0, GROUPS_K, ceil_div, dtype_named
from blocktune.kernels.tensors import as_bytes, stored_dtype, torch_dtype
from blocktune.nn.checkpoints.names import Source
from blocktune.nn.weights import PlainWeight, fp32_scales, regrouped

USUAL_BLOCK = 128, 128
# compressed-tensors divides by its tensor scale, and ModelOpt multiplies by its own.
RECIPROCAL = "_global_scale"
_SUFFIXES = ("", "_packed", "_blocks"), ("_scale_inv", "_scale", "_scales"), ("_scale_2", RECIPROCAL)
# These calibrate activations and the key-value cache. Ours are scaled in each call, or not quantized.
_CALIBRATIONS = "input_scale", "input_global_scale", "activation_scale", "q_scale", "k_scale", "v_scale"


class Keys(NamedTuple):
    """The keys of one stored weight, or what they add to the name that it would have as floats."""

    values: str
    scale: str
    tensor_scale: str | None = None


class StoredFormat(NamedTuple):
    dtype: str
    block: tuple[int, int]


def keys_of(name: str, keys: Container[str]) -> Keys | None:
    values, scale, tensor_scale = (next((name + s for s in each if name + s in keys), None) for each in _SUFFIXES)
    return Keys(values, scale, tensor_scale) if values and scale else None


def quantized_weights(tensors: Mapping[str, Tensor]) -> dict[str, Keys]:
    """Finds the weights that have scales beside them. An ordinary parameter's name may end in "_scale" too."""
    names = (key.removesuffix(suffix) for key in tensors for suffix in _SUFFIXES[1] if key.endswith(suffix))
    found = ((name, keys) for name in names if (keys := keys_of(name, tensors)))
    return {name: keys for name, keys in found if name.endswith(".weight") or tensors[keys.values].element_size() == 1}


def is_calibration(key: str) -> bool:
    return key.rpartition(".")[2] in _CALIBRATIONS


def piece_shape(source: Source, shape: Sequence[int]) -> tuple[int, ...]:
    """Returns the shape that each stored weight has as floats, given the parameter's [n, k] or [E, n, k]."""
    return (shape[-2] // len(source.parts), shape[-1]) if source.by_expert else tuple(shape)


def require_format(tensors: Mapping[str, Tensor], keys: Keys, shape: Sequence[int], stored: StoredFormat) -> None:
    """Checks one stored weight's types and shapes, which reads none of it."""
    format, (*experts, n, k) = dtype_named(stored.dtype).b, shape
    assert format.scale is not None
    values = [torch_dtype(format.element), *[torch.uint8, torch.int8] * (format.packing == 2)]
    floats, bytes_ = [torch.float32, torch.bfloat16, torch.float16], [torch.uint8, torch_dtype(E8M0)]
    scales = floats + bytes_ if format.free_groups else [torch_dtype(format.scale), torch.uint8]
    # gpt-oss has a dimension for the bytes of a group.
    columns = (k // 32, 16) if keys.values.endswith("_blocks") else (k // format.packing,)
    _require(tensors, keys.values, values, (*experts, n, *columns), stored)
    _require(tensors, keys.scale, scales, (*experts, *map(ceil_div, (n, k), stored.block)), stored)
    if (keys.tensor_scale is not None) != (format.name == "nvfp4"):
        found = f"{keys.tensor_scale} is" if keys.tensor_scale else f"{keys.values} has no tensor scale"
        raise InputError(f"{found} in the checkpoint, expected one for each NVFP4 weight and for no other.")
    if keys.tensor_scale:
        _require(tensors, keys.tensor_scale, floats, experts, stored)


def _require(
    tensors: Mapping[str, Tensor], key: str, types: Sequence[torch.dtype], shape: Sequence[int], stored: StoredFormat
) -> None:
    """Passes over dimensions of 1, which ModelOpt puts into its scales."""
    tensor = tensors[key]
    if tensor.dtype not in types or [size for size in tensor.shape if size != 1] != [
        size for size in shape if size != 1
    ]:
        raise InputError(
            f"{key} is {tensor.dtype} of shape {list(tensor.shape)}, expected {types[0]} of shape {list(shape)}, "
            f"since the config says {stored.dtype} in blocks of {stored.block[0]} × {stored.block[1]}."
        )


def read_weight(
    tensors: Mapping[str, Tensor], source: Source, shape: Sequence[int], stored: StoredFormat, device: torch.device
) -> PlainWeight:
    """Copies a parameter's stored weights to the device, as one weight."""
    format, (*experts, n, k) = dtype_named(stored.dtype).b, shape
    assert format.scale is not None
    by_expert = [
        keys for names in zip(*source.parts, strict=True) for name in names if (keys := keys_of(name, tensors))
    ]
    values = _joined([tensors[keys.values] for keys in by_expert], device).view(*experts, n, k // format.packing)
    scales = [tensors[keys.scale] for keys in by_expert]
    if format.free_groups:
        rows = n // len(source.parts)
        scale = _joined(map(fp32_scales, scales), device).view(-1, *map(ceil_div, (rows, k), stored.block))
        scale = _largest_blocks(scale, rows, shape, stored.block)
    else:
        scale = _joined(scales, device).view(*experts, n, -1).view(stored_dtype(format.scale))
    tensor_scales = [_tensor_scale(tensors, keys.tensor_scale) for keys in by_expert if keys.tensor_scale]
    tensor_scale = _joined(tensor_scales, device).view((*experts, -1) if experts else ()) if tensor_scales else None
    return PlainWeight(values.view(stored_dtype(format.element)), scale, tensor_scale)


def _tensor_scale(tensors: Mapping[str, Tensor], key: str) -> Tensor:
    return tensors[key].float().reciprocal() if key.endswith(RECIPROCAL) else tensors[key].float()


def _joined(pieces: Iterable[Tensor], device: torch.device) -> Tensor:
    """Returns a flat copy. A GPU reads pinned memory many times as fast as it reads a mapped file."""
    flat = [as_bytes(piece).flatten() for piece in pieces]
    joined = torch.empty(sum(map(len, flat)), dtype=flat[0].dtype, device="cpu", pin_memory=device.type == "cuda")
    for target, piece in zip(joined.split(list(map(len, flat))), flat, strict=True):
        target.copy_(piece)
    return joined.to(device)


def _largest_blocks(scales: Tensor, rows: int, shape: Sequence[int], block: tuple[int, int]) -> Tensor:
    """Joins the scales of pieces of `rows` rows, in blocks that the kernels take.

    Scales that only repeat are merged again, as a checkpoint has them for sizes that 128 does not divide.
    """
    *experts, n, k = shape
    held = math.gcd(block[0], USUAL_BLOCK[0], rows if rows < n else 0), math.gcd(block[1], max(GROUPS_K))
    scale = regrouped(scales, (rows, k), block, held)
    assert scale is not None
    scale = scale.view(*experts, -1, scale.shape[-1])
    options = (regrouped(scale, (n, k), held, wanted) for wanted in (USUAL_BLOCK, (held[0], USUAL_BLOCK[1])))
    return next((each for each in options if each is not None), scale)
