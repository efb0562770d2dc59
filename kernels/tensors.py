"""Maps the number formats to torch dtypes, and checks the tensors that users pass."""

from collections.abc import Sequence

import torch

from blocktune.kernels.errors import InputError
from blocktune.kernels.formats import E2M1, E8M0, Element


def torch_dtype(element: Element) -> torch.dtype:
    return getattr(torch, element.torch_name)


def stored_dtype(element: Element) -> torch.dtype:
    """Returns the dtype that users get. Few torch operations take its FP4 and e8m0 types, so those are uint8."""
    return torch.uint8 if element in (E2M1, E8M0) else torch_dtype(element)


def as_bytes(tensor: torch.Tensor) -> torch.Tensor:
    """Views a one-byte type as uint8, which every torch operation takes. Wider types stay as they are."""
    return tensor.view(torch.uint8) if tensor.element_size() == 1 else tensor


def row_major(tensor: torch.Tensor) -> torch.Tensor:
    return as_bytes(tensor).contiguous().view(tensor.dtype)


def column_major(tensor: torch.Tensor) -> torch.Tensor:
    return as_bytes(tensor).mT.contiguous().mT.view(tensor.dtype)


def require_matrix(name: str, tensor: object, dtypes: Sequence[torch.dtype] = (), purpose: str = "") -> torch.Tensor:
    """Returns the tensor if it is a matrix or a batch of them, and has one of `dtypes` if any are given."""
    if not isinstance(tensor, torch.Tensor):
        raise InputError(f"{name} is {'None' if tensor is None else type(tensor).__name__}, expected a torch.Tensor.")
    if dtypes and tensor.dtype not in dtypes:
        expected = " or ".join(map(str, dict.fromkeys(dtypes)))
        raise InputError(f"{name} is {tensor.dtype}, expected {expected} for {purpose}.")
    if tensor.dim() not in (2, 3):
        raise InputError(f"{name} has shape {list(tensor.shape)}, expected 2 dimensions, or 3 with a batch first.")
    return tensor


def require_tensor(name: str, tensor: object, dtypes: Sequence[torch.dtype], rank: int, shape: str) -> torch.Tensor:
    """Returns the tensor if it has one of these types and this many dimensions, which `shape` names."""
    if not isinstance(tensor, torch.Tensor) or tensor.dtype not in dtypes:
        found = getattr(tensor, "dtype", type(tensor).__name__)
        raise InputError(f"{name} is {found}, expected a tensor of {' or '.join(map(str, dtypes))}.")
    if tensor.dim() != rank:
        raise InputError(f"{name} has shape {list(tensor.shape)}, expected {shape}.")
    return tensor


def require_shape(name: str, tensor: torch.Tensor, expected: tuple[int, ...], why: str = "") -> None:
    if tensor.shape != expected:
        raise InputError(f"{name} has shape {list(tensor.shape)}, expected {list(expected)}{why}.")


def require_one_device(**tensors: object) -> None:
    (first_name, first), *others = ((name, t) for name, t in tensors.items() if isinstance(t, torch.Tensor))
    if first.device.type not in ("cpu", "cuda"):
        raise InputError(f"{first_name} is on {first.device}, expected the CPU or a GPU.")
    for name, tensor in others:
        if tensor.device != first.device:
            raise InputError(f"{name} is on {tensor.device}, expected {first.device}, where {first_name} is.")


def aligned(tensor: torch.Tensor) -> torch.Tensor:
    """Returns the tensor, or a copy if it starts at an address that TMA cannot read."""
    return tensor.clone() if tensor.data_ptr() % 16 else tensor
