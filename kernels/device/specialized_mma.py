"""A consumer warpgroup's loop along k. Its part of a tile is pieces of 64 rows, each the size of one MMA."""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl
from triton.experimental.gluon.language.nvidia.hopper import mbarrier, warpgroup_mma, warpgroup_mma_wait

from blocktune.kernels.device.gluon_names import barrier
from blocktune.kernels.device.specialized_work import advance


@gluon.constexpr_function
def piece_layout(width, element_bits):
    return gl.NVMMADistributedLayout(version=[3, 0], warps_per_cta=[4, 1], instr_shape=[16, width, 256 // element_bits])


@gluon.jit
def zero_piece(ring, PIECE: gl.constexpr):
    WIDTH: gl.constexpr = PIECE.width
    return gl.zeros((64, WIDTH), gl.float32, piece_layout(WIDTH, ring[0].dtype.primitive_bitwidth))


@gluon.jit
def fence_schedule(slot):
    """A branch that is never taken, since ptxas reorders instructions only between branches."""
    NEVER: gl.constexpr = "{ .reg .pred p; setp.lt.s32 p, $1, 0; again: @p nanosleep.u32 1; @p bra.uni again; }"
    gl.inline_asm_elementwise(NEVER, "=r,r", [slot], gl.int32, False, 1)


@gluon.jit
def start_mma(ring, slot, PIECE: gl.constexpr):
    x = ring[0].index(slot).slice(PIECE.row, 64)
    y = ring[1][PIECE.span].index(slot).slice(PIECE.column, PIECE.width).permute((1, 0))
    pending = warpgroup_mma(x, y, zero_piece(ring, PIECE), use_acc=False, is_async=True)
    # Otherwise ptxas waits for the scales between the MMA's instructions, while the tensor cores stand idle.
    fence_schedule(slot)
    return pending


@gluon.jit
def load_scale(ring, slot, PIECE: gl.constexpr, T: gl.constexpr):
    """What multiplies a piece's partial sum, in a shape that broadcasts over it."""
    LAYOUT: gl.constexpr = piece_layout(PIECE.width, ring[0].dtype.primitive_bitwidth)
    scale = 1.0
    if T.X_GROUP != 0:
        scale = ring[2].index(slot).slice(PIECE.row, 64).load(gl.SliceLayout(1, LAYOUT))[:, None]
    if T.Y_GROUP != 0:
        y_scales = ring[3][PIECE.span].index(slot)
        if y_scales.shape[0] == 1:
            scale = y_scales.load(gl.SliceLayout(0, LAYOUT))[None, :] * scale
        else:
            scale = y_scales.slice(PIECE.column, PIECE.width).load(gl.SliceLayout(0, LAYOUT))[None, :] * scale
    return scale


@gluon.jit
def promote(totals, partial, scale):
    """Adds partial · scale to the first total, and moves that to the end.

    It is pinned in place. If it sinks below the next MMA, one more partial sum is live, and spills.
    """
    operands = [partial, scale, totals[0]]
    total = gl.inline_asm_elementwise("fma.rn.f32 $0, $1, $2, $3;", "=f,f,f,f", operands, gl.float32, False, 1)
    return totals[1:] + (total,)


@gluon.jit
def release_previous(barriers, slot, wanted, T: gl.constexpr):
    mbarrier.arrive(barriers[1].index(gl.where(slot == 0, T.STAGES - 1, slot - 1)), pred=wanted)
    barrier()  # Triton wants one before the next read of shared memory, and here an MMA hides it.


@gluon.jit
def run_steps(totals, ring, barriers, slot, phase, step, steps, STEPS: gl.constexpr, T: gl.constexpr):
    """The first step's stage is full already. No MMA is in flight at the end.

    All that touches a barrier happens while an MMA runs. With OVERLAP, so does the promotion of the MMA before it.
    """
    COUNT: gl.constexpr = len(totals)
    pending = start_mma(ring, slot, T.PIECES[0])
    for mma in gl.static_range(STEPS * COUNT):
        scale = load_scale(ring, slot, T.PIECES[mma % COUNT], T)
        if mma % COUNT == 0:
            release_previous(barriers, slot, step + mma // COUNT > 0, T)
        if (mma + 1) % COUNT == 0:
            slot, phase = advance(slot, phase, T)
            mbarrier.wait(barriers[0].index(slot), phase, pred=step + (mma + 1) // COUNT < steps)
        if not T.OVERLAP or mma + 1 == STEPS * COUNT:
            totals = promote(totals, warpgroup_mma_wait(0, deps=[pending]), scale)
        if mma + 1 < STEPS * COUNT:
            fence_schedule(slot)
            following = start_mma(ring, slot, T.PIECES[(mma + 1) % COUNT])
            if T.OVERLAP:
                totals = promote(totals, warpgroup_mma_wait(1, deps=[pending]), scale)
            pending = following
    return totals, slot, phase


@gluon.jit
def multiply(ring, barriers, slot, phase, steps, T: gl.constexpr):
    """Returns each piece's sums over the next `steps` stages, and the place in the ring after them."""
    totals = ()
    for piece in gl.static_range(len(T.PIECES)):
        totals += (zero_piece(ring, T.PIECES[piece]),)
    mbarrier.wait(barriers[0].index(slot), phase)
    unrolled = steps - steps % T.UNROLL
    for step in range(0, unrolled, T.UNROLL):
        totals, slot, phase = run_steps(totals, ring, barriers, slot, phase, step, steps, T.UNROLL, T)
    if T.UNROLL > 1:
        for step in range(unrolled, steps):
            totals, slot, phase = run_steps(totals, ring, barriers, slot, phase, step, steps, 1, T)
    release_previous(barriers, slot, True, T)
    return totals, slot, phase
