"""Decides before compiling whether a config can run a problem. Each rule returns its reason for refusing, or None."""

import math
from dataclasses import replace
from typing import Any

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import DEFAULTS, Config, WeightLayout
from blocktune.kernels.gemm.plan import (
    TMA_ALIGNMENT,
    can_store_by_tma,
    can_widen_in_loop,
    expands_in_loop,
    gate_rows,
    repacked_operands,
    resident_blocks,
    shares_operands,
    tile_count,
    widens_in_loop,
    workspace_slots,
)
from blocktune.kernels.gemm.portable import constraints as portable
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized import constraints as specialized
from blocktune.kernels.gemm.specialized.plan import SCALE_BATCH, subtiles, unrolls
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.runtime import COUNTERS

MAX_WORKSPACE_BYTES = 64 * MIB
SPECIALIZED_AXES = (
    "warp_tile_n", "unroll", "scheduler", "epilogue", "stream_k", "reduction_strategy", "persistent", "early_trigger",
)  # fmt: skip


def why_illegal(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    return why_unbuildable(problem, config, gpu) or why_unfit(problem, config, gpu)


def why_unbuildable(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Applies the rules that hold whatever the sizes and the launch axes are.

    A rule must read an axis only when it needs it, since `space.verdicts` skips the axes that were not read.
    """
    if config.dependent_launch and not gpu.chip.dependent_launch:
        return "this GPU has no dependent launch"
    if config.pipeline != "pointer" and not gpu.chip.tma:
        return "this GPU has no TMA"
    if config.fragments and config.preshuffle:
        return "a weight in fragments is in panels already"
    kernel = specialized if config.pipeline == "specialized" else portable
    return kernel.why_unbuildable(problem, config, gpu)


def why_unfit(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Applies the rules that depend on the problem's sizes."""
    if config.pipeline != "pointer" and not _tma_takes_sizes(problem, config, gpu):
        return "TMA needs rows that are a multiple of 16 bytes"
    if config.pipeline == "specialized" and problem.batch > 1:
        return "the specialized kernel takes no batch"
    if config.pipeline == "specialized" and problem.is_gated and problem.b.scale and problem.group_n >= 16:  # noqa: SIM102
        if problem.out_n % math.gcd(problem.group_n, gate_rows(problem, config)):
            return "the up rows start within a run of rows that share a scale in the tile"
    if not config.pad_k and problem.k % config.tile_k:
        return "pad_k is off and tile_k does not divide k"
    if config.split_k > max(1, ceil_div(problem.k, config.tile_k)):
        return "split_k exceeds the steps along k"
    if config.stream_k and (config.pipeline != "specialized" or config.split_k > 1 or not config.persistent):
        return "stream-K needs the specialized kernel, persistent blocks and no split_k"
    if config.reduction_strategy != "linear" and config.pipeline != "specialized":
        return "the portable kernel's reduction is linear"
    if config.shares_tiles:
        slots = workspace_slots(problem, config, gpu)
        if 4 * (slots * config.tile_m * config.tile_n + COUNTERS) > MAX_WORKSPACE_BYTES:
            return "the partial sums need more than 64 MiB of scratch memory"
        if slots * max(1, config.tile_consumers) > COUNTERS:
            return "the tiles have more splits than there are counters"
    return None


def why_redundant(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Returns the reason why a legal config is not worth a trial at these sizes, or None."""
    if not config.early_trigger and not shares_operands(problem, config):
        return "a late trigger pays only where tiles share both operands"
    if config.stream_k or config.scheduler == "pingpong":
        waves, rest = divmod(tile_count(problem, config) * config.split_k, resident_blocks(config, gpu))
        if config.stream_k and (rest == 0 or waves < config.stream_k - 1):
            return "a smaller stream_k does the same at this size"
        if config.scheduler == "pingpong" and (waves, rest) <= (1, 0):
            return "pingpong needs more tiles than blocks"
    return None


def _tma_takes_sizes(problem: Problem, config: Config, gpu: Gpu) -> bool:
    a_repacked, b_repacked = repacked_operands(problem, config, gpu)
    row_bits = [
        0 if a_repacked else (problem.m if problem.layout[0] == "c" else problem.k) * problem.a.element.bits,
        0 if b_repacked or config.in_panels else problem.k * problem.b.element.bits,
        problem.out_n * 16 if config.pipeline == "specialized" else 0,
    ]
    return all(bits % (8 * TMA_ALIGNMENT) == 0 for bits in row_bits)


def idle_axes(problem: Problem, pipeline: str, gpu: Gpu) -> dict[str, Any]:
    """Returns the axes that have no effect on this problem, pipeline and GPU, each with its default value."""
    amd, is_mxfp8_by_rows = gpu.chip.backend == "hip", problem.dtype == "mxfp8" and problem.layout[1] == "r"
    has_effect = {
        "warp_tile_m": amd,
        "blocks_per_sm": amd or pipeline == "specialized",
        **dict.fromkeys(SPECIALIZED_AXES, pipeline == "specialized"),
        "epilogue": pipeline == "specialized" and can_store_by_tma(problem),
        "prefetch": pipeline == "specialized" and not problem.float_input,  # It is slower behind A's quantizer.
        "expand_in_loop": pipeline == "specialized" and (is_mxfp8_by_rows or can_widen_in_loop(problem)),
        "dependent_launch": gpu.chip.dependent_launch,
        "pad_k": pipeline == "pointer",
        "preshuffle": problem.prepared,
        "a_preshuffle_quant": problem.a.scale is not None and problem.layout[0] == "r" and not problem.float_input,
        "b_preshuffle_quant": problem.b.scale is not None and problem.prepared,
        "fragments": problem.b.element.bits == 4 and problem.prepared,
    }
    return {axis: DEFAULTS[axis] for axis, effective in has_effect.items() if not effective}


def canonical(problem: Problem, config: Config, gpu: Gpu) -> Config:
    """Maps all buildable configs that run the same code to one config."""
    # Triton stacks a tile's warps along the MMA's rows, so only their number is free.
    warp_m, warp_n = (1, config.warps) if config.swap else (config.warps, 1)
    config = replace(config, warp_m=warp_m, warp_n=warp_n, **idle_axes(problem, config.pipeline, gpu))
    if config.pipeline != "specialized":
        return config
    narrowed = subtiles(problem, config) != subtiles(problem, replace(config, warp_tile_n=0))
    unroll = SCALE_BATCH if unrolls(problem, config) else 1
    in_loop = config.expand_in_loop and (expands_in_loop(problem, config) or widens_in_loop(problem, config))
    return replace(config, warp_tile_n=config.warp_tile_n if narrowed else 0, unroll=unroll, expand_in_loop=in_loop)


def canonical_launch(split_k: int, stream_k: int, reduction_strategy: str, **others: Any) -> dict[str, Any]:
    """Maps equivalent values of the launch axes to one. Stream-K ignores `split_k`, and prefetching `early_trigger`."""
    others["early_trigger"] |= others["prefetch"] > 0
    shared = split_k > 1 or stream_k > 0
    strategy = reduction_strategy if shared else DEFAULTS["reduction_strategy"]
    return others | {"split_k": 1 if stream_k else split_k, "stream_k": stream_k, "reduction_strategy": strategy}


def for_interpreter(problem: Problem, layout: WeightLayout, config: Config | None) -> Config:
    """Returns the config if it is portable, or else one with large tiles, which the interpreter runs fastest."""
    if config and config.pipeline != "specialized":
        return replace(config, dependent_launch=False)
    return Config(tile_m=16 if problem.m <= 16 else 128, tile_n=256, tile_k=256).with_weight_layout(layout)
