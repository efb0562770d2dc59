"""The Triton kernel that quantizes x[rows, k] group by group. It agrees bit for bit with `reference.py`."""

from typing import NamedTuple

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import decode, decode_scale, encode, round_to_grid, to_fp32

# With more values, the next kernel is large too. Started early, its blocks would land on the SMs in no order, and
# neighbours would no longer share their operands.
FEW_VALUES = tl.constexpr(2**19)
ROW_STEP = tl.constexpr(2048)


class Target(NamedTuple):
    """The format to quantize to, and the tile of x that one program takes, which holds whole groups."""

    BITS: tl.constexpr
    MANTISSA_BITS: tl.constexpr
    BIAS: tl.constexpr
    LARGEST: tl.constexpr
    FNUZ: tl.constexpr
    SCALE: tl.constexpr
    GROUP_ROWS: tl.constexpr
    GROUP_K: tl.constexpr
    TILE_ROWS: tl.constexpr
    TILE_K: tl.constexpr
    # With dependent launch, whether the next kernel may start "before" or only "after" the last one has finished.
    TRIGGER: tl.constexpr
    NATIVE: tl.constexpr  # whether the GPU has instructions for FMA and for rounding fp32 to this element


@triton.jit
def e2m1_scale_code(amax_bits):
    return tl.maximum(((amax_bits + 0x200000) >> 23) - 2, 0)


@triton.jit
def choose_scale(amax, finite, tensor_scale, T: tl.constexpr):
    """Returns a group's scale as it is stored, and the number that its values are divided by."""
    if T.SCALE == "fp32":
        scale = tl.where(finite, tl.math.div_rn(amax, T.LARGEST), float("nan"))
        return scale, scale
    elif T.SCALE == "e4m3":
        wanted = tl.math.div_rn(amax, tensor_scale * T.LARGEST)
        code = tl.where(finite, encode(tl.where(amax > 0, wanted, 0.0), 3, 7, 448.0), 0x7F).to(tl.uint8)
        return code, decode(code, "e4m3").to(tl.float32) * tensor_scale
    else:
        if T.BITS == 4:
            exponent = e2m1_scale_code(amax.to(tl.int32, bitcast=True))
        else:
            # The next power of two at or above; for a subnormal, that may be the smallest scale, 2^-127.
            bits = tl.math.div_rn(amax, T.LARGEST).to(tl.int32, bitcast=True)
            exponent = tl.where(bits <= 0x400000, 0, (bits + 0x7FFFFF) >> 23)
        code = tl.where(finite, exponent, 0xFF).to(tl.uint8)
        return code, decode_scale(code, "e8m0")


