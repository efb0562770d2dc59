"""Launches a legal config on the kernel that its pipeline names."""

import warnings
from dataclasses import replace

import torch

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, tma_rows
from blocktune.kernels.gemm.plan import repacked_operands
from blocktune.kernels.gemm.portable import launch as portable_launch
from blocktune.kernels.gemm.specialized import launch as specialized_launch
from blocktune.kernels.gpus import INTERPRETER, Gpu
from blocktune.kernels.runtime.call import DirectCall, LaunchRecord


def calls(operands: Operands, config: Config, gpu: Gpu) -> list[DirectCall]:
    if config.a_preshuffle_quant:
        operands = operands.with_a_scale_by_column()
    kernel = specialized_launch if config.pipeline == "specialized" else portable_launch
    return kernel.calls(operands, config, gpu)


def launch(operands: Operands, config: Config, gpu: Gpu) -> list[LaunchRecord | None]:
    return [call.run() for call in calls(operands, config, gpu)]


def can_address(operands: Operands, config: Config, gpu: Gpu) -> bool:
    """Tells whether the config can address these tensors. A view may have an offset or stride that TMA cannot."""
    if config.pipeline == "pointer":
        return True
    repacked = repacked_operands(operands.problem, config, gpu)
    tensors = [tensor for tensor, skip in zip((operands.a, operands.b), repacked, strict=True) if not skip]
    if config.pipeline == "specialized":
        tensors.append(operands.out)
    return all(tma_rows(tensor) is not None for tensor in tensors)


def launch_in_interpreter(operands: Operands, config: Config) -> torch.Tensor:
    """Runs in the interpreter's process, with a config from `for_interpreter`, and returns the output."""
    if not can_address(operands, config, INTERPRETER):
        config = replace(config, pipeline="pointer")
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        launch(operands, config, INTERPRETER)
    return operands.out
