"""Turns operands and a config into a call of the portable kernel."""

import torch
from triton.tools.tensor_descriptor import TensorDescriptor

from blocktune.kernels.formats import Element, Format
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, alpha_arguments, split_workspace, tma_rows
from blocktune.kernels.gemm.plan import PANEL_BYTES, Mma, mma_of, portable_step, tile_count
from blocktune.kernels.gemm.portable.kernel import KernelOptions, OperandSpec, portable_gemm
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.quantization.launch import target_of
from blocktune.kernels.runtime.call import DirectCall, constants
from blocktune.kernels.tensors import torch_dtype

_ORDERS = {"r": "rows", "c": "columns", "p": "panels"}


def calls(
    operands: Operands, config: Config, gpu: Gpu, mma: Mma | None = None, row_scales: torch.Tensor | None = None
) -> list[DirectCall]:
    """Returns the kernel's one call. A baseline passes `mma` to override the GPU's usual path."""
    return [call_of(portable_gemm, operands, (config.group_m, row_scales), config, gpu, mma)]


def call_of(
    kernel: object, operands: Operands, own: tuple[object, ...], config: Config, gpu: Gpu, mma: Mma | None = None
) -> DirectCall:
    """Returns a call of the dense or the grouped kernel, whose arguments differ only in their `own`."""
    problem, out = operands.problem, operands.out
    mma, step = mma or mma_of(problem, gpu), portable_step(problem, config)
    a_spec = operand_spec(problem.a, config.tile_m, problem.layout[0], 1)._replace(INDEXED=problem.table_size > 0)
    b_order = "p" if config.in_panels else problem.layout[1]
    b_spec = operand_spec(problem.b, config.tile_n, b_order, problem.group_n, config.fragments, problem.is_gated)
    options = KernelOptions(
        TILE_K=config.tile_k, STEP=step, MMA=mma.value, TMA=config.pipeline == "tma", PAD_K=config.pad_k,
        SWAP=config.swap, DEPENDENT_LAUNCH=config.dependent_launch, INTERPRETED=gpu.chip.backend == "interpreter",
        ACTIVATION=problem.activation,
    )  # fmt: skip

    def values(stored: torch.Tensor, format: Format, spec: OperandSpec) -> tuple[object, int, int]:
        stored = typed(stored, format.element, gpu)
        if options.TMA:
            rows = tma_rows(stored)
            assert rows is not None
            return TensorDescriptor(stored, *rows, [spec.TILE, step // spec.PACKING]), 0, 0
        return stored, _batch_stride(stored), stored.stride(2 if spec.ORDER == "columns" else 1)

    def scales(stored: torch.Tensor | None, format: Format) -> tuple[object, ...]:
        if stored is None or format.scale is None:
            return out, 0, 0, 0  # Never read.
        strides = stored.stride() if stored.dim() == 3 else (stored.stride(0), stored.stride(2), stored.stride(1))
        return typed(stored, format.scale, gpu) if mma is Mma.SCALED else stored, *strides

    partials, counters = split_workspace(problem, config, gpu, out.device)
    width = config.tile_n // (1 + problem.is_gated)
    arguments = (
        *values(operands.a, problem.a, a_spec),
        *values(operands.b, problem.b, b_spec),
        *(out, _batch_stride(out), out.stride(1)),
        *scales(operands.a_scale, problem.a),
        *scales(operands.b_scale, problem.b),
        *alpha_arguments(operands.alpha),
        *(partials, counters, operands.bias, operands.out_scale),
        *(*problem.shape, config.split_k, *own),
        *map(constants, (a_spec, b_spec, options)),
        target_of(problem.out_format, 1, (config.tile_m, width), gpu) if operands.out_scale is not None else None,
    )
    grid = tile_count(problem, config), config.split_k
    return DirectCall(kernel, grid, arguments, _triton_options(config, gpu), (partials,), counters)


def operand_spec(
    format: Format, tile: int, order: str, group_rows: int, fragments: bool = False, gated: bool = False
) -> OperandSpec:
    scale = format.scale.name if format.scale else "none"
    element, order = format.element.name, _ORDERS[order]
    return OperandSpec(
        tile, element, format.packing, order, PANEL_BYTES, fragments, scale, group_rows, format.group_k, gated, False
    )


def typed(stored: torch.Tensor, element: Element, gpu: Gpu) -> torch.Tensor:
    """Views bytes as their FP8 type if the GPU has it. Otherwise they stay uint8, and the kernel decodes them."""
    return stored.view(torch_dtype(element)) if element.name in gpu.chip.fp8_elements else stored


def _batch_stride(tensor: torch.Tensor) -> int:
    # Zero for a single matrix, or the binary would depend on whether its size divides by 16.
    return tensor.stride(0) if len(tensor) > 1 else 0


def _triton_options(config: Config, gpu: Gpu) -> dict[str, object]:
    options: dict[str, object] = {"num_warps": config.warps, "num_stages": config.stages}
    if gpu.chip.backend == "hip":
        return options | {"matrix_instr_nonkdim": config.warp_tile_m, "waves_per_eu": config.blocks_per_sm}
    return options | {"launch_pdl": config.dependent_launch}
