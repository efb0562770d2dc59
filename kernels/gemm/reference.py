"""The right answer in plain torch, and how far from it a kernel may be."""

from dataclasses import dataclass

import numpy as np
import torch

from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.quantization.reference import dequantize

# What summing may lose, as a share of the root of the sum of the squared products. FP8 tensor cores keep about 14
# bits of a partial sum; all other paths sum in fp32.
FP8_SUM_ERROR = 2.0**-8
FP32_SUM_ERROR = 2.0**-12


@dataclass(frozen=True, eq=False)
class Reference:
    """Every element is judged by its own terms, so a small wrong one cannot hide among large right ones."""

    result: torch.Tensor
    tolerance: torch.Tensor

    @classmethod
    def from_operands(cls, operands: Operands) -> "Reference":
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
