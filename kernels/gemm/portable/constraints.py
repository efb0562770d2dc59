"""Decides which configs the portable kernel can be built with."""

from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.plan import Mma, mma_of, portable_step
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu

TILE_SIZES = (16, 32, 64, 128, 256)
# Of a thread's 255 registers; the rest hold addresses, scales and operands.
ACCUMULATOR_REGISTERS = 128


def why_unbuildable(problem: Problem, config: Config, gpu: Gpu) -> str | None:
    mma, chip = mma_of(problem, gpu), gpu.chip
    if config.tile_m not in TILE_SIZES or config.tile_n not in TILE_SIZES:
        return "a portable tile's sides are powers of two from 16 to 256"
    if config.tile_k not in (32, 64, 128, 256, 512):
        return "a portable tile_k is a power of two from 32 to 512"
    if config.warps not in (1, 2, 4, 8, 16):
        return "the portable kernel's warps are a power of two up to 16"
    rows, columns = config.mma_tile
    if config.warp_tile_m not in (0, 16, 32) or config.warp_tile_m > min(rows, columns):
        return "warp_tile_m is 16 or 32 within the tile, or 0 for the compiler's choice"
    if config.pipeline == "tma" and problem.layout != "rr":
        return "the tma pipeline takes row-major operands"
    if problem.is_gated and config.pipeline == "tma":
        return "the tma pipeline cannot interleave a gate's rows with the up rows"
    if chip.backend == "interpreter":
        return None
    if chip.wgmma and (config.warps < 4 or rows < 16 * config.warps):
        return "wgmma needs four warps and 64 rows for each warpgroup"
    if chip.backend == "hip" and config.stages > 3:
        return "Triton's pipeliner for AMD fails on some kernels with more than three stages"
    if mma is Mma.SCALED and portable_step(problem, config) < 128:
        return "the block-scale instruction needs a tile_k of 128 or more"
    if mma is Mma.SCALED and chip.tensor_memory_columns and (rows != 128 or columns < 32 or config.warps < 4):
        return "this GPU's block-scale instruction needs 128 rows, 32 columns and four warps"
    if _accumulators(config, gpu, scaled=mma is Mma.SCALED) > ACCUMULATOR_REGISTERS:
        return "the accumulators do not fit the registers"
    if shared_bytes(problem, config, gpu) > chip.shared_bytes:
        return "the stages do not fit shared memory"
    return None


def may_spill(config: Config, gpu: Gpu) -> bool:
    """Tells whether the accumulators are at their limit while a long tile_k keeps more scales and addresses live."""
    return _accumulators(config, gpu) >= ACCUMULATOR_REGISTERS and config.tile_k > 128


def _accumulators(config: Config, gpu: Gpu, scaled: bool = False) -> float:
    """Counts a thread's registers for sums. Without a block-scale instruction, temporaries take as many again."""
    return (1 if scaled else 2) * config.tile_m * config.tile_n / (config.warps * gpu.chip.warp_size)


def shared_bytes(problem: Problem, config: Config, gpu: Gpu) -> int:
    """Estimates a block's shared memory. Triton decides the real size, which is checked again after compiling."""
    stored = (config.tile_m * problem.a.element.bits + config.tile_n * problem.b.element.bits) * config.tile_k // 8
    # gfx942 has no copy straight to shared memory, so one stage is in registers.
    buffers = max(1, config.stages - (gpu.arch == "gfx942"))
    decoded = 2 * (config.tile_m + config.tile_n) * portable_step(problem, config)  # 16-bit copies of one step
    return buffers * stored + (decoded if mma_of(problem, gpu) in (Mma.WIDENED, Mma.EXPANDED) else 0)
