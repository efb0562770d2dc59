"""Derives facts from a problem, a config and a GPU, for the launchers, the constraints and the cost model."""

from enum import StrEnum

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.layout import SWIZZLE_BYTES
from blocktune.kernels.gpus import Gpu

# The width of a preshuffled weight's panels.
PANEL_BYTES = SWIZZLE_BYTES
# The FP4 values of such a panel. The scales of a weight in fragments are in panels of as many.
FRAGMENT_PANEL_K = 2 * PANEL_BYTES
TMA_ALIGNMENT = 16
# Up to this m, the weight's loads start while a float A is being quantized. With more rows they only slow that down.
FEW_ROWS = 64
# The elements that `device.fp8` widens to fp16.
PACKED_WIDENING = ("e4m3", "e4m3fnuz", "e5m2")


class Mma(StrEnum):
    """The form in which the operands reach the tensor cores."""

    FP8 = "fp8"  # the elements as they are; scales multiply each partial sum
    WIDENED = "widened"  # the elements in fp16; scales multiply each partial sum
    EXPANDED = "expanded"  # element × scale, which bf16 holds exactly
    SCALED = "scaled"  # elements and scales, to a block-scale instruction


def mma_of(problem: Problem, gpu: Gpu) -> Mma:
    if problem.b.free_groups:
        return Mma.FP8 if problem.b.element.name in gpu.chip.fp8_elements and not problem.exact else Mma.WIDENED
    return Mma.SCALED if problem.dtype in gpu.chip.scaled_dtypes and not problem.exact else Mma.EXPANDED


def mma_element_bytes(problem: Problem, gpu: Gpu) -> float:
    return 2 if mma_of(problem, gpu) in (Mma.WIDENED, Mma.EXPANDED) else problem.b.element.bits / 8


def repacked_operands(problem: Problem, config: Config, gpu: Gpu) -> tuple[bool, bool]:
    """Tells for A and for B whether an earlier pass must rewrite it row-major, in the type that the MMA takes."""
    if config.pipeline != "specialized":
        return False, False
    converted = mma_of(problem, gpu) is not Mma.FP8
    a_converted = converted and problem.a.element.bits < 16
    b_converted = converted and not expands_in_loop(problem, config)
    a_repacked = (a_converted or problem.layout[0] == "c") and not widens_in_loop(problem, config)
    return a_repacked, b_converted or problem.layout[1] == "c"


def expands_in_loop(problem: Problem, config: Config) -> bool:
    """Tells whether the main loop expands an MX or NVFP4 weight. Only the MMA's row operand can come from registers."""
    if problem.b.free_groups or problem.layout[1] == "c" or not config.swap:
        return False
    return problem.b.element.bits == 4 or config.expand_in_loop


def widens_in_loop(problem: Problem, config: Config) -> bool:
    """Tells whether the main loop widens A. That reorders the tile's rows, and only a store by TMA undoes it."""
    return can_widen_in_loop(problem) and config.expand_in_loop and not config.swap and stores_by_tma(problem, config)


def can_widen_in_loop(problem: Problem) -> bool:
    is_widened = (problem.exact or problem.fnuz) and problem.b.free_groups and problem.a.element.name in PACKED_WIDENING
    return is_widened and problem.layout[0] == "c" and not problem.float_input and can_store_by_tma(problem)


def stores_by_tma(problem: Problem, config: Config) -> bool:
    return config.epilogue != "default" and can_store_by_tma(problem)


def can_store_by_tma(problem: Problem) -> bool:
    return problem.out_dtype in ("bf16", "fp16")


def tile_count(problem: Problem, config: Config) -> int:
    return problem.batch * problem.row_tiles(config.tile_m) * ceil_div(problem.n, config.tile_n)


def shares_operands(problem: Problem, config: Config) -> bool:
    """Tells whether tiles share both operands. It then matters that neighbouring blocks run on neighbouring SMs."""
    return problem.m > config.tile_m and problem.n > config.tile_n


def resident_blocks(config: Config, gpu: Gpu) -> int:
    return gpu.sms * config.blocks_per_sm


def streamed_tiles(problem: Problem, config: Config, gpu: Gpu) -> int:
    """Counts the tiles that stream-K takes: those of the last `stream_k` waves, or none if the last is full."""
    waves, rest = divmod(tile_count(problem, config), resident_blocks(config, gpu))
    return rest + min(waves, config.stream_k - 1) * resident_blocks(config, gpu) if rest and config.stream_k else 0


def workspace_slots(problem: Problem, config: Config, gpu: Gpu) -> int:
    """Returns how many tiles of fp32 partial sums the workspace must hold."""
    if config.stream_k:
        return streamed_tiles(problem, config, gpu) + resident_blocks(config, gpu)
    return tile_count(problem, config) * config.split_k


def portable_step(problem: Problem, config: Config) -> int:
    """Returns the k of one dot of the portable kernel. It stays within a panel, and within an fp32 scale group."""
    panel = PANEL_BYTES * 8 // problem.b.element.bits
    return min(config.tile_k, panel, problem.group_k if problem.b.free_groups else panel)


def gate_rows(problem: Problem, config: Config) -> int:
    """Returns how many gate rows and then up rows of B alternate in a specialized tile, or 0 if there is no gate.

    A thread must hold a gate's sum and its partner's: in two halves of the MMA's columns, in two bands of its rows, or
    with one band, in the thread's two rows.
    """
    if not problem.is_gated:
        return 0
    return config.tile_n // 2 if not config.swap else 64 if config.tile_n == 128 * config.tile_consumers else 8


def quantizes_output(problem: Problem, config: Config) -> bool:
    """Tells whether the GEMM's own epilogue makes an FP8 output. Otherwise it writes fp32, for a second launch."""
    group = problem.out_format.group_k
    if problem.out_dtype != "fp8" or config.tile_n % (group * (1 + problem.is_gated)):
        return False
    return config.pipeline != "specialized" or not (config.swap or problem.fnuz or problem.out_n % group)
