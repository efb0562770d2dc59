"""Turns operands and a config into a call of the warp-specialized kernel, after the passes that it may need."""

from functools import cache

import torch
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.nvidia.hopper import TensorDescriptor

from blocktune.kernels.calls import Call, alpha_arguments, constants, tma_rows
from blocktune.kernels.config import Config
from blocktune.kernels.device.repack import repack
from blocktune.kernels.device.specialized import Tiling, specialized_gemm
from blocktune.kernels.formats import Element
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.operands import Operands
from blocktune.kernels.plan import PANEL_BYTES, TMA_ALIGNMENT, Mma, column_pieces, mma_of, repacked_operands, tile_count
from blocktune.kernels.problem import ceil_div
from blocktune.kernels.scratch import split_scratch
from blocktune.kernels.tensors import torch_dtype

REPACK_ROWS, REPACK_K = 64, 128


def calls(operands: Operands, config: Config, gpu: Gpu) -> list[Call]:
    problem, out = operands.problem, operands.out
    element = problem.b.element
    stored = [tensor.view(torch_dtype(element)) for tensor in (operands.a, operands.b)]
    passes = []
    for side, needed in enumerate(repacked_operands(problem, config, gpu)):
        if needed:
            widen = mma_of(problem, gpu) is Mma.WIDENED
            stored[side], call = _repacked(stored[side][0], element, widen, problem.layout[side] == "c", gpu)
            passes.append(call)

    a = stored[0], _scale_arguments(operands.a_scale), problem.m, 1 if problem.a.scale else 0
    b = stored[1], _scale_arguments(operands.b_scale), problem.n, problem.group_n if problem.b.scale else 0
    (x, x_scale, x_rows, x_group), (y, y_scale, y_rows, y_group) = (b, a) if config.swap else (a, b)
    team, pieces = config.warps // 4, column_pieces(config.mma_tile[1])
    tiling = Tiling(
        TEAM=team,
        ROWS=config.mma_tile[0] // team,
        WIDE=pieces[0],
        NARROW=sum(pieces[1:]),
        TILE_K=config.tile_k,
        STAGES=config.stages,
        X_GROUP=x_group,
        Y_GROUP=y_group,
        GROUP_K=problem.group_k,
        SWAP=config.swap,
        PANEL=PANEL_BYTES if config.preshuffle else 0,
    )
    widths = (tiling.WIDE, 0 if tiling.NARROW == tiling.WIDE else tiling.NARROW)
    arguments = (
        _descriptor(x, (tiling.ROWS, config.tile_k)),
        *(_descriptor(y, (width, config.tile_k)) if width else None for width in widths),
        *(_descriptor(out, (width, 64) if config.swap else (64, width)) if width else None for width in widths),
        *(*x_scale, *y_scale),
        *alpha_arguments(operands.alpha),
        *split_scratch(problem, config, out.device),
        *(x_rows, y_rows, problem.k, config.split_k, config.group_m, constants(tiling)),
    )
    blocks = min(tile_count(problem, config) * config.split_k, gpu.sms * config.blocks_per_sm)
    options: dict[str, object] = {"num_warps": 4, "launch_pdl": config.dependent_launch}
    if config.blocks_per_sm == 2:
        options["maxnreg"] = 128
    return [*passes, Call(specialized_gemm, (blocks,), arguments, options)]


def _repacked(
    source: torch.Tensor, element: Element, widen: bool, column_major: bool, gpu: Gpu
) -> tuple[torch.Tensor, Call]:
    rows, k = source.shape
    target = source.new_empty((rows, k + -k % TMA_ALIGNMENT), dtype=torch.float16 if widen else source.dtype)[:, :k]
    if element.name not in gpu.chip.fp8_elements:
        source = source.view(torch.uint8)
    arguments = (
        *(source, source.stride(1 if column_major else 0), target, target.stride(0), rows, k),
        *(element.name, column_major, REPACK_ROWS, REPACK_K),
    )
    grid = (ceil_div(rows, REPACK_ROWS) * ceil_div(k, REPACK_K),)
    return target, Call(repack, grid, arguments, {"num_warps": 4, "launch_pdl": True})


def _scale_arguments(scale: torch.Tensor | None) -> tuple[torch.Tensor | None, int, int]:
    return (None, 0, 0) if scale is None else (scale, scale.stride(1), scale.stride(2))


def _descriptor(tensor: torch.Tensor, block: tuple[int, int]) -> TensorDescriptor:
    rows = tma_rows(tensor)
    assert rows is not None
    return TensorDescriptor(tensor, *rows, list(block), _shared_layout(block, tensor.element_size()))


@cache
def _shared_layout(block: tuple[int, int], element_bytes: int) -> gl.NVMMASharedLayout:
    return gl.NVMMASharedLayout.get_default_for(list(block), gl.float16 if element_bytes == 2 else gl.float8e4nv)
