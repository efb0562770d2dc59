"""Converts FP8 values in registers, two at a time: MXFP8 weights to bf16, and plain values to fp16."""

from blocktune.kernels.device.fp4 import each_twice
from blocktune.kernels.device.ptx import Ptx, Register

_FP16_128 = 0x58005800


def bf16_pairs(ptx: Ptx, words: list[Register]) -> list[Register]:
    """Returns four pairs from two words of e4m3. Values i and i + 4 make a pair, as in `interleaved`."""
    twos = [two for word in words for two in ptx.halves(word)]
    wide = [ptx("cvt.f32.f16", half) for two in twos for half in ptx.halves(ptx("cvt.rn.f16x2.e4m3x2", two))]
    # They have few bits, so the upper half of each is its exact bf16.
    return [ptx("prmt.b32", wide[at], wide[at + 4], 0x7632) for at in range(4)]


def e8m0_factors(ptx: Ptx, codes: list[Register]) -> list[Register]:
    """Converts each two e8m0 bytes to two pairs of bf16."""
    found, least, zero = [], ptx("mov.b32", 0x00400040), ptx("mov.b32", 0)
    for two in codes:
        # Code 0 is the subnormal 2⁻¹²⁷. Code 255 is NaN, which infinity becomes when it is multiplied by zero.
        pair = ptx("max.u16x2", ptx("shl.b32", ptx("prmt.b32", two, 0, 0x4140), 7), least)
        found += each_twice(ptx, ptx("fma.rn.bf16x2", pair, zero, pair))
    return found


def widened(ptx: Ptx, word: Register, element: str) -> list[Register]:
    """Returns a word's bytes 0 and 2 as one pair of fp16, and its bytes 1 and 3 as another."""
    if element == "e5m2":
        return [ptx("prmt.b32", word, 0, selector) for selector in (0x2404, 0x3414)]
    if element == "e4m3":
        return [ptx("cvt.rn.f16x2.e4m3x2", two) for two in ptx.halves(ptx("prmt.b32", word, 0, 0x3120))]
    pairs = []
    for selector in (0xA280, 0xB391):  # Each byte, below eight copies of its sign.
        placed = ptx("and.b32", ptx("shl.b32", ptx("prmt.b32", word, 0, selector), 7), 0xBF80BF80)
        # fnuz's NaN has become minus zero. That is the least integer, which alone wraps around, to fp16's NaN.
        placed = ptx("max.s16x2", ptx("add.s16x2", placed, ptx("mov.b32", -1)), placed)
        pairs.append(ptx("mul.rn.f16x2", placed, ptx("mov.b32", _FP16_128)))
    return pairs
