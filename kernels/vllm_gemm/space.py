"""The space that vLLM and SGLang tune their Triton kernel over, and ways through it: tiles first, then the rest."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.vllm_gemm.config import VllmConfig

TILES_M, TILES_N, TILES_K = (16, 32, 64, 128, 256), (32, 64, 128, 256), (64, 128)
GROUPS, WARPS, STAGES = (1, 16, 32, 64), (4, 8), (2, 3, 4, 5)
# What vLLM runs where it has no file. SGLang's default has three stages.
ENGINE_DEFAULT = VllmConfig(tile_m=64, tile_n=128, tile_k=128, group_m=32, warp_m=4, stages=2)
REGISTERS_PER_THREAD = 255


def tile_sweep(m: int) -> list[VllmConfig]:
    """Their tiles and warps, less those that are much taller than m or whose sums overflow the registers."""
    return [
        VllmConfig(tile_m=tile_m, tile_n=tile_n, warp_m=warps)
        for tile_m, tile_n, warps in itertools.product(TILES_M, TILES_N, WARPS)
        if tile_m <= max(64, 2 * m) and tile_m * tile_n <= 4096 * warps
    ]


def depth_sweep(knobs: VllmConfig) -> list[VllmConfig]:
    """Their other knobs, around one tile."""
    points = itertools.product(TILES_K, GROUPS, STAGES)
    return [replace(knobs, tile_k=tile_k, group_m=group_m, stages=stages) for tile_k, group_m, stages in points]


def knob_points(m: int, gpu: Gpu) -> list[VllmConfig]:
    """Each distinct point whose step's product fits the registers beside the totals."""
    tiles = [t for t in tile_sweep(m) if 2 * t.tile_m * t.tile_n <= REGISTERS_PER_THREAD * t.warps * gpu.chip.warp_size]
    return list(dict.fromkeys(with_plainest_group(point, m) for tile in tiles for point in depth_sweep(tile)))


def with_plainest_group(knobs: VllmConfig, m: int) -> VllmConfig:
    """All groups that span every row of tiles give one order, so the smallest of them stands for the rest."""
    rows = min(knobs.group_m, ceil_div(m, knobs.tile_m), GROUPS[-1])
    return replace(knobs, group_m=next(group for group in GROUPS if group >= rows))


def one_knob_away(knobs: VllmConfig, extras: Iterable[str]) -> Iterator[VllmConfig]:
    """A set of further options counts as one knob. Some of these may lie outside the space."""
    for factor in (0.5, 2):
        yield replace(knobs, tile_m=max(1, int(knobs.tile_m * factor)))
        yield replace(knobs, tile_n=max(1, int(knobs.tile_n * factor)))
    yield from (replace(knobs, stages=stages) for stages in STAGES)
    yield from (replace(knobs, group_m=group_m) for group_m in GROUPS)
    yield from (replace(knobs, warp_m=warps) for warps in WARPS)
    yield from (replace(knobs, tile_k=tile_k) for tile_k in TILES_K)
    yield from (replace(knobs, extra=extra) for extra in extras)
