"""Compares every element of a kernel's outputs with a reference."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import torch

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.errors import InputError
from blocktune.kernels.operation import Inputs
from blocktune.kernels.tensors import require_shape

# The default tolerance of each output type. It allows for a few roundings, and for sums in another order.
RELATIVE_TOLERANCES = {torch.float64: 1e-9, torch.float32: 1e-4, torch.float16: 2.0**-9, torch.bfloat16: 2.0**-6}
MIN_ROW_LENGTH, MIN_MASK_VALUE = 16, 9e3


@dataclass(frozen=True, eq=False)
class Reference:
    """The right result, and how far each element may be from it."""

    result: torch.Tensor
    tolerance: torch.Tensor | float

    @classmethod
    def close_to(
        cls, result: torch.Tensor, dtype: torch.dtype, rtol: float | None = None, atol: float | None = None,
        computed: torch.Tensor | None = None,
    ) -> "Reference":  # fmt: skip
        """Allows an output of this type to be off by `atol + rtol * |result|`. Integers must be exact by default.

        `atol` defaults to `rtol` times the root mean square of the element's row, since a sum that cancels has the
        error of its terms. No element counts there for more than the largest of those that `computed` marks.
        """
        if not dtype.is_floating_point and rtol is None and (atol or 0) < 1:
            return cls(result.to(dtype), 0)
        if rtol is None:
            rtol = RELATIVE_TOLERANCES.get(dtype) or (torch.finfo(dtype).eps if dtype.is_floating_point else 0)
        result = result.to(torch.float64 if dtype.itemsize == 8 or not dtype.is_floating_point else torch.float32)
        sizes = result.abs().nan_to_num_(0, 0)
        if atol is not None:
            return cls(result, sizes.mul_(rtol).add_(atol))
        smallest = torch.finfo(dtype).tiny * torch.finfo(dtype).eps if dtype.is_floating_point else 0
        ordinary = sizes.clamp(max=sizes[computed].max()) if computed is not None and computed.any() else sizes
        return cls(result, min(rtol, 2.0**-5) * _typical_size(ordinary) + rtol * sizes + smallest)

    def mismatch(self, out: torch.Tensor) -> str | None:
        """Describes the wrong elements, or returns None. NaN is right only where the reference has one."""
        found = out.to(self.result.dtype) if out.element_size() == 1 else out
        is_exact = not self.result.is_floating_point()
        right = found == self.result if is_exact else (found - self.result).abs_() <= self.tolerance
        if right.all():
            return None
        right |= (found.isnan() & self.result.isnan()) | (found == self.result.to(out.dtype).to(found.dtype))
        if not (count := right.numel() - int(right.sum())):
            return None
        first = tuple(int(index) for index in np.unravel_index(int(right.byte().argmin()), right.shape))
        place = list(first[1:] if right.dim() == 3 and len(right) == 1 else first)
        example = f"at {place} it is {float(found[first]):g}, expected {float(self.result[first]):g}"
        return f"{count} of {right.numel()} elements are wrong; {example}"


def _typical_size(sizes: torch.Tensor) -> torch.Tensor:
    """Returns each row's root mean square, with a floor for rows that are short or that cancel altogether."""
    if not sizes.numel():
        return sizes
    if (largest := sizes.max()) >= MIN_MASK_VALUE:  # A value that masks elements is far above all the others.
        others = torch.where(sizes < largest / 2, sizes, 0)
        sizes = others if 0 < others.max() < largest / 2**8 else sizes
    peak = sizes.max().clamp(min=torch.finfo(sizes.dtype).tiny)  # Squares would overflow or vanish.
    squares = (sizes / peak).square_()
    if sizes.dim() < 2 or sizes.shape[-1] < MIN_ROW_LENGTH:
        return peak * squares.mean().sqrt()
    return peak * torch.maximum(squares.mean(-1, keepdim=True), squares.mean() / 256).sqrt()


class Checker:
    """Checks the outputs in any copy of the inputs that the references were computed from."""

    is_repeatable = True  # Whether launching twice leaves the same outputs as launching once.

    def __init__(self, expected: Mapping[str, torch.Tensor | Reference]) -> None:
        if not expected:
            raise InputError("The reference names no output, expected a mapping such as {'out': tensor}.")
        self.expected = dict(expected)

    def reset(self, inputs: Inputs, config: BaseConfig | None = None) -> None:
        """Fills the outputs with wrong values, so that an element which the kernel does not write shows."""
        for name in self.expected:
            out = inputs[name]
            out.fill_(torch.nan) if out.is_floating_point() else out.copy_(~self._reference(name, out).result)

    def mismatch(self, inputs: Inputs) -> str | None:
        for name in self.expected:
            if fault := self._reference(name, inputs[name]).mismatch(inputs[name]):
                return fault if len(self.expected) == 1 else f"in {name}, {fault}"
        return None

    def _reference(self, name: str, out: torch.Tensor) -> Reference:
        if not isinstance(reference := self.expected[name], Reference):
            reference = self.expected[name] = Reference.close_to(reference, out.dtype)
        require_shape(f"The reference for {name}", reference.result, tuple(out.shape))
        return reference
