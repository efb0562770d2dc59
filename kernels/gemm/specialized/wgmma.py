"""Issues Hopper's asynchronous MMA: 64 rows by any multiple of 8 columns, and 32 bytes along k at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from triton.experimental.gluon import language as gl

from blocktune.kernels.device import fp8
from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import OperandTile, Tiling

STRIDE_BYTES = 32
_SWIZZLE_MODES = {128: 1, 64: 2, 32: 3}


def matrix(ptx: Ptx, origin: Register, operand: OperandTile, row: int, byte: int) -> Register:
    """Returns the MMA descriptor of a tile from `row`, at `byte` along k. `origin` is its address / 16."""
    panel, within = divmod(byte, operand.swizzle)
    offset = (panel * operand.rows + row) * operand.swizzle + within
    eight_rows = 8 * operand.swizzle // 16
    return ptx("mov.b64", [ptx("add.s32", origin, offset // 16), eight_rows | _SWIZZLE_MODES[operand.swizzle] << 30])


def mma(ptx: Ptx, sums: list[Register], element: str, x: Register, y: Register, adds: Register = 1) -> list[Register]:
    """Emits sums = X · Yᵀ + (sums if `adds` else 0). Y is a descriptor, and X a descriptor or four registers."""
    wide = element in ("f16", "bf16")
    opcode = f"wgmma.mma_async.sync.aligned.m64n{2 * len(sums)}k{16 if wide else 32}.f32.{element}.{element}"
    transposes = ", 0" * wide * (1 if isinstance(x, list) else 2)
    return ptx.block(opcode + " {{{results}}}, {}, {}, {}, 1, 1" + transposes + ";", x, y, adds, updates=sums)


@contextmanager
def group(ptx: Ptx) -> Iterator[None]:
    """Commits the MMAs that are emitted within it as one group, to be waited for together."""
    ptx.do("wgmma.fence.sync.aligned")
    yield
    ptx.do("wgmma.commit_group.sync.aligned")


def _widened(ptx: Ptx, at: Register, operand: OperandTile, row: int, first_k: int, count: int) -> list[list[Register]]:
    """Loads `count` columns of a band, and returns the registers of each MMA. `at` is in the column of this lane.

    ldmatrix transposes two bytes at a time, so a thread gets two rows that are neighbours, and not eight apart.
    """
    at, pairs = ptx("xor.b32", at, row), []
    for k in range(first_k, first_k + count, 32):
        address = At(at, k * operand.swizzle)
        words = ptx("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16", address, result=[gl.int32] * 4)
        pairs += [pair for word in words for pair in fp8.widened(ptx, word, operand.element)]
    return [pairs[first : first + 4] for first in range(0, len(pairs), 4)]


@emitter
def start_from_stage(
    ptx: Ptx, partial: list[Register], x: Register, y: Register,
    never: Register, order: list[Register], number: int, tiling: Tiling,
) -> list[Register]:  # fmt: skip
    """Starts a subtile's MMAs on one scale group of a stage. They overwrite as much of `partial` as the subtile needs.

    ptxas cannot tell that `never` is false, so it must be done with the old sums first. If it knew, it would delay
    their promotion, give the new ones other registers, and spill. A rotated loop leaves it no such choice.
    """
    scale_group, at = divmod(number, len(tiling.subtiles))
    subtile, group_bytes = tiling.subtiles[at], tiling.y.row_bytes // tiling.promotions
    sums, first = partial[: subtile.width // 2], scale_group * group_bytes
    adds = 0 if tiling.rotated else never
    widened = _widened(ptx, x, tiling.x, subtile.row, first // 2, group_bytes // 2) if tiling.x.by_column else []
    if tiling.in_order:
        if tiling.rotated:  # Without this, ptxas moves the barrier to before the promotion.
            ptx.do("exit", when=never)
        ptx.do("bar.sync", order[0], 256)
    with group(ptx):
        for byte in range(first, first + group_bytes, STRIDE_BYTES):
            rows = widened.pop(0) if widened else matrix(ptx, x, tiling.x, subtile.row, byte)
            columns = matrix(ptx, y, tiling.y, subtile.column, byte)
            sums = mma(ptx, sums, tiling.y.element, rows, columns, 1 if byte > first else adds)
        if tiling.in_order:
            ptx.do("bar.arrive", order[1], 256)
    return sums + partial[len(sums) :]


@emitter
def finish(ptx: Ptx, sums: list[Register], in_flight: int) -> list[Register]:
    """Waits until at most `in_flight` later groups are still running, and returns the sums."""
    return ptx.block(f"wgmma.wait_group.sync.aligned {in_flight};", updates=sums)


@emitter
def zero_totals(ptx: Ptx, tiling: Tiling) -> list[list[Register]]:
    """Returns zeroed sums for each subtile. Each four are two neighbours in a row, and the two eight rows below."""
    return [[ptx("mov.f32", "0f00000000") for _ in range(subtile.width // 2)] for subtile in tiling.subtiles]


@emitter
def zero_partials(ptx: Ptx, tiling: Tiling) -> list[list[Register]]:
    """Returns registers for one partial sum, or two that overlap. ptxas serializes MMAs on undefined sums."""
    count = tiling.subtiles[0].width // 2
    return [[ptx("mov.f32", "0f00000000") for _ in range(count)] for _ in range(1 + tiling.overlap)]
