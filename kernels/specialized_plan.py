"""How the specialized kernel cuts a tile into MMAs, and what it keeps in shared memory."""

from dataclasses import dataclass
from functools import cache

from blocktune.kernels.config import Config
from blocktune.kernels.gpus import KIB, Gpu
from blocktune.kernels.plan import mma_element_bytes
from blocktune.kernels.problem import Problem

# The driver keeps this much of an SM's shared memory for each block.
RESERVED_BYTES = KIB
# The registers that a thread has for sums, by consumer warpgroups and blocks on an SM.
SUM_REGISTERS = {(1, 1): 192, (2, 1): 192, (3, 1): 128, (1, 2): 96}


@dataclass(frozen=True)
class Piece:
    """One MMA of a warpgroup: 64 rows from `row`, by `width` columns from `column` of one of the tile's spans."""

    row: int
    span: int
    column: int
    width: int
    before: int  # the widths of the pieces before it


def column_spans(width: int) -> tuple[int, ...]:
    """The TMA loads that cover a tile's columns. Gluon's tensors are powers of two, so 96 is 64 + 32."""
    widest = min(128, 1 << width.bit_length() - 1)
    return (widest,) if widest == width else (widest, width - widest)


def pieces(config: Config) -> tuple[Piece, ...]:
    rows, columns = config.mma_tile
    return _pieces(rows // config.team, columns, config.warp_tile_n or 128)


@cache
def _pieces(rows: int, columns: int, widest: int) -> tuple[Piece, ...]:
    found: list[Piece] = []
    for row in range(0, rows, 64):
        for span, width in enumerate(column_spans(columns)):
            for column in range(0, width, widest):
                found.append(Piece(row, span, column, min(width, widest), sum(piece.width for piece in found)))
    return tuple(found)


def spare_registers(problem: Problem, config: Config, partial_sums: int) -> int:
    """What a thread has left beside its totals, its scales and that many partial sums. Below zero, it would spill."""
    widths = sorted((piece.width for piece in pieces(config)), reverse=True)
    held = sum(widths) + sum((widths * 2)[:partial_sums])
    return (
        SUM_REGISTERS.get((config.warps // 4, config.blocks_per_sm), 0)
        - held // 2
        - max(scale_counts(problem, config)) // 4
    )


def overlaps(problem: Problem, config: Config) -> bool:
    """Whether a warpgroup can start an MMA before it has promoted the last."""
    return spare_registers(problem, config, partial_sums=2) >= 0


def unrolled_steps(problem: Problem, config: Config) -> int:
    """A step of one MMA overlaps only with other steps. No other gains from unrolling."""
    return config.unroll if len(pieces(config)) == 1 and overlaps(problem, config) else 1


def scale_counts(problem: Problem, config: Config) -> tuple[int, ...]:
    """How many scales a stage holds for each span of columns: one where the span lies within a group."""
    format, group = (problem.a, 1) if config.swap else (problem.b, problem.group_n)
    spans = column_spans(config.mma_tile[1])
    return tuple(width if format.scale and group < width else 1 for width in spans)


def output_buffers(problem: Problem, config: Config, gpu: Gpu) -> int | None:
    """As many pieces as there is room to stage at once, or None if the block does not fit shared memory."""
    widths = [piece.width for piece in pieces(config)]
    # The buffers are used in rotation, so the pieces' widths must repeat with them.
    counts = [count for count in range(len(widths), 0, -1) if widths == widths[:count] * (len(widths) // count)]
    room = (gpu.chip.shared_bytes + RESERVED_BYTES) // config.blocks_per_sm - RESERVED_BYTES
    options = [0] if config.epilogue == "default" else counts
    return next((count for count in options if shared_bytes(problem, config, gpu, count) <= room), None)


def shared_bytes(problem: Problem, config: Config, gpu: Gpu, buffers: int) -> int:
    rows, columns = config.mma_tile
    tiles = int((rows + columns) * config.tile_k * mma_element_bytes(problem, gpu))
    scales = 4 * (rows + sum(scale_counts(problem, config)))
    barriers = 16
    staging = config.warps // 4 * 64 * sum(piece.width for piece in pieces(config)[:buffers]) * 2
    bookkeeping = 640
    return config.stages * (tiles + scales + barriers) + staging + bookkeeping
