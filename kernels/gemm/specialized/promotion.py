"""Adds an MMA's partial sums to the fp32 totals: total += partial · x_scale · y_scale."""

from collections.abc import Iterator
from functools import cache

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.layout import Tiling

ONE = "0f3F800000"


def _scales_of_sums(ptx: Ptx, x_at: Register, y_at: Register, mma: int, tiling: Tiling) -> Iterator[list[Register]]:
    """Yields the scales of each of a thread's partial sums. It emits each load when that is first needed."""
    word, number = divmod(mma, len(tiling.subtiles))
    x, y, subtile = tiling.x.scales, tiling.y.scales, tiling.subtiles[number]
    lower = 1 if tiling.x.by_column else 8  # from a thread's first row to its second

    @cache
    def x_scale(at: int) -> Register:
        return ptx("ld.shared.f32", At(x_at, 4 * at))

    @cache
    def y_scales(first: int, count: int) -> list[Register]:
        return ptx(f"ld.shared.v{count}.f32", At(y_at, 4 * first), result=[gl.float32] * count)

    for at in range(subtile.width // 2):
        row, column = subtile.row + at // 2 % 2 * lower, subtile.column + at // 4 * 8 + at % 2
        scales = [x_scale(word * x.word_stride + row // x.granule)] if x else []
        if y:
            # A thread's own columns come in pairs; granules are the same for all threads.
            place, together = word * y.word_stride + column // y.granule, 2 if y.granule == 1 else 4
            scales.append(y_scales(place - place % together, together)[place % together])
        yield scales


@emitter
def _products(ptx: Ptx, x_at: Register, y_at: Register, mma: int, tiling: Tiling) -> list[Register]:
    products: dict[tuple[int, ...], Register] = {}  # Registers have no hash.
    factors = []
    for scales in _scales_of_sums(ptx, x_at, y_at, mma, tiling):
        if (key := tuple(map(id, scales))) not in products:
            products[key] = ptx("mul.f32", *scales) if scales[1:] else scales[0] if scales else ptx("mov.f32", ONE)
        factors.append(products[key])
    return factors


@gluon.jit
def load_factors(thread, rank, scales, MMA: gl.constexpr, T: gl.constexpr):
    """Returns what `promote` takes: the factor of each of this thread's sums, or with late scales their addresses."""
    x_at, y_at = scales, scales + T.x.scale_bytes
    if T.x.scale_bytes:
        row = rank * T.rows + 16 * thread.warp + (thread.lane >> 2) * (2 if T.x.by_column else 1)
        x_at += 4 * (row.to(gl.uint32) // T.x.scales.granule)
    if T.y.scale_bytes:
        if T.y.scales.granule == 1:
            y_at += 8 * (thread.lane & 3)
    return (x_at, y_at) if T.late_scales else _products(x_at, y_at, MMA, T)


@emitter
def promote(
    ptx: Ptx, totals: list[list[Register]], partial: list[Register], loaded: list[Register], mma: int, tiling: Tiling
) -> list[list[Register]]:
    """Adds the scaled partial sums to the first subtile's totals, and rotates those totals to the end."""
    factors = _scales_of_sums(ptx, loaded[0], loaded[1], mma, tiling) if tiling.late_scales else zip(loaded)
    sums = []
    for total, value, scales in zip(totals[0], partial, factors, strict=False):
        scaled = ptx("mul.f32", value, scales[0]) if scales[1:] else value
        sums.append(ptx("fma.rn.f32", scaled, scales[-1], total))
    return [*totals[1:], sums]
