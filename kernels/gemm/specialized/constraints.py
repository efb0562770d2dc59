"""Decides which configs the warp-specialized kernel can be built with."""

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.plan import (
    PANEL_BYTES,
    expands_in_loop,
    mma_element_bytes,
    repacked_operands,
    widens_in_loop,
)
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.plan import REGISTERS, memory_of, spare_registers, subtiles
from blocktune.kernels.gpus import Gpu

WIDTHS = range(16, 257, 16)


def why_unbuildable(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    if not gpu.chip.wgmma:
        return "the specialized kernel needs Hopper's wgmma"
    if config.tile_m not in WIDTHS or config.tile_n not in WIDTHS:
        return "a specialized tile's sides are multiples of 16 up to 256"
    rows, consumers = config.mma_tile[0], config.tile_consumers
    if config.warps not in (4, 8, 12) or rows not in (64 * consumers, 128 * consumers):
        return "each of one to three warpgroups takes 64 or 128 of the MMA's rows"
    if problem.is_gated and config.tile_n % 32:
        return "a gate needs a tile_n that divides by 32"
    if config.scheduler == "pingpong" and config.warps != 8:
        return "the pingpong scheduler takes two warpgroups"
    if config.warp_tile_n not in (0, 32, 64, 128) or config.unroll > 8:
        return "warp_tile_n is 32, 64 or 128, or 0 for the widest, and unroll is at most 8"
    if reason := _why_no_step(problem, config, gpu):
        return reason
    if (config.warps // 4, config.blocks_per_sm) not in REGISTERS or spare_registers(problem, config) < 0:
        return "the accumulators do not fit the registers"
    if widens_in_loop(problem, config) and subtiles(problem, config)[0].width < config.tile_n:
        return "a loop that widens A takes the tile's whole width in one MMA"
    if config.in_panels and repacked_operands(problem, config, gpu)[1]:
        return "a weight in panels cannot go through the pass that widens it, which FP4 avoids with swap"
    if config.stages < 3:
        return "the specialized kernel needs three stages"
    if memory_of(problem, config, gpu) is None:
        return "the stages do not fit shared memory"
    return None


def _why_no_step(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    if not problem.b.free_groups:
        steps = (64, 128, 256) if expands_in_loop(problem, config) else (64, 128)
        return None if config.tile_k in steps else "a specialized tile_k is 64 or 128, or 256 if the loop expands B"
    if config.tile_k not in (32, 64, 128):
        return "a specialized tile_k is 32, 64 or 128"
    if config.tile_k * mma_element_bytes(problem, gpu) < min(PANEL_BYTES, problem.group_k):
        return "a specialized stage is as wide as the swizzle, where the scale group allows"
    return None
