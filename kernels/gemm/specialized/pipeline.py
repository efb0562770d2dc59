"""Synchronizes the producers and the consumers, through the mbarriers of the two pipelines in shared memory."""

from typing import NamedTuple

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter, run, thread_position
from blocktune.kernels.gemm.specialized.layout import Pipeline

# Named barriers: the block's, one for each consumer's own warps, and one that lets each start its MMA.
INIT_BARRIER, FIRST_NAMED_BARRIER, FIRST_ORDER_BARRIER = gl.constexpr(0), gl.constexpr(1), gl.constexpr(4)


class Thread(NamedTuple):
    shared: gl.tensor  # the address of the block's shared memory
    group: gl.tensor  # its warpgroup; consumers count from zero, and the others are negative
    warp: gl.tensor  # within that
    lane: gl.tensor
    never: gl.tensor  # always false, which the compiler cannot know


class PipelineState(NamedTuple):
    slot: gl.tensor  # the next one to fill or to read
    phase: gl.tensor  # of its barriers, which flips with each round


@emitter
def _shared_memory(ptx: Ptx) -> Register:
    return ptx("mov.u32", "global_smem")


@gluon.jit
def this_thread(T: gl.constexpr):
    warp, lane = thread_position()
    return Thread(_shared_memory(), (warp >> 2) - (T.warpgroups - T.consumers), warp & 3, lane, warp < 0)


@emitter
def elected(ptx: Ptx) -> Register:
    """Returns a predicate that is true in exactly one lane of the warp."""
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
def init_barriers(
    ptx: Ptx, shared: Register, when: Register, pipeline: Pipeline, producers: int, consumers: int
) -> None:
    for at, arrivals in enumerate([producers] * pipeline.slots + [consumers] * pipeline.slots):
        ptx.do("mbarrier.init.shared::cta.b64", At(shared, pipeline.barriers_at + 8 * at), arrivals, when=when)
    ptx.do("fence.mbarrier_init.release.cluster")


@gluon.jit
def sync_after_init(WAITS: gl.constexpr, T: gl.constexpr):
    """Arrives at a barrier that every warp passes once. Those that wait find the mbarriers and any table ready."""
    run("bar.sync" if WAITS or T.groups > 0 else "bar.arrive", INIT_BARRIER, 128 * T.warpgroups)


@gluon.jit
def initial_state():
    return PipelineState(gl.to_tensor(0), gl.to_tensor(0))


@gluon.jit
def advance(state, PIPE: gl.constexpr):
    wraps = state.slot == PIPE.slots - 1
    return PipelineState(gl.where(wraps, 0, state.slot + 1), gl.where(wraps, state.phase ^ 1, state.phase))


@gluon.jit
def skip(state, count, PIPE: gl.constexpr):
    slot = state.slot + count
    return PipelineState(slot % PIPE.slots, state.phase ^ (slot // PIPE.slots & 1))


@gluon.jit
def slot_at(thread, state, PIPE: gl.constexpr):
    return thread.shared + PIPE.at + state.slot * PIPE.slot_bytes


@gluon.jit
def swizzled(offset, ROW_BYTES: gl.constexpr):
    """Returns where TMA puts the byte at this offset of a box."""
    return offset ^ (offset >> 3 & ROW_BYTES - 16)


@gluon.jit
def origin_of(thread, state, PIPE: gl.constexpr):
    """Returns a slot's address in units of 16 bytes, as an MMA's descriptor takes it."""
    return (thread.shared >> 4) + PIPE.at // 16 + state.slot * (PIPE.slot_bytes // 16)


@gluon.jit
def full_at(thread, state, PIPE: gl.constexpr):
    return thread.shared + PIPE.barriers_at + 8 * state.slot


@gluon.jit
def wait_until_full(thread, state, PIPE: gl.constexpr):
    wait(full_at(thread, state, PIPE), state.phase)


@gluon.jit
def wait_until_empty(thread, state, PIPE: gl.constexpr):
    wait(full_at(thread, state, PIPE) + 8 * PIPE.slots, state.phase ^ 1)


@gluon.jit
def release(thread, slot, PIPE: gl.constexpr, wanted=True):
    arrive(thread.shared + PIPE.barriers_at + 8 * (PIPE.slots + slot), wanted & (thread.lane == 0))


@gluon.jit
def acquire_scales(thread, state, T: gl.constexpr):
    PIPE: gl.constexpr = T.scale_pipeline
    if T.has_scales:
        wait_until_full(thread, state, PIPE)
    return slot_at(thread, state, PIPE)


@gluon.jit
def release_scales(thread, state, T: gl.constexpr):
    PIPE: gl.constexpr = T.scale_pipeline
    if T.has_scales:
        release(thread, state.slot, PIPE)
    return advance(state, PIPE)
