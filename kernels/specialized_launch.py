"""Turns operands and a config into a call of the warp-specialized kernel, after the passes that it may need."""

from collections.abc import Iterable
from functools import cache, lru_cache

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
from blocktune.kernels.plan import (
    PANEL_BYTES,
    TMA_ALIGNMENT,
    Mma,
    mma_of,
    repacked_operands,
    resident_blocks,
    streamed_tiles,
    tile_count,
)
from blocktune.kernels.problem import Problem, ceil_div
from blocktune.kernels.scratch import split_scratch
from blocktune.kernels.specialized_plan import (
    column_spans,
    output_buffers,
    overlaps,
    pieces,
    scale_counts,
    unrolled_steps,
)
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

    a = stored[0], _scale_arguments(operands.a_scale), problem.m
    b = stored[1], _scale_arguments(operands.b_scale), problem.n
    (x, x_scale, x_rows), (y, y_scale, y_rows) = (b, a) if config.swap else (a, b)
    tiling, fixed = _tiling(problem.kind, config, gpu)
    blocks, streamed, share = _blocks(problem, config, gpu)
    y_widths = _two_widths((tiling.WIDE, tiling.NARROW))
    out_widths = _two_widths(piece.width for piece in pieces(config) if tiling.BUFFERS)
    arguments = (
        _descriptor(x, (tiling.ROWS, config.tile_k)),
        *(_descriptor(y, (width, config.tile_k)) if width else None for width in y_widths),
        *(_descriptor(out, (width, 64) if config.swap else (64, width)) if width else None for width in out_widths),
        *(out, out.stride(1), *x_scale, *y_scale),
        *alpha_arguments(operands.alpha),
        *split_scratch(problem, config, gpu, out.device),
        *(x_rows, y_rows, problem.k, config.group_m, config.split_k, streamed, share, fixed),
    )
    options: dict[str, object] = {"num_warps": 4, "launch_pdl": config.dependent_launch}
    if config.blocks_per_sm == 2:
        options["maxnreg"] = 128
    return [*passes, Call(specialized_gemm, (blocks,), arguments, options)]


@lru_cache(maxsize=1024)
def _tiling(kind: Problem, config: Config, gpu: Gpu) -> tuple[Tiling, Tiling]:
    """As plain values, and as the kernel's argument. No size changes it, so a call does not work it out again."""
    a_group, b_group = 1 if kind.a.scale else 0, kind.group_n if kind.b.scale else 0
    x_group, y_group = (b_group, a_group) if config.swap else (a_group, b_group)
    team, spans, mmas = config.team, column_spans(config.mma_tile[1]), pieces(config)
    tiling = Tiling(
        CONSUMERS=config.warps // 4,
        TEAM=team,
        ROWS=config.mma_tile[0] // team,
        WIDE=spans[0],
        NARROW=sum(spans[1:]),
        PIECES=tuple(map(gl.constexpr, mmas)),
        TILE_K=config.tile_k,
        STAGES=config.stages,
        X_GROUP=x_group,
        Y_GROUP=y_group,
        Y_SCALES=tuple(map(gl.constexpr, scale_counts(kind, config))),
        GROUP_K=kind.group_k,
        SWAP=config.swap,
        PANEL=PANEL_BYTES if config.preshuffle else 0,
        OVERLAP=overlaps(kind, config),
        UNROLL=unrolled_steps(kind, config),
        STREAM=config.stream_k > 0,
        REDUCTION=config.reduction_strategy if config.shares_tiles else "none",
        BUFFERS=output_buffers(kind, config, gpu),
        # It pays only where the block can start beside the last kernel's.
        WARM=config.dependent_launch and config.blocks_per_sm > 1,
    )
    return tiling, constants(tiling)


def _blocks(problem: Problem, config: Config, gpu: Gpu) -> tuple[int, int, int]:
    """The grid, the tiles that stream-K deals out, and each block's share of their steps."""
    items, resident = tile_count(problem, config) * config.split_k, resident_blocks(config, gpu)
    streamed = streamed_tiles(problem, config, gpu)
    if not streamed:
        return min(items, resident) if config.persistent else items, 0, 1
    steps = streamed * ceil_div(problem.k, config.tile_k)
    share = ceil_div(steps, resident)
    return resident if items > streamed else ceil_div(steps, share), streamed, share


def _two_widths(widths: Iterable[int]) -> list[int]:
    """The wide and the narrow, or 0 for one that is not there."""
    return [*dict.fromkeys(widths), 0, 0][:2]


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
