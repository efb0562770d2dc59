"""Computes the GEMM's reference result in plain torch, with a tolerance for each element."""

import torch

from blocktune.kernels.checking import Reference
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.quantization.reference import dequantize

# What summing may lose, as a share of the root of the sum of the squared products. FP8 tensor cores keep about 14
# bits of a partial sum; all other paths sum in fp32.
FP8_SUM_ERROR = 2.0**-8
FP32_SUM_ERROR = 2.0**-12


def gemm_reference(operands: Operands) -> Reference:
    """Multiplies in fp32. An element's tolerance is SUM_ERROR · |alpha| · √(Σₖ (aₖ bₖ)²) + eps / 2 · |result|.

    So a small wrong element cannot hide. The weight must be plain, and torch's fp32 product must not be set to TF32.
    """
    problem = operands.problem
    a = dequantize(operands.a, operands.a_scale, problem.a)
    b = dequantize(operands.b, operands.b_scale, problem.b, problem.group_n)
    result = (a @ b.mT).mul_(operands.alpha)
    fp8_sums = not problem.exact and problem.a.element.bits == 8
    tolerance = (a.square() @ b.square().mT).sqrt_().mul_(abs(float(operands.alpha)))
    tolerance *= FP8_SUM_ERROR if fp8_sums else FP32_SUM_ERROR
    output = torch.finfo(operands.out.dtype)
    return Reference(result, tolerance.add_(result.abs().clamp_(min=output.tiny), alpha=output.eps / 2))
