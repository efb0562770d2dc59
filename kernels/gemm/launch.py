"""Launches a legal config on the kernel that its pipeline names."""

import warnings
from dataclasses import replace
from typing import TypeVar

import torch

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, tma_rows
from blocktune.kernels.gemm.plan import FEW_ROWS, Mma, mma_of, quantizes_output, repacked_operands
from blocktune.kernels.gemm.portable import launch as portable_launch
from blocktune.kernels.gemm.specialized import launch as specialized_launch
from blocktune.kernels.gpus import INTERPRETER, Gpu
from blocktune.kernels.quantization.launch import empty_result, quantize_call, round_call, row_scales_call
from blocktune.kernels.quantization.reference import has_tensor_scale
from blocktune.kernels.runtime.call import DirectCall, LaunchRecord

AnyOperands = TypeVar("AnyOperands", bound=Operands)


def calls(operands: Operands, config: Config, gpu: Gpu) -> list[DirectCall]:
    """Returns the GEMM's launch, with any that quantize its input before it, and its output after it."""
    problem, before, row_scales = operands.problem, [], None
    is_specialized = config.pipeline == "specialized"
    rounds = problem.float_input and is_specialized and mma_of(problem, gpu) is Mma.EXPANDED
    weight_first = problem.float_input and is_specialized and problem.m <= FEW_ROWS
    if problem.float_input:
        x, trigger = operands.a.flatten(0, 1), "after" if weight_first else "before"
        if has_tensor_scale(problem.a):
            before.append(row_scales_call(x, row_scales := x.new_empty(len(x), dtype=torch.float32), gpu))
        if rounds:
            rounded, interleave = specialized_launch.room_for_a(operands, config, gpu)
            before.append(round_call(x, rounded, problem.a, gpu, row_scales, interleave, trigger))
            operands = replace(operands, a=rounded[None])
        else:
            values, scales = empty_result(operands.a, problem.a, 1)
            call = quantize_call(x, values, scales, problem.a, 1, None, gpu, row_scales, trigger)
            before.append(replace(call, temporaries=(values, scales)))
            operands = replace(operands, a=values, a_scale=scales)
    elif config.a_preshuffle_quant:
        operands = operands.with_a_scale_by_column()

    operands, after = with_output_quantizer(operands, config, gpu)
    if is_specialized:
        return [*before, *specialized_launch.calls(operands, config, gpu, rounds, weight_first), *after]
    return [*before, *portable_launch.calls(operands, config, gpu, row_scales=row_scales), *after]


def with_output_quantizer(operands: AnyOperands, config: Config, gpu: Gpu) -> tuple[AnyOperands, list[DirectCall]]:
    """Where the GEMM's epilogue cannot make an FP8 output, gives it an fp32 one, and returns the launch that does."""
    problem = operands.problem
    if operands.out_scale is None or quantizes_output(problem, config):
        return operands, []
    sums = torch.empty_like(operands.out, dtype=torch.float32)
    call = quantize_call(sums.flatten(0, 1), operands.out, operands.out_scale, problem.out_format, 1, None, gpu)
    operands = replace(operands, problem=replace(problem, out_dtype="fp32"), out=sums, out_scale=None)
    return operands, [replace(call, temporaries=(sums,))]


def launch(operands: Operands, config: Config, gpu: Gpu) -> list[LaunchRecord | None]:
    return [call.run() for call in calls(operands, config, gpu)]


def can_address(operands: Operands, config: Config, gpu: Gpu) -> bool:
    """Tells whether the config can address these tensors. A view may have an offset or stride that TMA cannot."""
    if config.pipeline == "pointer":
        return True
    a_is_new, b_is_new = repacked_operands(operands.problem, config, gpu)
    repacked = a_is_new or operands.problem.float_input, b_is_new
    a = operands.a.mT if operands.problem.layout[0] == "c" else operands.a
    tensors = [tensor for tensor, skip in zip((a, operands.b), repacked, strict=True) if not skip]
    if config.pipeline == "specialized" and operands.out_scale is None:
        tensors.append(operands.out)
    return all(tma_rows(tensor) is not None for tensor in tensors)


def launch_in_interpreter(operands: Operands, config: Config) -> list[torch.Tensor]:
    """Runs in the interpreter's process, with a config from `for_interpreter`, and returns the outputs."""
    if not can_address(operands, config, INTERPRETER):
        config = replace(config, pipeline="pointer")
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        launch(operands, config, INTERPRETER)
    return operands.outputs
