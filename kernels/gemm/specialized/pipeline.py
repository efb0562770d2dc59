"""The rings of stages and of scales, and the barriers that guard them."""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run
from blocktune.kernels.gemm.specialized.layout import Ring

# Named barriers: the block's, one for each consumer's own warps, and one that lets each start its MMA.
SET_UP, FIRST_NAMED_BARRIER, FIRST_ORDER_BARRIER = gl.constexpr(0), gl.constexpr(1), gl.constexpr(4)


class Thread(NamedTuple):
    shared: gl.tensor  # the address of the block's shared memory
    group: gl.tensor  # its warpgroup; consumers count from zero, and the others stand below
    warp: gl.tensor  # within that
    lane: gl.tensor
    never: gl.tensor  # false, which no compiler knows


class Cursor(NamedTuple):
    """A place in a ring."""

    slot: gl.tensor
    phase: gl.tensor  # of its barriers, which flips with each round


@emitter
def _place(ptx: Ptx) -> list[Register]:
    thread = ptx("mov.u32", "%tid.x")
    # After a shuffle ptxas knows that a value is the same for the whole warp, as an MMA's descriptors must be.
    warp = ptx("shfl.sync.idx.b32", ptx("shr.u32", thread, 5), 0, 31, -1)
    return [ptx("mov.u32", "global_smem"), warp, ptx("and.b32", thread, 31)]


@gluon.jit
def this_thread(T: gl.constexpr):
    shared, warp, lane = _place()
    return Thread(shared, (warp >> 2) - (T.warpgroups - T.consumers), warp & 3, lane, warp < 0)


@emitter
def elected(ptx: Ptx) -> Register:
    """True in one lane of the warp."""
    return ptx.block("elect.sync _|{results}, -1;", results=[gl.int1])[0]


@emitter
def arrive(ptx: Ptx, barrier: Register, when: Register) -> None:
    ptx.do("mbarrier.arrive.shared::cta.b64", "_", At(barrier), when=when)


@emitter
def has_passed(ptx: Ptx, barrier: Register, phase: Register) -> Register:
    return ptx("mbarrier.test_wait.parity.shared::cta.b64", At(barrier), phase, result=gl.int1)


@emitter
def wait(ptx: Ptx, barrier: Register, phase: Register, *unless: Register) -> None:
    attempt = "mbarrier.try_wait.parity.shared::cta.b64 passed, {}, {}; @!passed bra again;"
    start = "mov.pred passed, {}; again: @!passed " if unless else "again: "
    ptx.block("{{ .reg .pred passed; " + start + attempt + " }}", *unless, At(barrier), phase)


@gluon.jit
def sync_warpgroup(thread):
    run("bar.sync", FIRST_NAMED_BARRIER + thread.group, 128)


@emitter
def set_up_ring(ptx: Ptx, shared: Register, when: Register, ring: Ring, fillers: int, readers: int) -> None:
    for at, arrivals in enumerate([fillers] * ring.slots + [readers] * ring.slots):
        ptx.do("mbarrier.init.shared::cta.b64", At(shared, ring.barriers_at + 8 * at), arrivals, when=when)
    ptx.do("fence.mbarrier_init.release.cluster")


@gluon.jit
def meet(WAITS: gl.constexpr, T: gl.constexpr):
    """Every warp comes here once. After that, those that wait find all barriers set up."""
    run("bar.sync" if WAITS else "bar.arrive", SET_UP, 128 * T.warpgroups)


@gluon.jit
def first_cursor():
    return Cursor(gl.to_tensor(0), gl.to_tensor(0))


@gluon.jit
def advance(cursor, RING: gl.constexpr):
    wraps = cursor.slot == RING.slots - 1
    return Cursor(gl.where(wraps, 0, cursor.slot + 1), gl.where(wraps, cursor.phase ^ 1, cursor.phase))


@gluon.jit
def skip(cursor, count, RING: gl.constexpr):
    slot = cursor.slot + count
    return Cursor(slot % RING.slots, cursor.phase ^ (slot // RING.slots & 1))


@gluon.jit
def slot_at(thread, cursor, RING: gl.constexpr):
    return thread.shared + RING.at + cursor.slot * RING.slot_bytes


@gluon.jit
def origin_of(thread, cursor, RING: gl.constexpr):
    """A slot's address as an MMA's descriptor has it: in sixteens."""
    return (thread.shared >> 4) + RING.at // 16 + cursor.slot * (RING.slot_bytes // 16)


@gluon.jit
def full_at(thread, cursor, RING: gl.constexpr):
    return thread.shared + RING.barriers_at + 8 * cursor.slot


@gluon.jit
def wait_until_full(thread, cursor, RING: gl.constexpr):
    wait(full_at(thread, cursor, RING), cursor.phase)


@gluon.jit
def wait_until_empty(thread, cursor, RING: gl.constexpr):
    wait(full_at(thread, cursor, RING) + 8 * RING.slots, cursor.phase ^ 1)


@gluon.jit
def release(thread, slot, RING: gl.constexpr, wanted=True):
    arrive(thread.shared + RING.barriers_at + 8 * (RING.slots + slot), wanted & (thread.lane == 0))


@gluon.jit
def take_scales(thread, cursor, T: gl.constexpr):
    RING: gl.constexpr = T.scale_ring
    if T.has_scales:
        wait_until_full(thread, cursor, RING)
    return slot_at(thread, cursor, RING)


@gluon.jit
def return_scales(thread, cursor, T: gl.constexpr):
    RING: gl.constexpr = T.scale_ring
    if T.has_scales:
        release(thread, cursor.slot, RING)
    return advance(cursor, RING)
