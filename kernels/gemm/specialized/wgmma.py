"""Hopper's asynchronous MMA: 64 rows by any multiple of 8 columns, and 32 bytes along k at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from blocktune.kernels.device.ptx import Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import Side, Tiling

STRIDE_BYTES = 32
_SWIZZLE_MODES = {128: 1, 64: 2, 32: 3}


def matrix(ptx: Ptx, origin: Register, side: Side, row: int, byte: int) -> Register:
    """Describes the rows of a stage from `row`, at `byte` along k. `origin` is their side's address, in sixteens."""
    panel, within = divmod(byte, side.swizzle)
    offset = (panel * side.rows + row) * side.swizzle + within
    eight_rows = 8 * side.swizzle // 16
    return ptx("mov.b64", [ptx("add.s32", origin, offset // 16), eight_rows | _SWIZZLE_MODES[side.swizzle] << 30])


def mma(ptx: Ptx, sums: list[Register], element: str, x: Register, y: Register, adds: Register = 1) -> list[Register]:
    """X is a descriptor, or four registers. Unless it `adds` to the sums, it overwrites them."""
    wide = element in ("f16", "bf16")
    opcode = f"wgmma.mma_async.sync.aligned.m64n{2 * len(sums)}k{16 if wide else 32}.f32.{element}.{element}"
    transposes = ", 0" * wide * (1 if isinstance(x, list) else 2)
    return ptx.block(opcode + " {{{results}}}, {}, {}, {}, 1, 1" + transposes + ";", x, y, adds, updates=sums)


@contextmanager
def group(ptx: Ptx) -> Iterator[None]:
    """MMAs that are waited for together."""
    ptx.do("wgmma.fence.sync.aligned")
    yield
    ptx.do("wgmma.commit_group.sync.aligned")


@emitter
def start_from_stage(
    ptx: Ptx,
    partial: list[Register],
    x: Register,
    y: Register,
    never: Register,
    order: list[Register],
    number: int,
    tiling: Tiling,
) -> list[Register]:
    """Overwrites as much of `partial` as the piece needs.

    ptxas cannot tell that `never` is false, so it must be done with the old sums first. If it knew, it would put their
    promotion off, give the new ones other registers, and spill.
    """
    piece = tiling.pieces[number]
    sums = partial[: piece.width // 2]
    if tiling.in_order:
        ptx.do("bar.sync", order[0], 256)
    with group(ptx):
        for byte in range(0, tiling.y.row_bytes, STRIDE_BYTES):
            operands = matrix(ptx, x, tiling.x, piece.row, byte), matrix(ptx, y, tiling.y, piece.column, byte)
            sums = mma(ptx, sums, tiling.y.element, *operands, 1 if byte else never)
        if tiling.in_order:
            ptx.do("bar.arrive", order[1], 256)
    return sums + partial[len(sums) :]


@emitter
def finish(ptx: Ptx, sums: list[Register], in_flight: int) -> list[Register]:
    """The sums, once no more than this many later groups are still running."""
    return ptx.block(f"wgmma.wait_group.sync.aligned {in_flight};", updates=sums)


@emitter
def zero_totals(ptx: Ptx, tiling: Tiling) -> list[list[Register]]:
    """For each piece. Each four of a thread's sums are two neighbours in a row, and those eight rows below."""
    return [[ptx("mov.f32", "0f00000000") for _ in range(piece.width // 2)] for piece in tiling.pieces]


@emitter
def blank_partials(ptx: Ptx, tiling: Tiling) -> list[list[Register]]:
    """Registers for one partial sum, or for two that overlap. ptxas serializes MMAs whose sums are undefined."""
    return [
        [ptx("mov.f32", "0f00000000") for _ in range(tiling.pieces[0].width // 2)] for _ in range(1 + tiling.overlap)
    ]