@triton.jit
def interleaved(values):
    """Permutes each 32 along k to match plain FP4 weights, when each thread expands one word of those."""
    ROWS: tl.constexpr = values.shape[0]
    K: tl.constexpr = values.shape[1]
    return values.reshape(ROWS, K // 32, 4, 2, 4).permute(0, 1, 4, 2, 3).reshape(ROWS, K)


@triton.jit
def divided(groups, divisor):
    """Does what `div_rn` does, with one reciprocal for each group and no branch. The quotients must not overflow."""
    boost = tl.where(divisor < 2.0**-60, 2.0**64, 1.0)  # So that the remainder does not underflow.
    divisor *= boost
    # Both are negated, which keeps the sign of a zero.
    numerators, reciprocal = groups * (boost * -1.0), tl.math.div_rn(-1.0, divisor)
    estimate = numerators * reciprocal
    return tl.fma(tl.fma(estimate, divisor, numerators), reciprocal, estimate)


@triton.jit
def scaled_groups(tile, global_scale, T: tl.constexpr):
    """Returns the tile divided by its groups' scales, those scales as they are stored, and what they stand for."""
    GROUPS: tl.constexpr = T.TILE_K // T.GROUP_K
    groups = tile.reshape(T.TILE_ROWS, GROUPS, T.GROUP_K)
    # As integers, sizes order the same way and NaN is the largest, so it cannot be lost.
    amax_bits = tl.max(groups.to(tl.int32, bitcast=True) & 0x7FFFFFFF, 2)
    if T.GROUP_ROWS > 1:
        amax_bits = tl.max(amax_bits, 0, keep_dims=True)
    scale, divisor = choose_scale(amax_bits.to(tl.float32, bitcast=True), amax_bits < 0x7F800000, global_scale, T)

    divisor = divisor[:, :, None]
    quotients = divided(groups, divisor) if T.NATIVE else tl.math.div_rn(groups, divisor)
    return tl.where(divisor > 0, quotients, 0.0), scale, divisor


@triton.jit
def signed_codes(values, T: tl.constexpr):
    if T.NATIVE:
        return values.to(tl.float8e4nv if T.MANTISSA_BITS == 3 else tl.float8e5).to(tl.uint8, bitcast=True)
    else:
        code = encode(values, T.MANTISSA_BITS, T.BIAS, T.LARGEST)
        negative = values.to(tl.int32, bitcast=True) < 0
        if T.FNUZ:
            negative &= code != 0  # Minus zero's code is NaN.
        return code | negative.to(tl.int32) << (T.BITS - 1)


@triton.jit
def rounded_to_format(tile, T: tl.constexpr):
    """Quantizes an fp32 tile and dequantizes it again."""
    scaled, _, divisor = scaled_groups(tile, 1.0, T)
    return (round_to_grid(scaled, T.MANTISSA_BITS, T.BIAS, T.LARGEST) * divisor).reshape(T.TILE_ROWS, T.TILE_K)


@triton.jit
def store_quantized(tile, values, scales, global_scale, at, T: tl.constexpr):
    """Quantizes an fp32 tile, which is zero past its matrix, into `values` and `scales`, which are contiguous."""
    GROUPS: tl.constexpr = T.TILE_K // T.GROUP_K
    tile_row, tile_k, rows, k = at
    row = (tile_row * T.TILE_ROWS + tl.arange(0, T.TILE_ROWS)).to(tl.int64)[:, None]
    column = tile_k * T.TILE_K + tl.arange(0, T.TILE_K)[None, :]
    scaled, scale, _ = scaled_groups(tile, global_scale, T)
    scaled = scaled.reshape(T.TILE_ROWS, T.TILE_K)
    code = signed_codes(scaled, T)
    if T.BITS == 4:
        low, high = code.reshape(T.TILE_ROWS, T.TILE_K // 2, 2).split()
        pair = tile_k * (T.TILE_K // 2) + tl.arange(0, T.TILE_K // 2)[None, :]
        tl.store(values + row * (k // 2) + pair, (low | high << 4).to(tl.uint8), (row < rows) & (pair < k // 2))
    else:
        tl.store(values + row * k + column, code.to(tl.uint8), (row < rows) & (column < k))
    scale_row = (tile_row * scale.shape[0] + tl.arange(0, scale.shape[0])).to(tl.int64)[:, None]
    group, groups_k = tile_k * GROUPS + tl.arange(0, GROUPS)[None, :], tl.cdiv(k, T.GROUP_K)
    tl.store(scales + scale_row * groups_k + group, scale, (scale_row * T.GROUP_ROWS < rows) & (group < groups_k))


@triton.jit
def wait_and_trigger(TRIGGER: tl.constexpr, is_small):
    """Waits for the last kernel, and lets the next one start, which then waits for the end of this one."""
    if TRIGGER == "before":
        if is_small:
            gdc_launch_dependents()
        gdc_wait()
    elif TRIGGER == "after":
        gdc_wait()
        gdc_launch_dependents()


@triton.jit
def load_tile(number, x, x_stride, row_scales, rows, k, T: tl.constexpr):
    """Returns this tile of x in fp32, its rows and columns, and its place for `store_quantized`."""
    tiles_k = tl.cdiv(k, T.TILE_K)
    tile_row, tile_k = number // tiles_k, number % tiles_k
    row = (tile_row * T.TILE_ROWS + tl.arange(0, T.TILE_ROWS)).to(tl.int64)[:, None]
    column = tile_k * T.TILE_K + tl.arange(0, T.TILE_K)[None, :]
    wait_and_trigger(T.TRIGGER, tl.num_programs(0) <= FEW_VALUES // (T.TILE_ROWS * T.TILE_K))
    tile = to_fp32(tl.load(x + row * x_stride + column, (row < rows) & (column < k), 0.0))
    if row_scales is not None:
        tile = tl.math.div_rn(tile, tl.load(row_scales + row, row < rows, 1.0))
    return tile, row, column, (tile_row, tile_k, rows, k)


@triton.jit(do_not_specialize=["rows"])
def quantize_groups(
    x, x_stride: tl.int64, values, scales, tensor_scale, row_scales, rows: tl.int32, k: tl.int32, T: tl.constexpr
):
    tile, _, _, at = load_tile(tl.program_id(0), x, x_stride, row_scales, rows, k, T)
    store_quantized(tile, values, scales, 1.0 if tensor_scale is None else tl.load(tensor_scale), at, T)


@triton.jit(do_not_specialize=["rows"])
def round_groups(
    x, x_stride: tl.int64, rounded, rounded_stride: tl.int64, row_scales, rows: tl.int32, k: tl.int32,
    T: tl.constexpr, INTERLEAVE: tl.constexpr,
):  # fmt: skip
    """Quantizes a tile and dequantizes it again, to the bf16 that a GPU with no block-scale instruction multiplies."""
    tile, row, column, _ = load_tile(tl.program_id(0), x, x_stride, row_scales, rows, k, T)
    tile = rounded_to_format(tile, T)
    if row_scales is not None:
        tile *= tl.load(row_scales + row, row < rows, 1.0)
    if INTERLEAVE:
        tile, k = interleaved(tile), (k + 31) // 32 * 32
    tl.store(rounded + row * rounded_stride + column, tile, (row < rows) & (column < k))


@triton.jit
def find_row_scales(x, x_stride: tl.int64, row_scales, k: tl.int32, DEPENDENT_LAUNCH: tl.constexpr):
    """Does for one row what `reference.row_scales_of` does."""
    if DEPENDENT_LAUNCH:
        gdc_launch_dependents()
        gdc_wait()
    exponents = tl.full((ROW_STEP,), 11 << 23, tl.int32)
    for first in range(0, k, ROW_STEP):
        column = first + tl.arange(0, ROW_STEP)
        bits = to_fp32(tl.load(x + tl.program_id(0) * x_stride + column, column < k, 0.0)).to(tl.int32, bitcast=True)
        exponents = tl.maximum(exponents, tl.where(bits & 0x7F800000 == 0x7F800000, 0, bits & 0x7F800000))
    tl.store(row_scales + tl.program_id(0), (tl.max(exponents) - (10 << 23)).to(tl.float32, bitcast=True))
