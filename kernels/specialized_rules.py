"""The configs that the warp-specialized kernel can be built with."""

from blocktune.kernels.config import Config
from blocktune.kernels.gpus import KIB, Gpu
from blocktune.kernels.plan import PANEL_BYTES, column_pieces, mma_element_bytes, repacked_operands
from blocktune.kernels.problem import Problem

WIDTHS = (16, 32, 48, 64, 96, 128, 192, 256)
# The accumulator registers that a thread has room for, by consumer warpgroups and blocks on an SM.
ACCUMULATOR_REGISTERS = {(1, 1): 128, (2, 1): 128, (3, 1): 64, (1, 2): 32}
# The driver keeps this much of an SM's shared memory for each block.
RESERVED_BYTES = KIB


def why_unbuildable(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    if not gpu.chip.wgmma:
        return "the specialized kernel needs Hopper's wgmma"
    if not problem.b.free_groups:
        return "the specialized kernel takes fp8 and bf8"
    rows, columns = config.mma_tile
    team, spare_warps = divmod(config.warps, 4)
    if spare_warps or team > 3 or rows not in (64 * team, 128 * team):
        return "each of one to three warpgroups takes 64 or 128 of the MMA's rows"
    if columns not in WIDTHS:
        return "the MMA's columns are a power of two from 16 to 256, or 48, 96 or 192"
    if rows // team // 64 * len(column_pieces(columns)) > 2:
        return "a warpgroup takes at most two pieces of a tile"
    if rows * columns // (128 * team) > ACCUMULATOR_REGISTERS.get((team, config.blocks_per_sm), 0):
        return "the accumulators do not fit the registers"
    if team == 3 and max(scale_counts(problem, config), default=0) == 128:
        return "three warpgroups have no registers left for a scale in each of 128 columns"
    if config.tile_k not in (32, 64, 128) or config.tile_k > problem.group_k:
        return "a specialized tile_k is 32, 64 or 128, and within a scale group"
    if config.tile_k * mma_element_bytes(problem, gpu) < min(PANEL_BYTES, problem.group_k):
        return "a specialized stage is as wide as the swizzle, where the scale group allows"
    if config.preshuffle and repacked_operands(problem, config, gpu)[1]:
        return "the pass that widens a weight takes it plain"
    if config.stages < 2:
        return "the specialized kernel needs two stages"
    room = (gpu.chip.shared_bytes + RESERVED_BYTES) // config.blocks_per_sm - RESERVED_BYTES
    if shared_bytes(problem, config, gpu) > room:
        return "the stages do not fit shared memory"
    return None


def scale_counts(problem: Problem, config: Config) -> tuple[int, ...]:
    """How many scales a stage holds for each column piece: one where the piece lies within a group."""
    format, group = (problem.a, 1) if config.swap else (problem.b, problem.group_n)
    pieces = column_pieces(config.mma_tile[1])
    return tuple(1 if group >= width else width for width in pieces) if format.scale else ()


def shared_bytes(problem: Problem, config: Config, gpu: Gpu) -> int:
    rows, columns = config.mma_tile
    tiles = int((rows + columns) * config.tile_k * mma_element_bytes(problem, gpu))
    scales = 4 * (rows + sum(scale_counts(problem, config)))
    barriers = 16
    output_staging = config.warps // 4 * 64 * sum(set(column_pieces(columns))) * 2
    bookkeeping = 512
    return config.stages * (tiles + scales + barriers) + output_staging + bookkeeping
