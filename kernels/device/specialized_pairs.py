"""Two blocks on neighbouring tiles, which load the operand that they have in common once for both."""

from triton.experimental import gluon
from triton.experimental.gluon import language as gl


@gluon.jit
def ptx(TEXT: gl.constexpr):
    gl.inline_asm_elementwise(TEXT, "=r", [], gl.int32, False, 1)


@gluon.jit
def mark_load():
    """`pairing.paired` turns the next TMA load into a multicast."""
    ptx("// to both blocks: load")


@gluon.jit
def mark_arrive():
    """`pairing.paired` repeats the next arrival on the other block's barrier."""
    ptx("// to both blocks: arrive")


@gluon.jit
def meet_peer(T: gl.constexpr):
    """Neither block may touch the other's barriers before they are set up. Every warp must come here."""
    if T.BLOCKS == 2:
        ptx("fence.mbarrier_init.release.cluster; barrier.cluster.arrive.relaxed.aligned; barrier.cluster.wait.aligned;")
