"""Adds up the parts of a tile that several blocks share. The last to arrive does it, so no block waits for another.

Each function returns the totals, and whether they are the whole tile's. Counters are left at zero.
"""

from collections.abc import Iterator

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.pipeline import FIRST_NAMED_BARRIER, sync_warpgroup

Totals = list[list[Register]]


def _fours(totals: Totals, parked: Register) -> Iterator[tuple[int, list[Register], At]]:
    """Each four sums with their piece and their place, laid out so that a warp's access is one run of memory."""
    fours = ((piece, sums[at : at + 4]) for piece, sums in enumerate(totals) for at in range(0, len(sums), 4))
    return ((piece, four, At(parked, 128 * 16 * number)) for number, (piece, four) in enumerate(fours))


@emitter
def park(ptx: Ptx, totals: Totals, parked: Register, opcode: str = "st.global.v4.f32") -> None:
    for _, four, place in _fours(totals, parked):
        ptx.do(opcode, place, four)


@emitter
def fetch(ptx: Ptx, totals: Totals, parked: Register, wanted: Register, add: bool) -> Totals:
    """A slot's sums, added to the totals or in their place. Unless it is wanted, the totals stay as they are."""
    fetched: Totals = [[] for _ in totals]
    for piece, four, place in _fours(totals, parked):
        otherwise = [ptx("mov.f32", "0f00000000") for _ in four] if add else four
        loaded = ptx.block("@{} ld.global.cg.v4.f32 {{{results}}}, {};", wanted, place, updates=otherwise)
        fetched[piece] += [ptx("add.f32", *pair) for pair in zip(four, loaded, strict=True)] if add else loaded
    return fetched


@emitter
def _leader_finds(
    ptx: Ptx,
    opcode: str,
    counter: Register,
    operands: list[Register],
    count: Register,
    leader: Register,
    barrier: Register,
) -> Register:
    """Tells the whole warpgroup whether its leader's atomic found the counter at `count`."""
    text = f"@{{}} {opcode} {{results}}, {{}}{', {}' * len(operands)};"
    [found] = ptx.block(text, leader, At(counter), *operands, updates=[ptx("mov.b32", -1)])
    anyone = ptx("bar.red.or.pred", barrier, 128, ptx("setp.eq.s32", found, count, result=gl.int1), result=gl.int1)
    # Without the vote ptxas fears that lanes part ways, and keeps the MMAs' descriptors out of its uniform registers.
    return ptx("vote.sync.any.pred", anyone, -1, result=gl.int1)


@gluon.jit
def leader_finds(thread, OPCODE: gl.constexpr, counter, operands, count):
    leader = (thread.warp == 0) & (thread.lane == 0)
    return _leader_finds(OPCODE, counter, operands, count, leader, FIRST_NAMED_BARRIER + thread.group)


@gluon.jit
def arrives_last(thread, counter, parts):
    """The increment wraps to zero at the last."""
    sync_warpgroup(thread)
    return leader_finds(thread, "atom.acq_rel.gpu.global.inc.u32", counter, (parts - 1,), parts - 1)


@gluon.jit
def parked_at(partials, slot, T: gl.constexpr):
    return partials + slot * (T.x.rows * T.y.rows)


@gluon.jit
def reduce_linear(totals, thread, partials, counters, split, T: gl.constexpr):
    """In the parts' own order, so the result never depends on timing."""
    part, parts, first_slot = split
    counter = counters + first_slot * T.team
    finished = False
    if T.stream:
        # The first part is its block's last item, so the others are usually there, and it need not be parked.
        if part == 0:
            finished = leader_finds(thread, "atom.acquire.gpu.global.cas.b32", counter, (parts - 1, 0), parts - 1)
    if not finished:
        park(totals, parked_at(partials, first_slot + part, T))
        finished = arrives_last(thread, counter, parts)
    if finished:
        IN_FLIGHT: gl.constexpr = 4 if T.rows * T.y.rows <= 64 * 32 else 1
        totals = fetch(totals, parked_at(partials, first_slot, T), part != 0, False)
        for other in range(1, parts, IN_FLIGHT):
            for ahead in gl.static_range(IN_FLIGHT):
                totals = fetch(totals, parked_at(partials, first_slot + other + ahead, T), other + ahead < parts, True)
    return totals, finished


@gluon.jit
def reduce_tree(totals, thread, partials, counters, split, T: gl.constexpr):
    """Pair by pair. A sum of two is the same whichever arrives last."""
    part, parts, first_slot = split
    finished, span = parts > 0, 1
    while finished & (span < parts):
        ours = part & -span
        if ours ^ span < parts:
            park(totals, parked_at(partials, first_slot + ours, T))
            finished = arrives_last(thread, counters + (first_slot + (ours | span)) * T.team, 2)
            totals = fetch(totals, parked_at(partials, first_slot + (ours ^ span), T), finished, True)
        span *= 2
    return totals, finished


@gluon.jit
def reduce_atomic(totals, thread, partials, counters, split, T: gl.constexpr):
    """In the order of arrival, into zeroed memory."""
    _, parts, first_slot = split
    park(totals, parked_at(partials, first_slot, T), "red.relaxed.gpu.global.add.v4.f32")
    finished = arrives_last(thread, counters + first_slot * T.team, parts)
    return fetch(totals, parked_at(partials, first_slot, T), finished, False), finished


@gluon.jit
def reduce_parts(totals, thread, member, scratch, split, T: gl.constexpr):
    partials = scratch[0] + member * (T.rows * T.y.rows) + 4 * (32 * thread.warp + thread.lane)
    counters = scratch[1] + member
    finished = split[1] == 1
    if not finished:
        if T.reduction == "linear":
            totals, finished = reduce_linear(totals, thread, partials, counters, split, T)
        elif T.reduction == "tree":
            totals, finished = reduce_tree(totals, thread, partials, counters, split, T)
        else:
            totals, finished = reduce_atomic(totals, thread, partials, counters, split, T)
    return totals, finished
