"""Small kernels as a user of `autotune` writes them, with faults that a config can switch on."""

import triton
import triton.language as tl

from blocktune.kernels.runtime.aot import compile_call

FACTOR = tl.constexpr(3.0)


@triton.jit
def scaled(values):
    return values * FACTOR


@triton.jit
def scale(x, out, n, BLOCK: tl.constexpr, FAULT: tl.constexpr = "none"):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < n
    values = scaled(tl.load(x + at, inside))
    if FAULT == "one element":
        values = tl.where(at == 7, values + 0.25, values)
    if FAULT == "skips one":
        inside = inside & (at != 7)
    if FAULT == "out of bounds":
        tl.store(out + n, 1.0)
    if FAULT == "changes the input":
        tl.store(x + at, 0.0, at == 7)
    if FAULT == "endless":
        while tl.load(x, volatile=True) < 1e30:
            pass
    if FAULT == "crash":
        tl.store(out + (1 << 44), 1.0)
    if FAULT == "compile error":
        tl.static_assert(BLOCK < 0, "this config is not supported")
    tl.store(out + at, values, inside)


@triton.jit
def add_into(x, total, n, BLOCK: tl.constexpr, FAULT: tl.constexpr = "none"):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    values = tl.load(x + at, at < n)
    if FAULT != "overwrites":
        values += tl.load(total + at, at < n)
    tl.store(total + at, values, at < n)


@triton.jit
def total_of(x, partial, total, n, BLOCK: tl.constexpr):
    """What it leaves in `partial` depends on the block."""
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    own = tl.sum(tl.load(x + at, at < n, 0.0))
    tl.store(partial + tl.program_id(0), own)
    tl.atomic_add(total, own)


@triton.jit
def copy_rows(source, target, ROWS: tl.constexpr):
    target.store([tl.program_id(0) * ROWS, 0], source.load([tl.program_id(0) * ROWS, 0]))


def grid(args):
    return (triton.cdiv(args["n"], args["BLOCK"]),)


def configs(*faults, blocks=(32, 64, 128)):
    """The faulty ones come first, where a fallback would find them."""
    faulty = [triton.Config({"BLOCK": 128, "FAULT": fault}) for fault in faults]
    return faulty + [triton.Config({"BLOCK": block}) for block in blocks]


def tripled(args):
    return {"out": 3 * args["x"]}


def ptx_of(call, gpu):
    """Runs in a compile worker."""
    return compile_call(call, gpu).asm["ptx"]


@triton.jit
def lower_triangle(x, out, BLOCK: tl.constexpr):
    """Leaves out the tiles above the diagonal of a 32 × 32 matrix."""
    row = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[:, None]
    for first in range(0, (tl.program_id(0) + 1) * BLOCK, BLOCK):
        column = first + tl.arange(0, BLOCK)[None, :]
        tl.store(out + row * 32 + column, tl.where(column <= row, tl.load(x + row * 32 + column), 0))


@triton.jit
def positions(x, out, n, BLOCK: tl.constexpr, FAULT: tl.constexpr = "none"):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    found = tl.where(tl.load(x + at, at < n) > 0, 1000 + at + (FAULT == "off by one"), 0)
    if FAULT == "reads out of bounds":
        found += tl.load((x + n).to(tl.pointer_type(tl.int32)))
    tl.store(out + at, found, at < n - (FAULT == "skips one"))
