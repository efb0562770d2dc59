"""Expands FP4 weights to bf16 in registers, in the order in which an MMA takes them.

Of each 16 bytes of a row, thread c of a quad needs bytes c, 4 + c, 8 + c and 12 + c, each as a pair of bf16. A value is
"placed" when its bits are at the bottom of bf16's exponent, which gives value · 2⁻¹²⁶, even for the subnormal 0.5.
"""

from functools import partial, reduce

from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import Ptx, Register

PLACED_BITS = 0x81C081C0
# An e4m3 scale can absorb only this much of the missing 2¹²⁶. The rest multiplies the result.
E4M3_EXPONENT = 119
_TWICE = 0x1040  # A code times this is there twice: for its size, and for its sign.
_AND_OR = 0xEA  # lop3's table for (a & b) | c


def placed_from_fragment(ptx: Ptx, word: Register) -> list[Register]:
    """Returns four placed pairs from a word of `layouts.to_fragments`, in 11 instructions."""
    pairs = [ptx("and.b32", ptx("shl.b32", word, shift) if shift else word, PLACED_BITS) for shift in (0, 3, 6)]
    last = ptx("and.b32", ptx("shl.b32", word, 1), 0x80008000)
    for shift, bits in ((3, 0x01800180), (7, 0x00400040)):
        last = ptx("lop3.b32", ptx("shr.b32", word, shift), bits, last, _AND_OR)
    return [*pairs, last]


def placed_from_word(ptx: Ptx, word: Register) -> list[Register]:
    """Does so from a plain word, in 13 instructions. Values i and i + 4 make a pair, as in `interleaved`."""
    codes = (
        (ptx("and.b32", shifted, 0x000F000F << shift), _TWICE >> shift)
        for shifted in (word, ptx("shr.b32", word, 8))
        for shift in (0, 4)
    )
    return [ptx("and.b32", ptx("mul.lo.u32", *factors), PLACED_BITS) for factors in codes]


def placed_from_row(ptx: Ptx, *words: Register, lane: Register) -> list[Register]:
    """Returns this lane's four placed pairs from all 16 bytes of a plain row, in 18 instructions."""
    selector = ptx("mad.lo.u32", lane, 0x11, 0x40)
    halves = [ptx("prmt.b32", *words[at : at + 2], selector) for at in (0, 2)]
    own = ptx("prmt.b32", *halves, 0x5410)
    low, high = (ptx("and.b32", codes, 0x0F0F0F0F) for codes in (own, ptx("shr.b32", own, 4)))
    # A selector of 8 copies a byte's top bit, a zero.
    pairs = (ptx("prmt.b32", low, high, 0x8480 + 0x0101 * byte) for byte in range(4))
    return [ptx("and.b32", ptx("mul.lo.u32", pair, _TWICE), PLACED_BITS) for pair in pairs]


def e4m3_factors(ptx: Ptx, codes: Register, lane: Register | None) -> list[Register]:
    """Converts four scale bytes, or the two for this lane's words, to bf16 pairs of scale · 2^E4M3_EXPONENT."""
    if lane is not None:
        codes = ptx("prmt.b32", codes, 0, ptx("mad.lo.u32", ptx("shr.u32", lane, 1), 0x11, 0x20))
    factors = []
    for two in ptx.halves(codes)[: 2 if lane is None else 1]:
        halves = ptx.halves(ptx("cvt.rn.f16x2.e4m3x2", two))
        low, high = (ptx("cvt.f32.f16", half) for half in halves)
        pair, power = ptx("cvt.rn.bf16x2.f32", high, low), ptx("mov.b32", (127 + E4M3_EXPONENT << 7) * 0x10001)
        factors += each_twice(ptx, ptx("mul.rn.bf16x2", pair, power))
    return factors


def with_e8m0_factors(ptx: Ptx, placed: list[Register], codes: list[Register]) -> tuple[list[Register], list[Register]]:
    """Returns the values and, for each two scale bytes, two pairs of bf16 to multiply them by.

    A scale below 2 can absorb the missing 2¹²⁶. If the warp has a larger one, a rare branch puts it into the values.
    """
    large = ptx("setp.ne.b32", ptx("and.b32", reduce(partial(ptx, "or.b32"), codes), 0x8080), 0, result=gl.int1)
    factors = [ptx("mad.lo.u32", ptx("prmt.b32", two, 0, 0x4140), 1 << 7, 0x3F003F00) for two in codes]
    lines = [f"mul.rn.bf16x2 ${at}, ${at}, bias;" for at in range(len(placed))]
    for at in range(len(placed), len(placed) + len(factors)):
        # Code 0 is the subnormal 2⁻¹²⁷. Code 255 is NaN, which infinity becomes when it is multiplied by zero.
        lines += [
            f"sub.u32 ${at}, ${at}, 0x3F003F00; max.u16x2 ${at}, ${at}, least;",
            f"fma.rn.bf16x2 ${at}, ${at}, zero, ${at};",
        ]
    constants = "mov.b32 bias, 0x7E807E80; mov.b32 least, 0x00400040; mov.b32 zero, 0;"
    text = "{{ .reg .b32 bias, least, zero; @!{} bra.uni small; " + "\n".join([constants, *lines]) + " small: }}"
    updated = ptx.block(text, ptx("vote.sync.any.pred", large, -1, result=gl.int1), updates=placed + factors)
    return updated[: len(placed)], [half for pair in updated[len(placed) :] for half in each_twice(ptx, pair)]


def scaled(ptx: Ptx, pairs: list[Register], factors: list[Register]) -> list[Register]:
    """Multiplies each of as many equal runs of pairs as there are factors."""
    return [ptx("mul.rn.bf16x2", pair, factors[at * len(factors) // len(pairs)]) for at, pair in enumerate(pairs)]


def each_twice(ptx: Ptx, pair: Register) -> list[Register]:
    return [ptx("mov.b32", [half, half]) for half in ptx.halves(pair)]
