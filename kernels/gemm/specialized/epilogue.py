"""Turns a warpgroup's sums into results in its registers: alpha, the bias, and the activation."""

from functools import cache

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.activations import activate, activate_gated
from blocktune.kernels.gemm.specialized.layout import Tiling
from blocktune.kernels.gemm.specialized.store import scaled_bands, store_tile


@emitter
def _biased_bands(
    ptx: Ptx, totals: list[list[Register]], factors: list[Register], bias: list[Register], tiling: Tiling
) -> list[list[Register]]:
    """`bias` is empty, or has the thread's first element in each half of the bias, and the count from there on."""
    bands, run = scaled_bands(ptx, totals, factors, tiling), tiling.x.gate_rows or tiling.y.gate_rows
    if not bias:
        return bands
    *halves, left = bias
    element = str(halves[0].dtype.element_ty)

    @cache
    def loaded(row: int) -> Register:
        half, ahead = divmod(row, run) if run else (0, row)
        inside = ptx("setp.gt.s32", left, ahead, result=gl.int1)
        size, kind = (4, "f32") if element == "fp32" else (2, "b16")
        text, address = f"@{{}} ld.global.{kind} {{results}}, {{}};", At(halves[half], size * ahead)
        [value] = ptx.block(text, inside, address, updates=[ptx(f"mov.{kind}", 0 if size == 2 else "0f00000000")])
        return value if size == 4 else ptx("cvt.f32.bf16" if element == "bf16" else "cvt.f32.f16", value)

    def row_of_b(band: int, at: int) -> int:
        return 64 * band + at // 2 % 2 * 8 if tiling.swap else at // 4 * 8 + at % 2

    return [
        [ptx("add.f32", total, loaded(row_of_b(band, at))) for at, total in enumerate(sums)]
        for band, sums in enumerate(bands)
    ]


@emitter
def _gates_and_ups(ptx: Ptx, bands: list[list[Register]], tiling: Tiling) -> list[list[list[Register]]]:
    """Returns the bands of results, each as pairs of a gate's sum and its partner's."""
    sums, run = [value for band in bands for value in band], tiling.gate_sums
    pairs = [[gate, sums[at + run]] for at, gate in enumerate(sums) if at // run % 2 == 0]
    length = min(len(pairs), tiling.out_width // 2)
    return [pairs[at : at + length] for at in range(0, len(pairs), length)]


@gluon.jit
def activated_bands(bands, T: gl.constexpr):
    NAME: gl.constexpr = T.activation
    if T.gate_sums:
        bands = _gates_and_ups(bands, T)
    results = ()
    for band in gl.static_range(len(bands)):
        own = ()
        for at in gl.static_range(len(bands[band])):
            sums = bands[band][at]
            own += (activate_gated(sums[0], sums[1], NAME) if T.gate_sums else activate(sums, NAME),)
        results += (own,)
    return results


@gluon.jit
def terms_of_expert(alpha, bias, item, T: gl.constexpr):
    """Returns the factors and the bias of a grouped item. An expert has a factor for each half of its weight's rows."""
    expert, factors = item.group[0], (alpha[0],)
    if len(alpha) > 1:
        factors = (alpha[0] * gl.load(alpha[1] + 2 * expert), alpha[0] * gl.load(alpha[1] + 2 * expert + 1))
    return factors, () if len(bias) == 0 else (bias[0] + expert * (item.x_rows if T.swap else item.y_rows),)


@gluon.jit
def finish_tile(totals, factors, bias, thread, x, y, output, item, T: gl.constexpr):
    """Runs the epilogue and the store. `x` and `y` are the warpgroup's first rows of X and of Y."""
    x_rows, y_rows = item.x_rows, item.y_rows
    if T.x.gate_rows:
        x, x_rows = x >> 1, x_rows >> 1
    if T.y.gate_rows:
        y, y_rows = y >> 1, y_rows >> 1
    if len(bias) == 0 and T.activation == "none":
        store_tile(totals, factors, thread, x, y, x_rows, y_rows, output, T)
    else:
        if len(bias) == 0:
            bands = _biased_bands(totals, factors, (), T)
        else:
            first = x + T.warp_rows * thread.warp + (thread.lane >> 2) if T.swap else y + 2 * (thread.lane & 3)
            columns = x_rows if T.swap else y_rows
            bands = _biased_bands(totals, factors, (bias[0] + first, bias[0] + first + columns, columns - first), T)
        store_tile(
            bands if T.activation == "none" else activated_bands(bands, T), (), thread, x, y, x_rows, y_rows, output, T
        )
