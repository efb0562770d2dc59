"""All that `mxfp4_mm` does before it multiplies, in one launch: it rounds A to MXFP4, and reorders B's scales."""

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import decode_scale, to_fp32
from blocktune.kernels.gemm.specialized.repack import interleaved
from blocktune.kernels.quantization.kernel import e2m1_scale_code

# Of A, and of the scales, for each program. Both hold whole groups.
VALUES, SCALES = tl.constexpr(512), tl.constexpr(2048)


@triton.jit
def rounded_to_mxfp4(groups):
    """[groups, 32] fp32 values as what they stand for once they are quantized."""
    bits = groups.to(tl.int32, bitcast=True)
    amax_bits = tl.max(bits & 0x7FFFFFFF, 1, keep_dims=True)
    scale = decode_scale(tl.where(amax_bits < 0x7F800000, e2m1_scale_code(amax_bits), 0xFF), "e8m0")
    size = tl.minimum(tl.math.div_rn(tl.abs(groups), scale), 6.0)
    # Added to a power of two whose last place is e2m1's, the value is rounded by the adder.
    anchor = ((tl.maximum(size.to(tl.int32, bitcast=True) >> 23, 127) + 22) << 23).to(tl.float32, bitcast=True)
    return ((size + anchor) - anchor) * tl.where(bits < 0, -scale, scale)


@triton.jit(do_not_specialize=["a_programs"])
def ready_operands(
    a, rounded, count: tl.int64, b, ahead: tl.int64,
    shuffled, scales, scale_count: tl.int64, columns: tl.int32, a_programs: tl.int32, DEPENDENT_LAUNCH: tl.constexpr,
):  # fmt: skip
    """A is contiguous, with whole groups in each row. Both forms of the scales have this many `columns`.

    The first `ahead` bytes of B are prefetched.
    """
    program = tl.program_id(0).to(tl.int64)
    if DEPENDENT_LAUNCH:
        gdc_launch_dependents()
        if program >= a_programs:
            # The weights of these scales are on their way to L2 while A is rounded.
            line = tl.minimum((program - a_programs) * SCALES * 16 + tl.arange(0, SCALES // 8) * 128, ahead - 1)
            if (program - a_programs) * SCALES * 16 < ahead:
                tl.inline_asm_elementwise("prefetch.global.L2 [$1];", "=r,l", [b + line], tl.int32, False, 1)
        gdc_wait()
    if program < a_programs:
        first = program * VALUES + 32 * tl.arange(0, VALUES // 32)[:, None]
        at = first + tl.arange(0, 32)[None, :]
        values = rounded_to_mxfp4(to_fp32(tl.load(a + at, first < count, 0.0))).to(rounded.dtype.element_ty)
        tl.store(rounded + at, interleaved(values), first < count)
    else:
        # AITER's layout has blocks of 32 rows by 8 columns.
        BLOCKS: tl.constexpr = SCALES // 256
        block = (program - a_programs) * BLOCKS + tl.arange(0, BLOCKS)
        inside = block * 256 < scale_count
        codes = tl.load(shuffled + block[:, None] * 256 + tl.arange(0, 256)[None, :], inside[:, None])
        codes = codes.reshape(BLOCKS, 4, 16, 2, 2).permute(0, 4, 2, 3, 1).reshape(BLOCKS, 32, 8)
        across = columns // 8
        corner = (block.to(tl.int32) // across).to(tl.int64) * 32 * columns + block.to(tl.int32) % across * 8
        within = tl.arange(0, 32)[:, None] * across * 8 + tl.arange(0, 8)[None, :]
        tl.store(scales + tl.multiple_of(corner, 8)[:, None, None] + within, codes, inside[:, None, None])
