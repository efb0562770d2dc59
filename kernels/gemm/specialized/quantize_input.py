"""Quantizes a small bf16 A inside the GEMM's launch, while the producers are loading the weight's first stages.

The consumers' warps claim chunks of A from one counter, and count the finished ones in another. So a block waits only
for warps that are running. Each counter wraps to zero with its last use. `job` is (floats, values, scales, the number
of elements, counters). A is contiguous, in whole groups of 128, and the result is `quantize`'s bit for bit.
"""

from functools import reduce

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.language.extra.cuda import gdc_wait

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run
from blocktune.kernels.formats import E4M3

# A warp loads 256 elements at a time, so that 16 lanes hold a group.
LOADS = 4
CHUNK = gl.constexpr(256 * LOADS)


@emitter
def _quantize_chunk(
    ptx: Ptx, floats: Register, values: Register, scales: Register, left: Register, lane: Register
) -> None:
    """The pointers are at this lane's first element, and `left` counts the elements from there on."""
    inside = [ptx("setp.gt.s32", left, 256 * load, result=gl.int1) for load in range(LOADS)]
    text, is_first = "@{} ld.global.v4.b32 {{{results}}}, {};", ptx("setp.eq.s32", lane, 0, result=gl.int1)
    loaded = [
        ptx.block(text, when, At(floats, 512 * load), updates=[ptx("mov.b32", 0x3F803F80) for _ in range(4)])
        for load, when in enumerate(inside)
    ]
    for load, (words, when) in enumerate(zip(loaded, inside, strict=True)):
        halves = [(ptx("shl.b32", word, 16), ptx("and.b32", word, 0xFFFF0000)) for word in words]
        own = [ptx("mov.b32", half, result=gl.float32) for pair in halves for half in pair]
        amax = reduce(lambda most, value: ptx("max.NaN.f32", most, value), (ptx("abs.f32", value) for value in own))
        for distance in (1, 2, 4, 8):
            amax = ptx("max.NaN.f32", amax, ptx("shfl.sync.bfly.b32", amax, distance, 31, -1, result=gl.float32))
        scale = ptx("fma.rn.f32", amax, "0f00000000", ptx("div.rn.f32", amax, repr(E4M3.largest)))
        usable = ptx("setp.gt.f32", scale, "0f00000000", result=gl.int1)
        own = [ptx("selp.f32", ptx("div.rn.f32", value, scale), "0f00000000", usable) for value in own]
        codes = [ptx("cvt.rn.satfinite.e4m3x2.f32", own[at + 1], own[at], result=gl.int16) for at in range(0, 8, 2)]
        ptx.do(
            "st.global.v2.b32", At(values, 256 * load), [ptx("mov.b32", codes[at : at + 2]) for at in (0, 2)], when=when
        )
        ptx.do("st.global.f32", At(scales, 8 * load), scale, when=ptx("and.pred", when, is_first, result=gl.int1))


@emitter
def _count(ptx: Ptx, order: str, counter: Register, last: Register, leader: Register) -> Register:
    """Adds one for the whole warp, wrapping after `last`, and returns the count before."""
    ptx.do("bar.warp.sync", -1)
    text = f"@{{}} atom.{order}.gpu.global.inc.u32 {{results}}, {{}}, {{}};"
    return ptx.block(text, leader, At(counter), last, updates=[ptx("mov.b32", 0)])[0]


@emitter
def _of_leader(ptx: Ptx, value: Register) -> Register:
    return ptx("shfl.sync.idx.b32", value, 0, 31, -1)


@emitter
def _wait_for_count(ptx: Ptx, counter: Register, count: Register) -> None:
    poll = "again: ld.acquire.gpu.global.u32 found, {}; setp.lt.u32 short, found, {}; @short bra again;"
    ptx.block("{{ .reg .b32 found; .reg .pred short; " + poll + " }}", At(counter), count)


@gluon.jit
def _last_finished(chunks):
    """Both of a block's waiting warps count themselves too, so that the counter wraps only when none needs it."""
    return chunks + 2 * gl.num_programs(0) - 1


@gluon.jit
def quantize_a(thread, job, T: gl.constexpr):
    floats, values, scales, count, counters = job
    chunks, leader = gl.cdiv(count, CHUNK), thread.lane == 0
    last_claim = chunks + 4 * T.consumers * gl.num_programs(0) - 1  # Each warp's last claim finds nothing left.
    chunk = _of_leader(_count("relaxed", counters, last_claim, leader))
    while chunk < chunks:
        following, at = _count("relaxed", counters, last_claim, leader), chunk * CHUNK + 8 * thread.lane
        _quantize_chunk(floats + at, values + at, scales + (at >> 7), count - at, thread.lane & 15)
        _count("release", counters + 32, _last_finished(chunks), leader)
        chunk = _of_leader(following)


@gluon.jit
def wait_until_quantized(thread, job, T: gl.constexpr):
    if T.a_ready == "quantized":
        chunks, finished = gl.cdiv(job[3], CHUNK), job[4] + 32
        gdc_wait()
        _wait_for_count(finished, chunks)
        run("fence.proxy.async.global")
        _count("relaxed", finished, _last_finished(chunks), thread.lane == 0)
