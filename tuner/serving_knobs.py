"""The space that vLLM and SGLang tune their Triton kernel over, as two sweeps: tiles first, then the rest."""

import itertools
from typing import NamedTuple


class Knobs(NamedTuple):
    """Their six."""

    tile_m: int
    tile_n: int
    tile_k: int = 128
    group_m: int = 16
    warps: int = 4
    stages: int = 3


def tile_sweep(m: int) -> list[Knobs]:
    """Their tiles and warps, less those that are much taller than m or whose sums overflow the registers."""
    points = itertools.product((16, 32, 64, 128, 256), (32, 64, 128, 256), (4, 8))
    return [
        Knobs(tile_m, tile_n, warps=warps)
        for tile_m, tile_n, warps in points
        if tile_m <= max(64, 2 * m) and tile_m * tile_n <= 4096 * warps
    ]


def depth_sweep(knobs: Knobs) -> list[Knobs]:
    """Their other knobs, around one tile."""
    points = itertools.product((64, 128), (1, 16, 32, 64), (2, 3, 4, 5))
    return [knobs._replace(tile_k=tile_k, group_m=group_m, stages=stages) for tile_k, group_m, stages in points]
