"""Adds up the parts of a tile that several blocks share. The last to arrive does it, so no block waits for another.

Each function returns the totals, and whether they are the whole tile's. Counters are left at zero.
"""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl

from blocktune.kernels.device.gluon_names import barrier


@gluon.jit
def parked_at(partials, slot, total, PIECE: gl.constexpr, T: gl.constexpr):
    """Laid out so that each access of a warp is one run of memory."""
    LAYOUT: gl.constexpr = total.type.layout
    rows = gl.arange(0, 64, gl.SliceLayout(1, LAYOUT))[:, None]
    columns = gl.arange(0, PIECE.width, gl.SliceLayout(0, LAYOUT))[None, :]
    start = slot * (T.TEAM * T.ROWS * (T.WIDE + T.NARROW)) + 64 * PIECE.before
    return partials + start + (columns // 8 * 512 + rows * 8 + columns % 8)


@gluon.jit
def park(totals, partials, slot, T: gl.constexpr):
    for piece in gl.static_range(len(totals)):
        gl.store(parked_at(partials, slot, totals[piece], T.PIECES[piece], T), totals[piece])


@gluon.jit
def fetch(totals, partials, slot, wanted, ADD: gl.constexpr, T: gl.constexpr):
    """A slot's sums, added to the totals or in their place. Unless it is wanted, the totals stay as they are."""
    fetched = ()
    for piece in gl.static_range(len(totals)):
        total = totals[piece]
        pointers = parked_at(partials, slot, total, T.PIECES[piece], T)
        if ADD:
            fetched += (total + gl.load(pointers, wanted, 0.0, cache_modifier=".cg"),)
        else:
            fetched += (gl.load(pointers, wanted, total, cache_modifier=".cg"),)
    return fetched


@gluon.jit
def arrives_last(counter, parts):
    barrier()
    last = gl.atomic_add(counter, 1, sem="acq_rel") == parts - 1
    if last:
        gl.store(counter, 0)
    return last


@gluon.jit
def reduce_linear(totals, partials, counters, split, T: gl.constexpr):
    """In the parts' own order, so the result never depends on timing."""
    part, parts, first_slot = split
    counter = counters + first_slot * T.TEAM
    finished = False
    if T.STREAM:
        # The first part is its block's last item, so the others are usually there, and it need not be parked.
        if part == 0:
            finished = gl.atomic_cas(counter, parts - 1, 0, sem="acquire") == parts - 1
    if not finished:
        park(totals, partials, first_slot + part, T)
        finished = arrives_last(counter, parts)
    if finished:
        IN_FLIGHT: gl.constexpr = 4 if T.ROWS * (T.WIDE + T.NARROW) <= 64 * 32 else 1
        totals = fetch(totals, partials, first_slot, part != 0, False, T)
        for other in range(1, parts, IN_FLIGHT):
            for ahead in gl.static_range(IN_FLIGHT):
                totals = fetch(totals, partials, first_slot + other + ahead, other + ahead < parts, True, T)
    return totals, finished


@gluon.jit
def reduce_tree(totals, partials, counters, split, T: gl.constexpr):
    """Pair by pair. A sum of two is the same whichever arrives last."""
    part, parts, first_slot = split
    finished, span = parts > 0, 1
    while finished & (span < parts):
        ours = part & -span
        if ours ^ span < parts:
            park(totals, partials, first_slot + ours, T)
            finished = arrives_last(counters + (first_slot + (ours | span)) * T.TEAM, 2)
            totals = fetch(totals, partials, first_slot + (ours ^ span), finished, True, T)
        span *= 2
    return totals, finished


@gluon.jit
def reduce_atomic(totals, partials, counters, split, T: gl.constexpr):
    """In the order of arrival, into zeroed memory."""
    _, parts, first_slot = split
    for piece in gl.static_range(len(totals)):
        gl.atomic_add(parked_at(partials, first_slot, totals[piece], T.PIECES[piece], T), totals[piece], sem="relaxed")
    finished = arrives_last(counters + first_slot * T.TEAM, parts)
    return fetch(totals, partials, first_slot, finished, False, T), finished


@gluon.jit
def reduce_parts(totals, scratch, split, MEMBER: gl.constexpr, T: gl.constexpr):
    partials, counters = scratch[0] + MEMBER * T.ROWS * (T.WIDE + T.NARROW), scratch[1] + MEMBER
    finished = split[1] == 1
    if not finished:
        if T.REDUCTION == "linear":
            totals, finished = reduce_linear(totals, partials, counters, split, T)
        elif T.REDUCTION == "tree":
            totals, finished = reduce_tree(totals, partials, counters, split, T)
        else:
            totals, finished = reduce_atomic(totals, partials, counters, split, T)
    return totals, finished
