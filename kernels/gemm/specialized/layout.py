"""What is fixed when the specialized kernel is compiled: its MMAs, and where things lie in shared memory."""

import math
from dataclasses import dataclass
from itertools import accumulate

# The widest swizzle. A longer row of a stage is loaded as several panels of this width.
SWIZZLE_BYTES = 128
MAX_BOX = 256
# Its start and its length.
Box = tuple[int, int]


def boxes(length: int, longest: int) -> tuple[Box, ...]:
    """The TMA boxes that cover a length. Descriptors take powers of two, and two must do."""
    long = min(longest, 1 << length.bit_length() - 1)
    short = math.gcd(length, long)
    lengths = [long] * (length // long) + [short] * (length % long // short)
    return tuple(zip(accumulate(lengths, initial=0), lengths, strict=False))


@dataclass(frozen=True)
class Piece:
    """One MMA of a warpgroup: 64 of its rows, by `width` of the tile's columns."""

    row: int
    column: int
    width: int


@dataclass(frozen=True)
class Scales:
    """An operand's scales for one step, as 32-bit words: an fp32 scale, or four of one byte."""

    element: str
    group: int  # rows that share a scale
    granule: int  # rows that share a word here; a granule never straddles two groups
    count: int  # granules
    words: int  # for each granule
    steps: int  # that share a word
    panel: int  # words of a row that are together in memory, and aligned

    @property
    def bytes(self) -> int:
        return 16 * math.ceil(self.count * self.words / 4)

    @property
    def run(self) -> int:
        """The words that are copied at once."""
        return min(self.words, self.panel)


@dataclass(frozen=True)
class Side:
    """An operand's part of a stage."""

    element: str
    rows: int
    row_bytes: int
    in_panels: bool  # as a preshuffled weight is in memory
    scales: Scales | None

    @property
    def swizzle(self) -> int:
        return min(self.row_bytes, SWIZZLE_BYTES)

    @property
    def bytes(self) -> int:
        return self.rows * self.row_bytes

    @property
    def scale_bytes(self) -> int:
        return self.scales.bytes if self.scales else 0

    @property
    def value_bytes(self) -> int:
        """Of what its descriptor counts."""
        return 2 if self.element in ("f16", "bf16") else 1

    @property
    def boxes(self) -> tuple[Box, ...]:
        return boxes(self.rows, MAX_BOX)


@dataclass(frozen=True)
class Ring:
    """Slots, then a barrier for each that says that it is full, then one for each that says that it is empty."""

    at: int
    slots: int
    slot_bytes: int
    barriers_at: int

    @property
    def end(self) -> int:
        return self.barriers_at + 16 * self.slots


@dataclass(frozen=True)
class Memory:
    """A block's shared memory: the output's buffers, the ring of stages, and the ring of scales."""

    x: Side
    y: Side
    stages: int
    scale_batch: int  # steps whose scales share a slot, since they are neighbours in memory
    scale_slots: int
    consumers: int  # warpgroups
    buffers: int  # for each one's output on its way to TMA; with none it is stored directly
    buffer_width: int

    @property
    def buffer_bytes(self) -> int:
        return 64 * self.buffer_width * 2

    @property
    def step_scale_bytes(self) -> int:
        return self.x.scale_bytes + self.y.scale_bytes

    @property
    def stage_ring(self) -> Ring:
        at, size = self.consumers * self.buffers * self.buffer_bytes, self.x.bytes + self.y.bytes
        return Ring(at, self.stages, size, at + self.stages * size)

    @property
    def scale_ring(self) -> Ring:
        at, size = self.stage_ring.end, self.scale_batch * self.step_scale_bytes
        return Ring(at, self.scale_slots, size, at + self.scale_slots * size)

    @property
    def turn_at(self) -> int:
        """A barrier for consumers that take turns."""
        return self.scale_ring.end

    @property
    def bytes(self) -> int:
        return self.turn_at + 8


@dataclass(frozen=True)
class Tiling(Memory):
    output: str  # its element
    team: int  # the consumers that share a tile
    pieces: tuple[Piece, ...]
    tile_k: int
    swap: bool
    # How a thread comes by its FP4 weights: as "fragments" that have their bits placed, as plain "words" where a pass
    # has interleaved Y to suit them, or else by picking its bytes from whole "rows".
    weights: str
    overlap: bool  # whether a warpgroup promotes one MMA while its next one runs
    stream: bool
    reduction: str  # the strategy, or "none" if no tile is shared
    registers: tuple[int, int]  # of a consumer's threads, and of a feeder's
    source: str  # Triton's cache does not see the code of emitters, so their hash is part of its key

    @property
    def rows(self) -> int:
        """Of X, for each of the team."""
        return self.x.rows // self.team

    @property
    def bands(self) -> int:
        """Of 64 rows, for each of the team."""
        return self.rows // 64

    @property
    def in_order(self) -> bool:
        """Whether the team's warpgroups start their MMAs in turns."""
        return self.team > 1 and not self.overlap and self.x.element != "e2m1"

    @property
    def warpgroups(self) -> int:
        """The consumers and the feeders, and one that is idle where Triton needs it for a power of two."""
        return 2 if self.consumers == 1 else 4

    @property
    def has_scales(self) -> bool:
        return self.step_scale_bytes > 0

    @property
    def output_boxes(self) -> tuple[Box, ...]:
        return boxes(self.y.rows, self.buffer_width) if self.buffers else ()

    @property
    def descriptors(self) -> list[tuple[str, int]]:
        """The kernel's first arguments: each is for one tensor's boxes of one length."""
        named = {"x": self.x.boxes, "y": self.y.boxes, "out": self.output_boxes}
        return list(dict.fromkeys((name, length) for name, found in named.items() for _, length in found))

    @property
    def shortest_output_box(self) -> int:
        return self.output_boxes[-1][1]
