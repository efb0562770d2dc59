"""Describes what is fixed when the specialized kernel is compiled: its MMAs, and its shared memory's layout."""

import math
from dataclasses import dataclass
from itertools import accumulate

# The widest swizzle. A longer row of a stage is loaded as several panels of this width.
SWIZZLE_BYTES = 128
MAX_BOX = 256
Box = tuple[int, int]  # a TMA box's start and length


def boxes(length: int, longest: int) -> tuple[Box, ...]:
    """Covers a length with TMA boxes of at most two sizes, both powers of two as descriptors require."""
    long = min(longest, 1 << length.bit_length() - 1)
    short = math.gcd(length, long)
    lengths = [long] * (length // long) + [short] * (length % long // short)
    return tuple(zip(accumulate(lengths, initial=0), lengths, strict=False))


@dataclass(frozen=True)
class Subtile:
    """The output of one MMA: 64 of a warpgroup's rows, by `width` of the tile's columns."""

    row: int
    column: int
    width: int


@dataclass(frozen=True)
class Scales:
    """The layout of an operand's scales for one step, in 32-bit words: an fp32 scale, or four one-byte scales."""

    element: str
    group: int  # rows that share a scale
    granule: int  # rows that share a word here; a granule never straddles two groups
    count: int  # granules
    words: int  # for each granule
    steps: int  # that share a word
    panel: int  # words of a row that are together in memory, and aligned

    @property
    def bytes(self) -> int:
        if self.word_stride > 1:
            return 4 * self.words * self.word_stride
        return 16 * math.ceil(self.count * self.words / 4)

    @property
    def granule_stride(self) -> int:
        """In words. A granule's one-byte scales are together, and so are the fp32 scales of each group along k."""
        return 1 if self.element == "fp32" else self.words

    @property
    def word_stride(self) -> int:
        """In words. Its padding spreads the copies over the banks."""
        return 4 * math.ceil(self.count / 4) + 4 if self.element == "fp32" and self.words > 1 else 1

    @property
    def run(self) -> int:
        """The number of words that one cp.async copies."""
        return min(self.words, self.panel)


@dataclass(frozen=True)
class OperandTile:
    """The layout of one operand's tile in a pipeline stage."""

    element: str
    rows: int
    row_bytes: int
    in_panels: bool  # as a preshuffled weight is in memory
    scales: Scales | None
    gate_rows: int  # if not 0, the tile takes this many rows from each half of the operand in turn
    by_column: bool  # whether it is column-major FP8, which the main loop widens

    @property
    def swizzle(self) -> int:
        return math.gcd(self.rows, SWIZZLE_BYTES) if self.by_column else min(self.row_bytes, SWIZZLE_BYTES)

    @property
    def bytes(self) -> int:
        return self.rows * self.row_bytes

    @property
    def scale_bytes(self) -> int:
        return self.scales.bytes if self.scales else 0

    @property
    def value_bytes(self) -> int:
        """The size of an element as its TMA descriptor counts them."""
        return 2 if self.element in ("f16", "bf16") else 1

    @property
    def boxes(self) -> tuple[Box, ...]:
        if self.by_column:
            return ((0, self.row_bytes),)
        run = self.gate_rows or self.rows
        return tuple((first + at, length) for first in range(0, self.rows, run) for at, length in boxes(run, MAX_BOX))


@dataclass(frozen=True)
class Pipeline:
    """A circular buffer in shared memory: its slots, then their "full" mbarriers, then their "empty" mbarriers."""

    at: int
    slots: int
    slot_bytes: int
    barriers_at: int

    @property
    def end(self) -> int:
        return self.barriers_at + 16 * self.slots


@dataclass(frozen=True)
class SharedMemory:
    """A block's shared memory: the epilogue's buffers, the pipeline of tiles, and the pipeline of scales."""

    x: OperandTile
    y: OperandTile
    stages: int
    scale_batch: int  # steps whose scales share a slot, since they are neighbours in memory
    scale_slots: int
    consumers: int  # warpgroups
    buffers: int  # for each consumer's TMA stores; with none, it stores from registers
    buffer_width: int
    groups: int  # that a grouped GEMM's table has room for, or 0 for a dense GEMM
    least_bytes: int

    @property
    def buffer_bytes(self) -> int:
        return 64 * self.buffer_width * 2

    @property
    def step_scale_bytes(self) -> int:
        return self.x.scale_bytes + self.y.scale_bytes

    @property
    def tile_pipeline(self) -> Pipeline:
        at, size = self.consumers * self.buffers * self.buffer_bytes, self.x.bytes + self.y.bytes
        return Pipeline(at, self.stages, size, at + self.stages * size)

    @property
    def scale_pipeline(self) -> Pipeline:
        at, size = self.tile_pipeline.end, self.scale_batch * self.step_scale_bytes
        return Pipeline(at, self.scale_slots, size, at + self.scale_slots * size)

    @property
    def pingpong_barrier_at(self) -> int:
        """The offset of the mbarrier by which pingpong consumers alternate."""
        return self.scale_pipeline.end

    @property
    def table_at(self) -> int:
        return self.pingpong_barrier_at + 8

    @property
    def bytes(self) -> int:
        return max(self.table_at + (8 * (1 + self.groups) if self.groups else 0), self.least_bytes)


@dataclass(frozen=True)
class Tiling(SharedMemory):
    output: str  # its element
    activation: str
    tile_consumers: int  # the consumers that share a tile
    subtiles: tuple[Subtile, ...]
    tile_k: int
    promotions: int  # of each subtile in a step: one for each scale group
    swap: bool
    # How a thread reads the weights that it expands: as "fragments" that have their bits placed, as plain "words"
    # where a pass has interleaved Y to suit them, or else by picking its bytes from whole "rows".
    weights: str
    overlap: bool  # whether a warpgroup promotes one MMA while its next one runs
    rotated: bool  # whether the loop's waits and branch lie within an MMA, and only a promotion between two of them
    stream: bool
    reduction: str  # the strategy, or "none" if no tile is shared
    registers: tuple[int, int]  # of a consumer's threads, and of a producer's
    prefetches: bool  # whether the first steps are fetched into L2 while the last kernel ends
    source: str  # the emitters' hash
    kernel: str = "specialized_gemm"
    # Whether the weight is complete when the launch starts. Its loads then go ahead, while another warp waits for A.
    weight_first: bool = False
    a_rows: str = "sorted"  # a grouped problem's `order`

    @property
    def a(self) -> OperandTile:
        return self.y if self.swap else self.x

    @property
    def expands(self) -> bool:
        """Whether the main loop multiplies X by its scales, to bf16."""
        return self.x.scales is not None and self.x.scales.element != "fp32"

    @property
    def mmas(self) -> int:
        """The partial sums that are promoted in a step: each subtile's for the first scale group, and so on."""
        return self.promotions * len(self.subtiles)

    @property
    def tile_producers(self) -> int:
        """The arrivals that fill a stage: one for each warp that issues TMA loads, and each thread that gathers."""
        return 1 if not self.weight_first else 65 if self.a_rows == "indexed" else 2

    @property
    def rows(self) -> int:
        """The number of X's rows that each consumer takes."""
        return self.x.rows // self.tile_consumers

    @property
    def bands(self) -> int:
        """The number of 64-row bands that each consumer takes."""
        return self.rows // 64

    @property
    def warp_rows(self) -> int:
        """The rows of results that a warp has in a band. A gate may halve them."""
        return 8 if self.x.gate_rows == 8 else 16

    @property
    def gate_sums(self) -> int:
        """How many of a thread's sums are the gate's and then the up rows' in turn, or 0 if there is no gate."""
        return {0: self.y.gate_rows // 2, 8: 2, 64: self.y.rows // 2}[self.x.gate_rows]

    @property
    def in_order(self) -> bool:
        """Whether a tile's consumers start their MMAs in a fixed rotation, so that one runs as another promotes."""
        is_longer_than_mma = self.promotions > 1 or self.late_scales  # Waiting would only add to such a promotion.
        return self.tile_consumers > 1 and not (self.overlap or self.expands or is_longer_than_mma)

    @property
    def late_scales(self) -> bool:
        """Whether each column's scale is loaded during the promotion, which leaves the registers to wider MMAs."""
        return self.rotated and self.y.scales is not None and self.y.scales.granule == 1

    @property
    def warpgroups(self) -> int:
        """The block's warpgroups: consumers, one of producers, and an idle one if needed for a power of two."""
        return 2 if self.consumers == 1 else 4

    @property
    def has_scales(self) -> bool:
        return self.step_scale_bytes > 0

    @property
    def out_width(self) -> int:
        """The number of results in a row of a band."""
        return self.y.gate_rows or self.y.rows

    @property
    def output_boxes(self) -> tuple[Box, ...]:
        return boxes(self.out_width, self.buffer_width) if self.buffers else ()

    @property
    def descriptors(self) -> list[tuple[str, int]]:
        """The tensor and the box length of each TMA descriptor, in the order of the kernel's arguments."""
        named = {"x": self.x.boxes, "y": self.y.boxes, "out": self.output_boxes}
        if self.a_rows == "indexed":
            del named["y" if self.swap else "x"]
        return list(dict.fromkeys((name, length) for name, found in named.items() for _, length in found))

    @property
    def shortest_output_box(self) -> int:
        return self.output_boxes[-1][1]
