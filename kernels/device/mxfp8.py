"""Expands MXFP8 weights to bf16 in registers, in the order in which an MMA takes them."""

from blocktune.kernels.device.fp4 import each_twice
from blocktune.kernels.device.ptx import Ptx, Register


def pairs(ptx: Ptx, words: list[Register]) -> list[Register]:
    """Returns four pairs from two words of e4m3. Values i and i + 4 make a pair, as in `interleaved`."""
    twos = [two for word in words for two in ptx.halves(word)]
    wide = [ptx("cvt.f32.f16", half) for two in twos for half in ptx.halves(ptx("cvt.rn.f16x2.e4m3x2", two))]
    # They have few bits, so the upper half of each is its exact bf16.
    return [ptx("prmt.b32", wide[at], wide[at + 4], 0x7632) for at in range(4)]


def factors(ptx: Ptx, codes: list[Register]) -> list[Register]:
    """Converts each two e8m0 bytes to two pairs of bf16."""
    found, least, zero = [], ptx("mov.b32", 0x00400040), ptx("mov.b32", 0)
    for two in codes:
        # Code 0 is the subnormal 2⁻¹²⁷. Code 255 is NaN, which infinity becomes when it is multiplied by zero.
        pair = ptx("max.u16x2", ptx("shl.b32", ptx("prmt.b32", two, 0, 0x4140), 7), least)
        found += each_twice(ptx, ptx("fma.rn.bf16x2", pair, zero, pair))
    return found
