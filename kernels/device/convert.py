"""Converts between narrow and wide floats by bit operations, which are exact on any GPU and in the interpreter."""

import triton
import triton.language as tl


@triton.jit
def decode(stored, ELEMENT: tl.constexpr):
    """Converts 8-bit floats to fp16, which holds them all exactly. `stored` is uint8, or a native FP8 type."""
    if stored.dtype != tl.uint8:
        return stored.to(tl.float16)
    else:
        code = stored.to(tl.uint16)
        if ELEMENT == "e5m2":
            return (code << 8).to(tl.float16, bitcast=True)
        elif ELEMENT == "e5m2fnuz":
            # The top exponent is a number here but not in fp16, so the bias is corrected on the bits where it can be.
            halved = (code << 8).to(tl.float16, bitcast=True) * 0.5
            lowered = ((code << 8) - 0x400).to(tl.float16, bitcast=True)
            return _nan_where(code == 0x80, tl.where((code & 0x7F) >= 8, lowered, halved))
        else:
            placed = ((code & 0x80) << 8 | (code & 0x7F) << 7).to(tl.float16, bitcast=True)
            if ELEMENT == "e4m3":
                return _nan_where((code & 0x7F) == 0x7F, placed * 256.0)
            else:
                return _nan_where(code == 0x80, placed * 128.0)


@triton.jit
def _nan_where(condition, values):
    return tl.where(condition, float("nan"), values).to(values.dtype)


@triton.jit
def unpack_e2m1(packed):
    """Converts [rows, k / 2] bytes of FP4 to [rows, k] fp16. The low nibble of a byte comes first."""
    code = packed.to(tl.uint16)
    low = ((code & 0x08) << 12 | (code & 0x07) << 9).to(tl.float16, bitcast=True)
    high = ((code & 0x80) << 8 | (code & 0x70) << 5).to(tl.float16, bitcast=True)
    return tl.interleave(low, high) * 16384.0


@triton.jit
def from_fragments(stored):
    """Undoes `layouts.to_fragments` on [rows, k / 2] bytes."""
    ROWS: tl.constexpr = stored.shape[0]
    UNITS: tl.constexpr = stored.shape[1] // 16
    low, high = stored.to(tl.uint16).reshape(ROWS, UNITS, 4, 2, 2).split()
    half = low | high << 8
    first, second = half >> 6 & 7 | half >> 12 & 8, half >> 3 & 7 | half >> 9 & 8
    third, fourth = half & 7 | half >> 6 & 8, half >> 13 & 1 | half >> 9 & 6 | half >> 11 & 8
    codes = tl.join(tl.join(first, third), tl.join(second, fourth)).reshape(ROWS, UNITS, 4, 2, 4)
    even, odd = codes.permute(0, 1, 4, 2, 3).split()
    return (even | odd << 4).to(tl.uint8).reshape(ROWS, UNITS * 16)


@triton.jit
def decode_scale(stored, SCALE: tl.constexpr):
    if SCALE == "e8m0":
        code = stored.to(tl.uint32)
        # Code 0 is 2^-127, a subnormal, and code 255 is NaN: both set the top bit of the mantissa.
        bits = code << 23 | tl.where((code == 0) | (code == 255), 1 << 22, 0).to(tl.uint32)
        return bits.to(tl.float32, bitcast=True)
    else:
        return decode(stored, SCALE).to(tl.float32)


@triton.jit
def encode(values, MANTISSA_BITS: tl.constexpr, BIAS: tl.constexpr, LARGEST: tl.constexpr):
    """Returns the code of |values|, rounded to nearest even and saturated. The values are fp32, and not NaN."""
    size = tl.minimum(tl.abs(values), LARGEST)
    SMALLEST_EXPONENT: tl.constexpr = 128 - BIAS
    exponent = tl.maximum(size.to(tl.int32, bitcast=True) >> 23, SMALLEST_EXPONENT)
    # Added to a power of two whose last place is the target's, the value is rounded by the adder.
    anchor = (exponent + (23 - MANTISSA_BITS)) << 23
    places = (size + anchor.to(tl.float32, bitcast=True)).to(tl.int32, bitcast=True) - anchor
    return ((exponent - SMALLEST_EXPONENT) << MANTISSA_BITS) + places


@triton.jit
def round_to_grid(values, MANTISSA_BITS: tl.constexpr, BIAS: tl.constexpr, LARGEST: tl.constexpr):
    """Returns the values that `encode` gives codes for, with their signs."""
    size = tl.minimum(tl.abs(values), LARGEST)
    exponent = tl.maximum(size.to(tl.int32, bitcast=True) >> 23, 128 - BIAS)
    anchor = ((exponent + (23 - MANTISSA_BITS)) << 23).to(tl.float32, bitcast=True)
    rounded = (size + anchor) - anchor
    return tl.where(values < 0, -rounded, rounded)


@triton.jit
def to_fp32(values):
    """Widens to fp32. bf16 goes by its bits, since the interpreter's conversion is wrong for subnormals."""
    if values.dtype == tl.bfloat16:
        return (values.to(tl.uint16, bitcast=True).to(tl.uint32) << 16).to(tl.float32, bitcast=True)
    else:
        return values.to(tl.float32)


@triton.jit
def round_to_bf16(values):
    """Rounds fp32 to bf16, to nearest even. The interpreter's own conversion truncates."""
    bits = values.to(tl.uint32, bitcast=True)
    rounded = tl.where(values == values, (bits + 0x7FFF + (bits >> 16 & 1)) >> 16, 0x7FC0)
    return rounded.to(tl.uint16).to(tl.bfloat16, bitcast=True)
