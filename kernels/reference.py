"""The right answer in plain torch, and how far from it a kernel may be."""

from dataclasses import dataclass

import numpy as np
import torch

from blocktune.kernels.formats import E2M1, E8M0, Element, Format
from blocktune.kernels.operands import Operands
from blocktune.kernels.tensors import as_bytes, torch_dtype

E2M1_SIZES = (0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0)
# What summing may lose, as a share of the root of the sum of the squared products. FP8 tensor cores keep about 14
# bits of a partial sum; all other paths sum in fp32.
FP8_SUM_ERROR = 2.0**-8
FP32_SUM_ERROR = 2.0**-12


def decode(stored: torch.Tensor, element: Element) -> torch.Tensor:
    """Stored values or scales as fp32."""
    if element == E2M1:
        table = torch.tensor([*E2M1_SIZES, *(-size for size in E2M1_SIZES)], device=stored.device)
        codes = as_bytes(stored)
        return table[torch.stack((codes & 15, codes >> 4), -1).flatten(-2).int()]
    if element == E8M0:
        table = torch.tensor([*(2.0 ** (code - 127) for code in range(255)), torch.nan], device=stored.device)
        return table[as_bytes(stored).int()]
    return stored.view(torch_dtype(element)).float()


def dequantize(values: torch.Tensor, scales: torch.Tensor | None, format: Format, group_rows: int = 1) -> torch.Tensor:
    """[..., rows, k] in fp32."""
    elements = decode(values, format.element)
    if scales is None or format.scale is None:
        return elements
    rows, k = elements.shape[-2:]
    by_row = decode(scales, format.scale).repeat_interleave(group_rows, -2)[..., :rows, :]
    return elements * by_row.repeat_interleave(format.group_k, -1)[..., :k]


@dataclass(frozen=True, eq=False)
class Reference:
    """Every element is judged by its own terms, so a small wrong one cannot hide among large right ones."""

    result: torch.Tensor
    tolerance: torch.Tensor

    @classmethod
    def of(cls, operands: Operands) -> "Reference":
        """The operands' weight is plain. torch's fp32 product must not be set to TF32."""
        problem = operands.problem
        a = dequantize(operands.a, operands.a_scale, problem.a)
        b = dequantize(operands.b, operands.b_scale, problem.b, problem.group_n)
        result = (a @ b.mT).mul_(operands.alpha)
        fp8_sums = not problem.exact and problem.a.element.bits == 8
        tolerance = (a.square() @ b.square().mT).sqrt_().mul_(abs(float(operands.alpha)))
        tolerance *= FP8_SUM_ERROR if fp8_sums else FP32_SUM_ERROR
        output = torch.finfo(operands.out.dtype)
        return cls(result, tolerance.add_(result.abs().clamp_(min=output.tiny), alpha=output.eps / 2))

    def mismatch(self, out: torch.Tensor) -> str | None:
        """None if every element is right, else what is wrong. NaN is right only where the reference has one."""
        right = (out - self.result).abs_() <= self.tolerance
        if right.all():
            return None
        right |= (out.isnan() & self.result.isnan()) | (out == self.result.to(out.dtype))
        count = right.numel() - int(right.sum())
        if count == 0:
            return None
        first = tuple(int(index) for index in np.unravel_index(int(right.byte().argmin()), right.shape))
        found, expected = float(out[first]), float(self.result[first])
        example = f"at {list(first[1:])} it is {found:g}, expected {expected:g}"
        return f"{count} of {right.numel()} elements are wrong; {example}"
