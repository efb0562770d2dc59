"""The portable kernel, in plain Triton: out[m, n] = alpha · (A ∘ A's scales)[m, k] · (B ∘ B's scales)[n, k]ᵀ.

A program computes one tile over one split of k. `k` counts elements; strides and columns of A and B count stored
values, which for FP4 are bytes of two elements. `at` is an operand's (batch, first row, rows, batch stride, stride).
"""

from typing import NamedTuple

import triton
import triton.language as tl
from triton.language.extra.cuda import gdc_launch_dependents, gdc_wait

from blocktune.kernels.device.convert import decode, decode_scale, from_fragments, round_to_bf16, to_fp32, unpack_e2m1
from blocktune.kernels.gemm.activations import activate, activate_gated
from blocktune.kernels.quantization.kernel import store_quantized


class OperandSpec(NamedTuple):
    """The compile-time description of one operand."""

    TILE: tl.constexpr
    ELEMENT: tl.constexpr
    PACKING: tl.constexpr  # elements in each stored value
    ORDER: tl.constexpr  # "rows", "columns" or "panels"
    PANEL: tl.constexpr  # stored values across a panel
    FRAGMENTS: tl.constexpr  # whether FP4 values are in the order of `layouts.to_fragments`
    SCALE: tl.constexpr  # the scales' element, or "none"
    GROUP_ROWS: tl.constexpr
    GROUP_K: tl.constexpr
    GATED: tl.constexpr  # whether the tile's rows alternate between the operand's two halves
    INDEXED: tl.constexpr  # whether the "first row" is a vector of all the tile's rows


class KernelOptions(NamedTuple):
    """The kernel's other compile-time constants."""

    TILE_K: tl.constexpr
    STEP: tl.constexpr  # the k of one dot
    MMA: tl.constexpr  # a value of `plan.Mma`
    TMA: tl.constexpr
    PAD_K: tl.constexpr
    SWAP: tl.constexpr
    DEPENDENT_LAUNCH: tl.constexpr
    INTERPRETED: tl.constexpr
    ACTIVATION: tl.constexpr


@triton.jit
def grouped_position(tile, row_count, tile_columns, group):
    """Returns a tile's row and column, walking `group` rows column by column so that tiles share operands in L2."""
    first = tile // (group * tile_columns) * group
    height = tl.minimum(row_count - first, group)
    within = tile - first * tile_columns
    return first + within % height, within // height


@triton.jit
def step_range(split, splits, steps):
    """Returns the range of steps along k that one split takes. The splits differ by at most one step."""
    share, extra = steps // splits, steps % splits
    first = split * share + tl.minimum(split, extra)
    return first, first + share + (split < extra)


