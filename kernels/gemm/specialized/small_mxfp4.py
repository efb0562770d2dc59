"""Runs a small `tasks.mxfp4_mm` in one launch, in which each program rounds its own copy of A's rows.

A program makes 16 × 32 results, straight from global memory. Its warps divide k, and each thread of a quad takes whole
scale groups: in two rows of A, and in four of B. So no value passes between threads before the MMAs.
"""

from functools import partial, reduce

import torch
from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device import fp4
from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, prefetch_word, thread_position
from blocktune.kernels.formats import ceil_div
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gemm.specialized.plan import emitters_hash
from blocktune.kernels.gpus import Gpu
from blocktune.kernels.layouts import aiter_scales_shape
from blocktune.kernels.runtime.call import DirectCall

TILE_M, TILE_N, TILE_K = gl.constexpr(16), gl.constexpr(32), gl.constexpr(512)
WARPS, WARP_K, WARP_SUMS_BYTES = gl.constexpr(4), gl.constexpr(128), gl.constexpr(2048)
# A step of TILE_K takes an SM about 0.9 µs. With more of them, rounding A once in a launch of its own is faster.
MAX_STEPS = 2
_MMA = "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {{{results}}}, {}, {}, {{{results}}};"


def _rounded_group(ptx: Ptx, pairs: list[Register]) -> list[Register]:
    """Does for 32 values in bf16 what `rounded_to_format` does. A value that is not finite becomes NaN."""
    larger = reduce(partial(ptx, "max.xorsign.abs.bf16x2"), pairs)
    amax = ptx("max.u32", ptx("and.b32", larger, 0x7FFF), ptx("bfe.u32", larger, 16, 15))
    code = ptx("max.s32", ptx("sub.s32", ptx("shr.u32", ptx("add.u32", amax, 0x20), 7), 2), 0)
    inverse = ptx("mad.lo.u32", code, -0x00800080, 0x7F007F00)
    scale = ptx("max.u32", ptx("mul.lo.u32", code, 0x00800080), 0x00400040)
    one, up, down = (ptx("mov.b32", bits * 0x10001) for bits in (0x3F80, 0x42C0, 0xC2C0))
    rounded = []
    for pair in pairs:
        # Added to 96 times its power of two, a quotient is rounded to one bit of mantissa. None reaches 7.
        quotient = ptx("mul.rn.bf16x2", pair, inverse)
        power = ptx("max.bf16x2", ptx("and.b32", quotient, 0x7F807F80), one)
        on_grid = ptx("fma.rn.bf16x2", power, down, ptx("fma.rn.bf16x2", power, up, quotient))
        rounded.append(ptx("mul.rn.bf16x2", on_grid, scale))
    return rounded


def _paired_as_the_weight(ptx: Ptx, pairs: list[Register]) -> list[Register]:
    """Of each eight values, makes i and i + 4 a pair."""
    firsts = (at for at in range(len(pairs)) if at % 4 < 2)
    return [ptx("prmt.b32", pairs[at], pairs[at + 2], selector) for at in firsts for selector in (0x5410, 0x7632)]


@emitter
def _multiply_group(
    ptx: Ptx, sums: list[list[Register]], a: list[Register], b: list[Register], scales: Register, inside: Register
) -> list[list[Register]]:
    """Adds a thread's group to the sums of each eight columns. `a` and `b` point to the group in each row."""
    values = [[word for at in range(0, 64, 16) for word in ptx.load_or_zeros(At(row, at), inside)] for row in a]
    weights, zero = [ptx.load_or_zeros(At(row), inside) for row in b], ptx("mov.b32", 0)
    # In AITER's layout, two bytes are the scales of rows that are 16 apart.
    codes = [ptx.block("@{} ld.global.u16 {results}, {};", inside, At(scales, at), updates=[zero]) for at in (0, 32)]
    upper, lower = (_paired_as_the_weight(ptx, _rounded_group(ptx, row)) for row in values)
    for first, two in enumerate(codes):
        placed = [pair for row in weights[first::2] for word in row for pair in fp4.placed_from_word(ptx, word)]
        pairs = fp4.scaled(ptx, *fp4.with_e8m0_factors(ptx, placed, two))
        for at in range(0, 16, 2):
            rows = [upper[at], lower[at], upper[at + 1], lower[at + 1]]
            for part, columns in ((first, pairs[at : at + 2]), (first + 2, pairs[16 + at : 18 + at])):
                sums[part] = ptx.block(_MMA, rows, columns, updates=sums[part])
    return sums


