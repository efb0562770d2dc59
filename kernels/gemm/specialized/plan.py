"""Plans how the specialized kernel cuts a tile into MMAs, and what it keeps in registers and in shared memory."""

import hashlib
import math
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.plan import (
    FRAGMENT_PANEL_K,
    Mma,
    expands_in_loop,
    gate_rows,
    mma_of,
    repacked_operands,
    stores_by_tma,
    widens_in_loop,
)
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.layout import OperandTile, Scales, SharedMemory, Subtile, Tiling
from blocktune.kernels.gpus import KIB, Gpu

# The driver keeps this much of an SM's shared memory for each block.
RESERVED_BYTES = KIB
# Steps whose scales are copied together, if shared memory allows. Eight scales fill a sector of memory, but the loop
# that overlaps is unrolled by its batch, and would leave more steps over.
SCALE_BATCH, ROTATED_SCALE_BATCH = 4, 8
MAX_BUFFER_WIDTH = 64
# ptxas wants an instruction to fit the registers that a thread starts with, which are 128 in the widest tiles.
MAX_MMA_WIDTH = 192


class Registers(NamedTuple):
    """The register budget of one thread."""

    consumer: int
    producer: int
    for_sums: int  # what a consumer has left beside its addresses and counters


# The key is (consumer warpgroups, blocks on an SM).
REGISTERS = {
    (1, 1): Registers(256, 256, 216),
    (2, 1): Registers(232, 24, 200),
    (3, 1): Registers(160, 32, 132),
    (1, 2): Registers(216, 40, 184),
    (2, 2): Registers(104, 24, 76),
}
# By `fragments`: the registers for two expanded units of the weight, and for the next unit as it is loaded.
EXPANSION_REGISTERS = {True: 44, False: 64}
LATE_SCALE_REGISTERS = 4
# So many of a widened A's registers fit among those that are counted for addresses.
FREE_WIDENED_REGISTERS = 14
_WIDE_ELEMENTS = {Mma.WIDENED: ("f16", 16), Mma.EXPANDED: ("bf16", 16)}


def subtiles(problem: Problem, config: Config) -> tuple[Subtile, ...]:
    """Cuts the tile into the widest MMAs that `warp_tile_n` and the registers allow, since each reads X again."""
    return _widest_cut(problem, config, rotates(problem, config))


