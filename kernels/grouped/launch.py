"""Launches a legal config of a grouped GEMM on the kernel that its pipeline names."""

import warnings

import torch

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.launch import with_output_quantizer
from blocktune.kernels.gpus import INTERPRETER, Gpu
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.portable import portable_call
from blocktune.kernels.grouped.specialized.launch import specialized_call
from blocktune.kernels.runtime.call import DirectCall


def calls(operands: GroupedOperands, config: Config, gpu: Gpu) -> list[DirectCall]:
    operands, after = with_output_quantizer(operands, config, gpu)
    return [(specialized_call if config.pipeline == "specialized" else portable_call)(operands, config, gpu), *after]


def launch_in_interpreter(operands: GroupedOperands, config: Config) -> list[torch.Tensor]:
    with warnings.catch_warnings(action="ignore"):  # numpy's, about NaN and overflow, which a GPU does not give.
        for call in calls(operands, config, INTERPRETER):
            call.run()
    return operands.outputs
