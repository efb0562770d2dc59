"""Which configs a kernel takes, known before compiling. Each rule returns its reason, so that rejections add up."""

from dataclasses import replace
from typing import Any

from blocktune.kernels import portable_rules, specialized_rules
from blocktune.kernels.config import DEFAULTS, Config, WeightLayout
from blocktune.kernels.gpus import MIB, Gpu
from blocktune.kernels.plan import TMA_ALIGNMENT, partial_count, repacked_operands, tile_count
from blocktune.kernels.problem import Problem, ceil_div

SCRATCH_BYTES = 64 * MIB
# Split-K's arrival counters: one for each warpgroup of each tile.
COUNTERS = 16384


def why_illegal(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    return why_unbuildable(problem, config, gpu) or why_unfit(problem, config, gpu)


def why_unbuildable(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Reasons that hold whatever the sizes and the launch axes are."""
    if config.dependent_launch and not gpu.chip.dependent_launch:
        return "this GPU has no dependent launch"
    if config.pipeline != "pointer" and not gpu.chip.tma:
        return "this GPU has no TMA"
    kernel = specialized_rules if config.pipeline == "specialized" else portable_rules
    return kernel.why_unbuildable(problem, config, gpu)


def why_unfit(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    """Reasons that depend on the sizes."""
    if config.pipeline != "pointer" and not _tma_takes_sizes(problem, config, gpu):
        return "TMA needs rows that are a multiple of 16 bytes"
    if config.pipeline == "specialized" and problem.batch > 1:
        return "the specialized kernel takes no batch"
    if not config.pad_k and problem.k % config.tile_k:
        return "pad_k is off and tile_k does not divide k"
    if config.split_k > 1:
        if config.split_k > ceil_div(problem.k, config.tile_k):
            return "split_k exceeds the steps along k"
        if 4 * partial_count(problem, config) > SCRATCH_BYTES or 3 * tile_count(problem, config) > COUNTERS:
            return "split-K needs more than 64 MiB of scratch memory"
    return None


def _tma_takes_sizes(problem: Problem, config: Config, gpu: Gpu) -> bool:
    a_repacked, b_repacked = repacked_operands(problem, config, gpu)
    row_bits = [
        0 if a_repacked else problem.k * problem.a.element.bits,
        0 if b_repacked or config.preshuffle else problem.k * problem.b.element.bits,
        problem.n * 16 if config.pipeline == "specialized" else 0,
    ]
    return all(bits % (8 * TMA_ALIGNMENT) == 0 for bits in row_bits)


def idle_axes(problem: Problem, pipeline: str, gpu: Gpu) -> dict[str, Any]:
    """The axes that have no effect here, each with the one value that stands for all."""
    amd = gpu.chip.backend == "hip"
    has_effect = {
        "warp_tile_m": amd,
        "blocks_per_sm": amd or pipeline == "specialized",
        "dependent_launch": gpu.chip.dependent_launch,
        "pad_k": pipeline == "pointer",
        "preshuffle": problem.prepared,
        "a_preshuffle_quant": problem.a.scale is not None and problem.layout[0] == "r",
        "b_preshuffle_quant": problem.b.scale is not None and problem.prepared,
    }
    return {axis: DEFAULTS[axis] for axis, effective in has_effect.items() if not effective}


def canonical(problem: Problem, config: Config, gpu: Gpu) -> Config:
    """The same for all configs that run the same code."""
    # Triton stacks a tile's warps along the MMA's rows, so only their number is free.
    warp_m, warp_n = (1, config.warps) if config.swap else (config.warps, 1)
    return replace(config, warp_m=warp_m, warp_n=warp_n, **idle_axes(problem, config.pipeline, gpu))


def for_interpreter(problem: Problem, layout: WeightLayout, config: Config | None) -> Config:
    """The config itself if it is portable. Gluon does not run in the interpreter, where few large tiles are fastest."""
    if config and config.pipeline != "specialized":
        return replace(config, dependent_launch=False)
    return Config(tile_m=16 if problem.m <= 16 else 128, tile_n=256, tile_k=256).with_weight_layout(layout)
