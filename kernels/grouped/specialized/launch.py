"""Turns grouped operands and a config into a call of the specialized grouped kernel."""

import math
from dataclasses import replace

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.plan import resident_blocks, tile_count
from blocktune.kernels.gemm.specialized.launch import call_of
from blocktune.kernels.gemm.specialized.plan import tiling_of
from blocktune.kernels.gemm.specialized.tile_scheduler import reciprocal
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.grouped.inputs import GroupedOperands
from blocktune.kernels.grouped.specialized.kernel import specialized_grouped_gemm
from blocktune.kernels.layouts import with_rows_aligned
from blocktune.kernels.runtime.call import DirectCall


def specialized_call(operands: GroupedOperands, config: Config, gpu: Gpu) -> DirectCall:
    problem, a, scale = operands.problem, operands.a, operands.b_scale
    if scale is not None and scale.element_size() == 1 and not config.fragments:
        operands = replace(operands, b_scale=(scale := with_rows_aligned(scale)))
    items = tile_count(problem, config) * config.split_k
    blocks = min(items, resident_blocks(config, gpu)) if config.persistent else items
    steps, tiles_n = ceil_div(problem.k, config.tile_k), ceil_div(problem.n, config.tile_n)
    last = (
        *(*operands.routing_arguments, problem.m, int(operands.starts_early), a, a.stride(1) * a.element_size()),
        *(problem.n, steps, config.split_k, steps // config.split_k, tiles_n, problem.row_tiles(config.tile_m)),
        *(math.prod(operands.b.shape[1:-1]), 0 if scale is None else scale.stride(0)),
        *map(reciprocal, (config.split_k, tiles_n, blocks, problem.top_k if problem.gathers else 1)),
    )
    tiling = tiling_of(
        problem.kind, config, gpu, kernel="specialized_grouped_gemm", weight_first=True, a_rows=problem.order
    )
    return call_of(specialized_grouped_gemm, blocks, operands, last, tiling, config, gpu)