@triton.jit
def tile_rows(first_row, rows, SPEC: tl.constexpr):
    """Returns the operand's row for each of a tile's. Past the end it repeats the last."""
    if SPEC.INDEXED:
        return first_row
    elif SPEC.GATED:
        within = tl.arange(0, SPEC.TILE)
        return tl.minimum((first_row + within) // 2, rows // 2 - 1) + within % 2 * (rows // 2)
    else:
        return tl.minimum(first_row + tl.arange(0, SPEC.TILE), rows - 1)


@triton.jit
def load_values(source, at, k, first_k, SPEC: tl.constexpr, STEP: tl.constexpr, TMA: tl.constexpr, PAD_K: tl.constexpr):
    """Loads [TILE, STEP / PACKING] stored values, with zeros past k. Rows past the end give outputs never stored."""
    batch, first_row, rows, batch_stride, stride = at
    first = first_k // SPEC.PACKING
    if SPEC.FRAGMENTS:  # The last 32 values are spread over all of their 16 bytes.
        k = (k + 31) // 32 * 32
    if TMA:
        # A descriptor sees the batch, and the panels, as more rows.
        if SPEC.ORDER == "panels":
            panels = tl.cdiv(k // SPEC.PACKING, SPEC.PANEL)
            # A step past the last panel would read the next batch: send it past the row's end instead.
            column = tl.where(first_k < k, first % SPEC.PANEL, SPEC.PANEL)
            return source.load([(batch * panels + first // SPEC.PANEL) * rows + first_row, column])
        else:
            return source.load([batch * rows + first_row, first])
    else:
        row = tile_rows(first_row, rows, SPEC).to(tl.int64)[:, None]
        across = tl.arange(0, STEP // SPEC.PACKING)[None, :]
        source += batch * batch_stride
        if SPEC.ORDER == "rows":
            pointers = source + row * stride + across + first
        elif SPEC.ORDER == "columns":
            pointers = source + row + (across + first) * stride
        else:
            pointers = source + row * SPEC.PANEL + across + (first // SPEC.PANEL * stride + first % SPEC.PANEL)
        if PAD_K:
            inside = across + first < k // SPEC.PACKING
            return tl.load(pointers, inside, tl.zeros((), tl.float32).to(source.dtype.element_ty))
        else:
            return tl.load(pointers)


@triton.jit
def load_step_scale(scales, at, k, first_k, SPEC: tl.constexpr):
    """Loads each row's fp32 scale for a step within one group, or a scalar if the whole tile shares it."""
    pointer, row_stride, k_stride = scales
    first_row, rows = at[1], at[2]
    if SPEC.SCALE == "none":
        return 1.0
    else:
        row = first_row
        if SPEC.GROUP_ROWS < SPEC.TILE or SPEC.GATED:
            row = tile_rows(first_row, rows, SPEC)
        group = tl.minimum(first_k, k - 1) // SPEC.GROUP_K
        return tl.load(pointer + row // SPEC.GROUP_ROWS * row_stride + group * k_stride)


@triton.jit
def load_block_scales(scales, at, k, first_k, SPEC: tl.constexpr, STEP: tl.constexpr):
    """Loads [TILE, STEP / GROUP_K] stored scales. Past k they repeat the last one, and multiply zeros."""
    pointer, row_stride, k_stride = scales
    row = tile_rows(at[1], at[2], SPEC)
    group = tl.minimum(first_k // SPEC.GROUP_K + tl.arange(0, STEP // SPEC.GROUP_K), (k - 1) // SPEC.GROUP_K)
    PANEL: tl.constexpr = SPEC.PANEL * SPEC.PACKING // SPEC.GROUP_K if SPEC.FRAGMENTS else 1
    return tl.load(pointer + row[:, None] * row_stride + (group // PANEL * k_stride + group % PANEL)[None, :])


@triton.jit
def expand(stored, scales, at, k, first_k, SPEC: tl.constexpr, STEP: tl.constexpr, WIDE: tl.constexpr):
    """Dequantizes a step's stored values to [TILE, STEP] of the type WIDE."""
    if SPEC.SCALE == "none":
        return to_fp32(stored) if tl.float32 == WIDE else stored
    else:
        values = unpack_e2m1(stored) if SPEC.ELEMENT == "e2m1" else decode(stored, SPEC.ELEMENT)
        scale = decode_scale(load_block_scales(scales, at, k, first_k, SPEC, STEP), SPEC.SCALE)
        groups = values.to(tl.float32).reshape(SPEC.TILE, STEP // SPEC.GROUP_K, SPEC.GROUP_K)
        return (groups * scale[:, :, None]).to(WIDE).reshape(SPEC.TILE, STEP)


@triton.jit
def scale_partial(partial, x_scale, y_scale, X: tl.constexpr, Y: tl.constexpr):
    """Scales a partial sum. The scales are multiplied together first, so that an element can cost one FMA."""
    if X.SCALE != "none" and (X.GROUP_ROWS < X.TILE or X.GATED):
        x_scale = x_scale[:, None]
    if Y.SCALE != "none" and (Y.GROUP_ROWS < Y.TILE or Y.GATED):
        y_scale = y_scale[None, :]
    return partial * (x_scale * y_scale)


@triton.jit
def multiply(x_operand, y_operand, k, first_step, last_step, X: tl.constexpr, Y: tl.constexpr, OPT: tl.constexpr):
    """Runs the main loop, and returns [X.TILE, Y.TILE] fp32 sums. X is the operand on the MMA's rows."""
    x_source, x_scales, x_at = x_operand
    y_source, y_scales, y_at = y_operand
    total = tl.zeros((X.TILE, Y.TILE), tl.float32)
    for step in range(first_step, last_step):
        for dot in tl.static_range(OPT.TILE_K // OPT.STEP):
            first_k = step * OPT.TILE_K + dot * OPT.STEP
            x = load_values(x_source, x_at, k, first_k, X, OPT.STEP, OPT.TMA, OPT.PAD_K)
            y = load_values(y_source, y_at, k, first_k, Y, OPT.STEP, OPT.TMA, OPT.PAD_K)
            x, y = from_fragments(x) if X.FRAGMENTS else x, from_fragments(y) if Y.FRAGMENTS else y
            if OPT.MMA == "scaled":
                x_blocks = None if X.SCALE == "none" else load_block_scales(x_scales, x_at, k, first_k, X, OPT.STEP)
                y_blocks = None if Y.SCALE == "none" else load_block_scales(y_scales, y_at, k, first_k, Y, OPT.STEP)
                total = tl.dot_scaled(x, x_blocks, X.ELEMENT, y.T, y_blocks, Y.ELEMENT, total)
            elif OPT.MMA == "expanded":
                # The interpreter's bf16 dot is wrong.
                x = expand(x, x_scales, x_at, k, first_k, X, OPT.STEP, tl.float32 if OPT.INTERPRETED else tl.bfloat16)
                y = expand(y, y_scales, y_at, k, first_k, Y, OPT.STEP, tl.float32 if OPT.INTERPRETED else tl.bfloat16)
                total = tl.dot(x, y.T, total)
            else:
                if OPT.MMA == "widened":
                    x, y = decode(x, X.ELEMENT), decode(y, Y.ELEMENT)
                x_scale = load_step_scale(x_scales, x_at, k, first_k, X)
                y_scale = load_step_scale(y_scales, y_at, k, first_k, Y)
                total += scale_partial(tl.dot(x, y.T), x_scale, y_scale, X, Y)
    return total


@triton.jit
def store_tile(
    total, target, alpha, row_scales, bias, out_scale, B: tl.constexpr, OPT: tl.constexpr, OUT: tl.constexpr
):
    """The epilogue. `OUT` is the quantizer's `Target` if the output has scales."""
    out, out_stride, batch, first_m, first_n, m, n = target
    row = first_m + tl.arange(0, total.shape[0])[:, None]
    column = first_n + tl.arange(0, total.shape[1])[None, :]
    total *= alpha
    if row_scales is not None:
        total *= tl.load(row_scales + batch * m + row, row < m, 0.0)
    if bias is not None:
        total += to_fp32(tl.load(bias + tile_rows(first_n, n, B)))[None, :]
    if B.GATED:
        gate, up = total.reshape(total.shape[0], B.TILE // 2, 2).split()
        result = activate_gated(gate, up, OPT.ACTIVATION)
        columns, n = first_n // 2 + tl.arange(0, B.TILE // 2)[None, :], n // 2
    else:
        result, columns = activate(total, OPT.ACTIVATION), column
    if out_scale is not None:
        out_scale += batch.to(tl.int64) * m * tl.cdiv(n, OUT.GROUP_K)
        at = first_m // OUT.TILE_ROWS, first_n // B.TILE, m, n
        store_quantized(tl.where(columns < n, result, 0.0), out, out_scale, 1.0, at, OUT)
    else:
        if OPT.INTERPRETED and out.dtype.element_ty == tl.bfloat16:
            result = round_to_bf16(result)
        tl.store(out + row * out_stride + columns, result.to(out.dtype.element_ty), (row < m) & (columns < n))


@triton.jit
def finish_tile(
    total, target, partials, counters, split_info, alpha, row_scales, bias, out_scale,
    B: tl.constexpr, OPT: tl.constexpr, OUT: tl.constexpr,
):  # fmt: skip
    """Runs any split-K reduction, and the epilogue."""
    SIZE: tl.constexpr = total.numel
    tile, split, split_k = split_info
    if partials is None:
        store_tile(total, target, alpha, row_scales, bias, out_scale, B, OPT, OUT)
    else:
        # The last split to arrive adds all of them in their own order, so the result never depends on timing.
        within = tl.arange(0, total.shape[0])[:, None] * B.TILE + tl.arange(0, B.TILE)[None, :]
        workspace = partials + tile * split_k * SIZE + within
        tl.store(workspace + split * SIZE, total)
        tl.debug_barrier()
        if tl.atomic_add(counters + tile, 1, sem="acq_rel") == split_k - 1:
            total = tl.zeros(total.shape, tl.float32)
            for other in range(split_k):
                total += tl.load(workspace + other * SIZE, cache_modifier=".cg")
            store_tile(total, target, alpha, row_scales, bias, out_scale, B, OPT, OUT)
            tl.store(counters + tile, 0)


# Strides of scales stay out of the specialization, with m and the launch axes, so that one binary serves every shape.
@triton.jit(
    do_not_specialize=[
        "m", "split_k", "group_m",
        "a_scale_batch_stride", "a_scale_row_stride", "a_scale_k_stride",
        "b_scale_batch_stride", "b_scale_row_stride", "b_scale_k_stride",
    ],
    do_not_specialize_on_alignment=["a_scale", "b_scale", "alpha_pointer", "row_scales", "bias", "out_scale"],
)  # fmt: skip
def portable_gemm(
    a, a_batch_stride: tl.int64, a_stride: tl.int64,
    b, b_batch_stride: tl.int64, b_stride: tl.int64,
    out, out_batch_stride: tl.int64, out_stride: tl.int64,
    a_scale, a_scale_batch_stride: tl.int64, a_scale_row_stride: tl.int64, a_scale_k_stride: tl.int64,
    b_scale, b_scale_batch_stride: tl.int64, b_scale_row_stride: tl.int64, b_scale_k_stride: tl.int64,
    alpha: tl.float32, alpha_pointer, partials, counters, bias, out_scale,
    m: tl.int32, n: tl.int32, k: tl.int32, split_k: tl.int32, group_m: tl.int32, row_scales,
    A: tl.constexpr, B: tl.constexpr, OPT: tl.constexpr, OUT: tl.constexpr,
):  # fmt: skip
    tiles_m, tiles_n = tl.cdiv(m, A.TILE), tl.cdiv(n, B.TILE)
    tile, split = tl.program_id(0), tl.program_id(1)
    batch = tile // (tiles_m * tiles_n)
    tile_m, tile_n = grouped_position(tile % (tiles_m * tiles_n), tiles_m, tiles_n, group_m)
    first_m, first_n = tile_m * A.TILE, tile_n * B.TILE
    first_step, last_step = step_range(split, split_k, tl.cdiv(k, OPT.TILE_K))
    if OPT.DEPENDENT_LAUNCH:
        gdc_wait()
        gdc_launch_dependents()

    a_scales = (a_scale + batch * a_scale_batch_stride, a_scale_row_stride, a_scale_k_stride)
    b_scales = (b_scale + batch * b_scale_batch_stride, b_scale_row_stride, b_scale_k_stride)
    a_operand = (a, a_scales, (batch, first_m, m, a_batch_stride, a_stride))
    b_operand = (b, b_scales, (batch, first_n, n, b_batch_stride, b_stride))
    if OPT.SWAP:
        total = multiply(b_operand, a_operand, k, first_step, last_step, B, A, OPT).T
    else:
        total = multiply(a_operand, b_operand, k, first_step, last_step, A, B, OPT)

    if alpha_pointer is not None:
        alpha *= tl.load(alpha_pointer)
    target = (out + batch * out_batch_stride, out_stride, batch, first_m, first_n, m, n)
    finish_tile(
        total, target, partials, counters, (tile, split, split_k), alpha, row_scales, bias, out_scale, B, OPT, OUT
    )