def _widest_cut(problem: Problem, config: Config, rotated: bool) -> tuple[Subtile, ...]:
    rows, columns = config.mma_tile
    count = ceil_div(columns, config.warp_tile_n or MAX_MMA_WIDTH)
    cut = partial(_subtiles, rows // config.tile_consumers, columns)
    most = count if expands_in_loop(problem, config) else columns // 64
    while count < most and _spare(problem, config, cut(count), 1, rotated) < 0:
        count += 1
    return cut(count)


@cache
def _subtiles(rows: int, columns: int, count: int) -> tuple[Subtile, ...]:
    edges = [16 * ceil_div(columns // 16 * cut, count) for cut in range(count + 1)]
    return tuple(Subtile(row, start, end - start) for row in range(0, rows, 64) for start, end in pairwise(edges))


def spare_registers(problem: Problem, config: Config) -> int:
    """Counts the registers left beside a thread's totals, scales and partial sums. Below zero, it would spill."""
    rotated = rotates(problem, config)
    return _spare(problem, config, _widest_cut(problem, config, rotated), 1, rotated)


def _spare(problem: Problem, config: Config, cut: tuple[Subtile, ...], partial_sums: int, rotated: bool) -> int:
    widths = sorted((subtile.width for subtile in cut), reverse=True)
    available = REGISTERS[config.warps // 4, config.blocks_per_sm].for_sums - sum(widths) // 2
    if expands_in_loop(problem, config):
        return available - EXPANSION_REGISTERS[config.fragments]
    if widens_in_loop(problem, config):
        available -= config.tile_k // promotions(problem, config) // 4 - FREE_WIDENED_REGISTERS
    y = _scales(problem, config, config.swap, config.mma_tile[1], config.mma_tile[1])
    factors = 2 * ceil_div(widths[0], max(y.granule, 8)) if y else 0
    if rotated and y and y.granule == 1:
        factors = LATE_SCALE_REGISTERS
    elif partial_sums > 1 and problem.quant == "ab" and problem.group_n == 1:  # Each sum has a factor of its own.
        factors *= 2
    return available - sum((widths * 2)[:partial_sums]) // 2 - factors


def promotions(problem: Problem, config: Config) -> int:
    """Counts the groups of fp32 scales in a step."""
    return ceil_div(config.tile_k, problem.group_k) if problem.b.free_groups else 1


def unrolls(problem: Problem, config: Config) -> bool:
    """Tells whether `unroll` takes effect, as an overlap or a rotation. The loop that expands a weight has neither."""
    return config.unroll > 1 and not expands_in_loop(problem, config)


def overlaps(problem: Problem, config: Config) -> bool:
    """Tells whether a warpgroup starts each MMA before it has promoted the last one."""
    if not unrolls(problem, config) or widens_in_loop(problem, config):
        return False
    if promotions(problem, config) > 1 and config.tile_consumers > 1:  # They keep each other's MMAs running.
        return False
    return _spare(problem, config, _widest_cut(problem, config, False), 2, False) >= 0


def rotates(problem: Problem, config: Config) -> bool:
    """Tells whether the loop is rotated, which is what `unroll` does where no registers are left for an overlap."""
    return unrolls(problem, config) and not overlaps(problem, config)


def _scales(problem: Problem, config: Config, of_a: bool, rows: int, aligned_to: int) -> Scales | None:
    format, group = (problem.a, 1) if of_a else (problem.b, problem.group_n)
    if format.scale is None or not (format.free_groups or (expands_in_loop(problem, config) and not of_a)):
        return None  # A pass has multiplied them in.
    aligned_to = aligned_to if of_a else gate_rows(problem, config) or aligned_to
    granule = math.gcd(group, aligned_to) if group >= 16 else 1
    word_k = format.group_k * 32 // format.scale.bits
    words, steps = ceil_div(config.tile_k, word_k), ceil_div(word_k, config.tile_k)
    panel = FRAGMENT_PANEL_K // word_k if config.fragments else 1
    return Scales(format.scale.name, group, granule, rows // granule, words, steps, panel)


def _operand_tile(problem: Problem, config: Config, gpu: Gpu, of_a: bool, aligned_to: int) -> OperandTile:
    format = problem.a if of_a else problem.b
    element, bits = _WIDE_ELEMENTS.get(mma_of(problem, gpu), (format.element.name, 8))
    by_column = of_a and widens_in_loop(problem, config)
    if by_column or (not of_a and expands_in_loop(problem, config)):
        element, bits = format.element.name, format.element.bits
    rows = config.tile_m if of_a else config.tile_n
    scales, gate = _scales(problem, config, of_a, rows, aligned_to), 0 if of_a else gate_rows(problem, config)
    return OperandTile(element, rows, config.tile_k * bits // 8, not of_a and config.in_panels, scales, gate, by_column)


def memory_of(problem: Problem, config: Config, gpu: Gpu) -> SharedMemory | None:
    """Lays out shared memory, with as many epilogue buffers as fit. Returns None if the block does not fit."""
    rows, columns = config.mma_tile
    x = _operand_tile(problem, config, gpu, not config.swap, 64)
    y = _operand_tile(problem, config, gpu, config.swap, columns)
    available = (gpu.chip.shared_bytes + RESERVED_BYTES) // config.blocks_per_sm - RESERVED_BYTES
    bands, columns = rows // config.tile_consumers // 64 // (2 if x.gate_rows else 1), y.gate_rows or columns
    width = min(config.warp_tile_n or MAX_BUFFER_WIDTH, MAX_BUFFER_WIDTH, 1 << columns.bit_length() - 1)
    by_tma = stores_by_tma(problem, config) and x.gate_rows != 8
    least, most = (1, bands * ceil_div(columns, width)) if by_tma else (0, 0)
    takes_longer_batch = rotates(problem, config) and promotions(problem, config) == 1
    for batch in (ROTATED_SCALE_BATCH, SCALE_BATCH, 1) if takes_longer_batch else (SCALE_BATCH, 1):
        slots = ceil_div(config.stages, batch) + (batch > 1)
        bare = SharedMemory(x, y, config.stages, batch, slots, config.warps // 4, 0, width, problem.table_size, 0)
        buffers = min(most, (available - bare.bytes) // (bare.consumers * bare.buffer_bytes))
        if buffers >= least:
            return replace(bare, buffers=buffers, least_bytes=_least_bytes(problem, config, gpu))
    return None


def _least_bytes(problem: Problem, config: Config, gpu: Gpu) -> int:
    """Returns so much that no SM takes a block too many, as it could while the last kernel still runs on the others."""
    share = (gpu.chip.shared_bytes + RESERVED_BYTES) // (config.blocks_per_sm + 1)
    return share if problem.spreads_blocks else 0


@lru_cache(maxsize=1024)
def tiling_of(kind: Problem, config: Config, gpu: Gpu, **launch: Any) -> Tiling:
    """Returns the kernel's compile-time constants. No size changes them, so they are cached by kind of problem."""
    memory = memory_of(kind, config, gpu)
    assert memory
    interleaves = expands_in_loop(kind, config) and repacked_operands(kind, config, gpu)[0]
    return Tiling(
        **vars(memory),
        output="f16" if kind.out_dtype == "fp16" else kind.out_dtype,
        activation=kind.activation,
        tile_consumers=config.tile_consumers,
        subtiles=subtiles(kind, config),
        tile_k=config.tile_k,
        promotions=promotions(kind, config),
        swap=config.swap,
        weights="fragments" if config.fragments else "words" if interleaves else "rows",
        overlap=overlaps(kind, config) and memory.scale_batch == SCALE_BATCH,
        rotated=rotates(kind, config),
        stream=config.stream_k > 0,
        reduction=config.reduction_strategy if config.shares_tiles else "none",
        registers=REGISTERS[config.warps // 4, config.blocks_per_sm][:2],
        prefetches=config.prefetch > 0 and not (kind.float_input or launch.get("weight_first")),
        source=emitters_hash(),
        **launch,
    )


@cache
def emitters_hash() -> str:
    """Triton's cache does not see the code of emitters, so a kernel that calls one takes this as a constant."""
    here = Path(__file__).parent
    folders = here, here.parent.with_name("device"), here.parent.with_name("grouped") / "specialized"
    sources = sorted(path for folder in folders for path in folder.glob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]