@emitter
def _totals(ptx: Ptx, sums: list[list[Register]], warp: Register, lane: Register) -> list[Register]:
    """Adds up the warps' sums in shared memory. Each warp gets the totals of eight columns, in bf16."""
    size = WARP_SUMS_BYTES.value
    [shared] = ptx.block("{{ .shared .align 16 .b8 sums[{}]; mov.u32 {results}, sums; }}", WARPS.value * size)
    own = ptx("mad.lo.s32", lane, 16, shared)
    for part, four in enumerate(sums):
        ptx.do("st.shared.v4.f32", At(ptx("mad.lo.s32", warp, size, own), 512 * part), four)
    ptx.do("bar.sync", 0)
    own = ptx("mad.lo.s32", warp, 512, own)
    fours = [ptx("ld.shared.v4.f32", At(own, size * other), result=[gl.float32] * 4) for other in range(WARPS.value)]
    totals = (reduce(partial(ptx, "add.f32"), each) for each in zip(*fours, strict=True))
    return [ptx("cvt.rn.bf16.f32", total, result=gl.int16) for total in totals]


@emitter
def _store(ptx: Ptx, address: Register, value: Register, inside: Register) -> None:
    ptx.do("st.global.b16", At(address), value, when=inside)


@gluon.jit
def _addresses(a, b, scales, m, n, k, row, column, first_k):
    """Returns where a thread's group is in each of its rows of A and of B, and where the first two scales are."""
    in_a, in_b = (), ()
    for ahead in gl.static_range(0, TILE_M, 8):
        in_a += (a + gl.minimum(row + ahead, m - 1) * k + first_k,)
    for ahead in gl.static_range(0, TILE_N, 8):
        in_b += (b + (gl.minimum(column + ahead, n - 1) * k + first_k >> 1),)
    return in_a, in_b, scales + (first_k & -256) + 2 * (first_k & 96) + 4 * (column & 7) + (first_k >> 6 & 2)


@gluon.jit(do_not_specialize=["m", "n", "k", "columns"])
def small_mxfp4(a, b, scales, out, m: gl.int32, n: gl.int32, k: gl.int32, columns: gl.int32, SOURCE: gl.constexpr):
    """A and B are contiguous. The scales are in AITER's layout, with this many `columns`."""
    warp, lane = thread_position()
    row, first_n, quad = gl.program_id(1) * TILE_M + (lane >> 2), gl.program_id(0) * TILE_N, lane & 3
    scales += first_n * columns
    for first in range(warp * WARP_K, k, TILE_K):
        in_a, in_b, codes = _addresses(a, b, scales, m, n, k, row, first_n + (lane >> 2), first + 32 * quad)
        for number in gl.static_range(len(in_a) + len(in_b) + 1):
            prefetch_word((in_a + in_b + (codes,))[number], first + 32 * quad < k)
    gdc_wait()
    gdc_launch_dependents()  # Any earlier, and the blocks of many launches would crowd onto some of the SMs.
    sums = ((gl.to_tensor(0.0),) * 4,) * 4
    for first in range(warp * WARP_K, k, TILE_K):
        in_a, in_b, codes = _addresses(a, b, scales, m, n, k, row, first_n + (lane >> 2), first + 32 * quad)
        sums = _multiply_group(sums, in_a, in_b, codes, first + 32 * quad < k)
    totals = _totals(sums, warp, lane)
    for number in gl.static_range(4):
        own_row, column = row + number // 2 * 8, first_n + 8 * warp + 2 * quad + number % 2
        _store(out + own_row * n + column, totals[number], (own_row < m) & (column < n))


def is_small(problem: Problem, gpu: Gpu) -> bool:
    programs = ceil_div(problem.m, TILE_M.value) * ceil_div(problem.n, TILE_N.value)
    return gpu.chip.wgmma and ceil_div(programs, gpu.sms) * ceil_div(problem.k, TILE_K.value) <= MAX_STEPS


def small_call(a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor, out: torch.Tensor) -> DirectCall:
    (m, k), n = a.shape, len(b)
    arguments = (a, b, shuffled, out, m, n, k, aiter_scales_shape(n, k // 32)[1], emitters_hash())
    grid = ceil_div(n, TILE_N.value), ceil_div(m, TILE_M.value)
    return DirectCall(small_mxfp4, grid, arguments, {"num_warps": WARPS.value, "launch_pdl": True})


def multiply_in_one_launch(a: torch.Tensor, b: torch.Tensor, shuffled: torch.Tensor) -> torch.Tensor:
    out = a.new_empty((len(a), len(b)))
    with torch.cuda.device(a.device):
        small_call(a, b, shuffled, out).run()
    return out
