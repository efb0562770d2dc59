"""Runs a legal config on whichever kernel it names."""

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, tma_rows
from blocktune.kernels.gemm.plan import repacked_operands
from blocktune.kernels.gemm.portable import launch as portable_launch
from blocktune.kernels.gemm.specialized import launch as specialized_launch
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.runtime.call import Bound, Call


def calls(operands: Operands, config: Config, gpu: Gpu) -> list[Call]:
    if config.a_preshuffle_quant:
        operands = operands.with_a_scale_by_column()
    kernel = specialized_launch if config.pipeline == "specialized" else portable_launch
    return kernel.calls(operands, config, gpu)


def launch(operands: Operands, config: Config, gpu: Gpu) -> list[Bound | None]:
    return [call.run() for call in calls(operands, config, gpu)]


def can_address(operands: Operands, config: Config, gpu: Gpu) -> bool:
    """Whether these very tensors suit the config. A view may start or step where TMA cannot, whatever its sizes."""
    if config.pipeline == "pointer":
        return True
    repacked = repacked_operands(operands.problem, config, gpu)
    tensors = [tensor for tensor, skip in zip((operands.a, operands.b), repacked, strict=True) if not skip]
    if config.pipeline == "specialized":
        tensors.append(operands.out)
    return all(tma_rows(tensor) is not None for tensor in tensors)
