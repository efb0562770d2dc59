"""Makes the blocks of a compiled kernel run in pairs that share loads.

Gluon 3.6 has no multicast, and inline PTX cannot name a buffer's address. So the kernel puts a comment before each
instruction that must reach both blocks, and those instructions are rewritten here.
"""

import copy
import hashlib
import re
from functools import cache
from pathlib import Path

from triton.compiler import CompiledKernel, make_backend
from triton.runtime.cache import get_cache_manager

# From a mark to the next instruction of its kind, with the predicate that this has, if any.
_MARKED = r"// to both blocks: {mark}(?P<between>(?s:.*?))(?P<when>@%\w+ )?{instruction};"
_REWRITES = {
    _MARKED.format(mark="load", instruction=r"cp\.async\.bulk\.tensor\.2d\.\S+ (?P<operands>[^;]+)"): (
        r"\g<between>\g<when>cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes"
        r".multicast::cluster \g<operands>, 3;"
    ),
    _MARKED.format(mark="arrive", instruction=r"mbarrier\.arrive\.shared\S+ _, \[(?P<barrier>[^\]]+)\]"): (
        r"\g<between>{ .reg .b32 peer; mov.u32 peer, %cluster_ctarank; xor.b32 peer, peer, 1;"
        r" mapa.shared::cluster.u32 peer, \g<barrier>, peer;"
        r" \g<when>mbarrier.arrive.shared::cluster.b64 _, [peer];"
        r" \g<when>mbarrier.arrive.shared::cta.b64 _, [\g<barrier>]; }"
    ),
    r"\.reqntid": r".reqnctapercluster 2\n.reqntid",
}


@cache
def paired(kernel: CompiledKernel) -> CompiledKernel:
    """The kernel itself must never be launched: it would wait for arrivals that do not come."""
    ptx, marks = kernel.asm["ptx"], kernel.asm["ptx"].count("// to both blocks")
    rewritten = []
    for pattern, replacement in _REWRITES.items():
        ptx, count = re.subn(pattern, replacement, ptx)
        rewritten.append(count)
    if 0 in rewritten or sum(rewritten) != marks + 1:
        raise RuntimeError("This Triton writes PTX that blocktune cannot rewrite for multicast.")
    twin = copy.copy(kernel)
    twin.kernel = _assembled(ptx, kernel)
    twin.asm = {"ptx": ptx, "cubin": twin.kernel}
    return twin


def _assembled(ptx: str, kernel: CompiledKernel) -> bytes:
    """Kept in Triton's cache, where the process that launches it finds what a compile worker made."""
    files = get_cache_manager(hashlib.sha256(f"{kernel.hash}{ptx}".encode()).hexdigest())
    target = kernel.metadata.target
    path = files.get_file("paired.cubin") or files.put(
        make_backend(target).make_cubin(ptx, {}, kernel.metadata, target.arch), "paired.cubin"
    )
    return Path(path).read_bytes()
