"""Adds up the splits of a tile that several blocks share. The last to arrive does it, so no block waits for another.

Each reduction returns the totals, and whether they are now the whole tile's. It leaves the counters at zero.
`split_info` is this split's index, the tile's number of splits, and the first split's slot in the workspace.
"""

from collections.abc import Iterator

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.ptx import At, Ptx, Register, emitter
from blocktune.kernels.gemm.specialized.pipeline import FIRST_NAMED_BARRIER, sync_warpgroup

Totals = list[list[Register]]


def _fours(totals: Totals, address: Register) -> Iterator[tuple[int, list[Register], At]]:
    """Yields each four sums with their subtile and their workspace address, so that a warp's access is coalesced."""
    fours = ((subtile, sums[at : at + 4]) for subtile, sums in enumerate(totals) for at in range(0, len(sums), 4))
    return ((subtile, four, At(address, 128 * 16 * number)) for number, (subtile, four) in enumerate(fours))


@emitter
def write_partials(ptx: Ptx, totals: Totals, address: Register, opcode: str = "st.global.v4.f32") -> None:
    for _, four, target in _fours(totals, address):
        ptx.do(opcode, target, four)


@emitter
def read_partials(ptx: Ptx, totals: Totals, address: Register, wanted: Register, add: bool) -> Totals:
    """Adds a slot's sums to the totals, or replaces them. Unless `wanted` is true, the totals stay as they are."""
    fetched: Totals = [[] for _ in totals]
    for subtile, four, target in _fours(totals, address):
        otherwise = [ptx("mov.f32", "0f00000000") for _ in four] if add else four
        loaded = ptx.block("@{} ld.global.cg.v4.f32 {{{results}}}, {};", wanted, target, updates=otherwise)
        fetched[subtile] += [ptx("add.f32", *pair) for pair in zip(four, loaded, strict=True)] if add else loaded
    return fetched


@emitter
def _counter_equals(
    ptx: Ptx, opcode: str, counter: Register, operands: list[Register], count: Register,
    leader: Register, barrier: Register,
) -> Register:  # fmt: skip
    """Runs an atomic in the leader thread, and tells the whole warpgroup whether the counter was at `count`."""
    text = f"@{{}} {opcode} {{results}}, {{}}{', {}' * len(operands)};"
    [found] = ptx.block(text, leader, At(counter), *operands, updates=[ptx("mov.b32", -1)])
    anyone = ptx("bar.red.or.pred", barrier, 128, ptx("setp.eq.s32", found, count, result=gl.int1), result=gl.int1)
    # Without the vote ptxas assumes that lanes diverge, and keeps the MMAs' descriptors out of its uniform registers.
    return ptx("vote.sync.any.pred", anyone, -1, result=gl.int1)


@gluon.jit
def counter_equals(thread, OPCODE: gl.constexpr, counter, operands, count):
    leader = (thread.warp == 0) & (thread.lane == 0)
    return _counter_equals(OPCODE, counter, operands, count, leader, FIRST_NAMED_BARRIER + thread.group)


@gluon.jit
def arrives_last(thread, counter, splits):
    """Counts this split's arrival, and tells whether it is the last. The counter then wraps to zero."""
    sync_warpgroup(thread)
    return counter_equals(thread, "atom.acq_rel.gpu.global.inc.u32", counter, (splits - 1,), splits - 1)


@gluon.jit
def slot_address(partials, slot, T: gl.constexpr):
    return partials + slot * (T.x.rows * T.y.rows)


@gluon.jit
def reduce_linear(totals, thread, partials, counters, split_info, T: gl.constexpr):
    """Sums the splits in the order of their indices, so that the result never depends on timing."""
    split, splits, first_slot = split_info
    counter = counters + first_slot * T.tile_consumers
    finished = False
    if T.stream:
        # The first split is its block's last item, so the others are usually there, and it need not be written.
        if split == 0:
            finished = counter_equals(thread, "atom.acquire.gpu.global.cas.b32", counter, (splits - 1, 0), splits - 1)
    if not finished:
        write_partials(totals, slot_address(partials, first_slot + split, T))
        finished = arrives_last(thread, counter, splits)
    if finished:
        IN_FLIGHT: gl.constexpr = 4 if T.rows * T.y.rows <= 64 * 32 else 1
        totals = read_partials(totals, slot_address(partials, first_slot, T), split != 0, False)
        for other in range(1, splits, IN_FLIGHT):
            for ahead in gl.static_range(IN_FLIGHT):
                address = slot_address(partials, first_slot + other + ahead, T)
                totals = read_partials(totals, address, other + ahead < splits, True)
    return totals, finished


@gluon.jit
def reduce_tree(totals, thread, partials, counters, split_info, T: gl.constexpr):
    """Sums the splits pairwise. This is deterministic too, since a + b = b + a whichever arrives last."""
    split, splits, first_slot = split_info
    finished, span = splits > 0, 1
    while finished & (span < splits):
        ours = split & -span
        if ours ^ span < splits:
            write_partials(totals, slot_address(partials, first_slot + ours, T))
            finished = arrives_last(thread, counters + (first_slot + (ours | span)) * T.tile_consumers, 2)
            totals = read_partials(totals, slot_address(partials, first_slot + (ours ^ span), T), finished, True)
        span *= 2
    return totals, finished


@gluon.jit
def reduce_atomic(totals, thread, partials, counters, split_info, T: gl.constexpr):
    """Adds the splits into zeroed memory in their order of arrival, which is not deterministic."""
    _, splits, first_slot = split_info
    write_partials(totals, slot_address(partials, first_slot, T), "red.relaxed.gpu.global.add.v4.f32")
    finished = arrives_last(thread, counters + first_slot * T.tile_consumers, splits)
    return read_partials(totals, slot_address(partials, first_slot, T), finished, False), finished


@gluon.jit
def reduce_splits(totals, thread, rank, workspace, split_info, T: gl.constexpr):
    partials = workspace[0] + rank * (T.rows * T.y.rows) + 4 * (32 * thread.warp + thread.lane)
    counters = workspace[1] + rank
    finished = split_info[1] == 1
    if not finished:
        if T.reduction == "linear":
            totals, finished = reduce_linear(totals, thread, partials, counters, split_info, T)
        elif T.reduction == "tree":
            totals, finished = reduce_tree(totals, thread, partials, counters, split_info, T)
        else:
            totals, finished = reduce_atomic(totals, thread, partials, counters, split_info, T)
    return totals, finished
