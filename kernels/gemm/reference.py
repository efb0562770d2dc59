"""Computes the GEMM's reference result in plain torch, with a tolerance for each element."""

import itertools

import torch
import torch.nn.functional as F

from blocktune.kernels.base_types import BaseConfig
from blocktune.kernels.checking import Checker, Reference
from blocktune.kernels.formats import Format
from blocktune.kernels.gemm.activations import activated
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.operation import Inputs
from blocktune.kernels.quantization.reference import dequantize, has_tensor_scale, quantize_in_torch, row_scales_of

# What summing may lose, as a share of the root of the sum of the squared products. FP8 tensor cores keep about 14
# bits of a partial sum; all other paths sum in fp32.
FP8_SUM_ERROR = 2.0**-8
FP32_SUM_ERROR = 2.0**-12
# What an activation's approximate instructions may lose, as a share of its result or its input.
ACTIVATION_ERROR = 2.0**-18


def gemm_reference(operands: Operands) -> Reference:
    """Computes in fp32. A sum may be off by SUM_ERROR · |alpha| · √(Σₖ (aₖ bₖ)²), and the result by what follows from
    that, and by half a unit of its last place. So a small wrong element cannot hide.

    The weight must be plain, and torch's fp32 product must not be set to TF32. An FP8 output is yet to be rounded.
    """
    problem = operands.problem
    a = rounded_input(operands) if problem.float_input else dequantize(operands.a, operands.a_scale, problem.a)
    b = dequantize(operands.b, operands.b_scale, problem.b, problem.group_n)
    result = (a @ b.mT).mul_(operands.alpha)
    fp8_sums = not problem.exact and problem.a.element.bits == 8
    tolerance = (a.square() @ b.square().mT).sqrt_().mul_(torch.as_tensor(operands.alpha).abs())
    tolerance *= FP8_SUM_ERROR if fp8_sums else FP32_SUM_ERROR
    if operands.bias is not None:
        result += operands.bias
        tolerance.add_(operands.bias.abs(), alpha=torch.finfo(torch.float32).eps)
    if problem.activation != "none":
        result, tolerance = _through_activation(result, tolerance, problem)
    output = torch.finfo(operands.out.dtype if operands.out_scale is None else torch.float32)
    return Reference(result, tolerance.add_(result.abs().clamp_(min=output.tiny), alpha=output.eps / 2))


def rounded_input(operands: Operands) -> torch.Tensor:
    """Quantizes a float A, and dequantizes it again."""
    format, a = operands.problem.a, operands.a.float().flatten(0, 1)
    rows = row_scales_of(a) if has_tensor_scale(format) else 1.0
    return (dequantize(*quantize_in_torch(a / rows, format, 1, None), format) * rows).view(operands.a.shape)


def _through_activation(sums: torch.Tensor, error: torch.Tensor, problem: Problem) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the activated sums, and the most that they change when the sums do by their errors, in any direction."""
    result, signs = activated(sums, problem.activation), torch.ones_like(sums[:1, :1])
    change, size = torch.zeros_like(result), sums[..., : problem.out_n].abs()
    for first, second in itertools.product((1, -1), (1, -1) if problem.is_gated else (1,)):
        signs[..., : problem.out_n], signs[..., problem.out_n :] = first, second
        torch.maximum(change, (activated(sums + signs * error, problem.activation) - result).abs_(), out=change)
    if problem.is_gated:
        size *= sums[..., problem.out_n :].abs() + 1
    return result, change.add_(size.add_(result.abs()), alpha=ACTIVATION_ERROR)


def reset_outputs(inputs: Inputs, format: Format) -> None:
    """Fills the outputs with NaN. `format` is that of an output with scales."""
    if inputs["out_scale"] is None:
        inputs["out"].fill_(torch.nan)
    else:
        inputs["out"].fill_(0x80 if "fnuz" in format.name else 0xFF)
        inputs["out_scale"].fill_(torch.nan)


class QuantizedChecker(Checker):
    """Checks an FP8 output: each scale against its group's largest value, and each element times its scale."""

    def __init__(self, reference: Reference, format: Format) -> None:
        element, self._format = format.element, format
        sizes, errors = (
            F.pad(each, (0, -each.shape[-1] % format.group_k)).unflatten(-1, (-1, format.group_k)).amax(-1)
            for each in (reference.result.abs(), torch.as_tensor(reference.tolerance))
        )
        self._scales = Reference(sizes / element.largest, (errors + 2.0**-22 * sizes) / element.largest)
        scales = ((sizes + errors) / element.largest).repeat_interleave(format.group_k, -1)
        subnormal = scales[..., : reference.result.shape[-1]] * 2.0 ** (1 - element.bias)
        rounding = torch.maximum(reference.result.abs() + reference.tolerance, subnormal) / 2 ** (
            element.mantissa_bits + 1
        )
        self._values = Reference(reference.result, reference.tolerance + rounding)

    def reset(self, inputs: Inputs, config: BaseConfig | None = None) -> None:
        reset_outputs(inputs, self._format)

    def mismatch(self, inputs: Inputs) -> str | None:
        if fault := self._scales.mismatch(inputs["out_scale"]):
            return f"in the scales, {fault}"
        return self._values.mismatch(dequantize(inputs["out"], inputs["out_scale"], self._format))
