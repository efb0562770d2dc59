"""Digests of what some probe configs run on an H100: their PTX, grids and arguments.

The kernels' version is a constant, so that a comment or a new file name outdates no stored result. These digests
show when it must change. After changing it, record them with each Triton that CI runs:

    python tests/support/kernel_digests.py
"""

import hashlib
import json
import re
from pathlib import Path

import triton

from blocktune import Config
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import GPUS
from blocktune.kernels.operation import operation_named
from blocktune.kernels.runtime.aot import compile_call

RECORDED = Path(__file__).parents[1] / "data" / "kernel-digests.json"
_WIDE = {"pipeline": "specialized", "warp_m": 8, "tile_m": 128, "dependent_launch": True}
_SWAPPED = {"pipeline": "specialized", "tile_m": 16, "swap": True, "dependent_launch": True}
_GATE_UP = {"experts": 8, "top_k": 2, "gathers": True, "activation": "swiglu"}

# A problem's settings and a config's axes. Together they reach each main loop, reduction, epilogue and layout.
PROBES = {
    "pointer": ({"layout": "cr"}, {"split_k": 2}),
    "tma": ({"prepared": True}, {"pipeline": "tma", "preshuffle": True, "swap": True, "dependent_launch": True}),
    "portable fp4": ({"dtype": "nvfp4", "prepared": True}, {"fragments": True}),
    "decode": ({}, _SWAPPED | {"stages": 8, "split_k": 4, "reduction_strategy": "tree"}),
    "stream-k": ({}, _WIDE | {"tile_n": 112, "unroll": 4, "stream_k": 1}),
    "pingpong": ({"out_dtype": "fp16"}, _WIDE | {"tile_m": 64, "tile_n": 128, "scheduler": "pingpong"}),
    "three warpgroups": ({}, _WIDE | {"tile_m": 192, "tile_n": 144, "warp_m": 12, "epilogue": "default"}),
    "column scales": ({"group_n": 1}, _WIDE | {"split_k": 2, "reduction_strategy": "atomic"}),
    "exact": ({"exact": True, "fnuz": True, "layout": "cc"}, _WIDE | {"tile_k": 64}),
    "widened": ({"exact": True, "layout": "cr"}, _WIDE | {"tile_k": 64, "unroll": 4, "expand_in_loop": True}),
    "fragments": ({"dtype": "bf16xmxfp4", "prepared": True}, _SWAPPED | {"fragments": True, "blocks_per_sm": 2}),
    "plain fp4": ({"dtype": "nvfp4"}, _SWAPPED | {"tile_n": 128, "warp_m": 8, "tile_k": 256, "split_k": 2}),
    "fp4 rows": ({"dtype": "bf16xnvfp4"}, _SWAPPED),
    "rotated": ({}, _WIDE | {"tile_n": 256, "unroll": 4}),
    "late scales": ({"group_n": 1, "group_k": 64}, _WIDE | {"tile_n": 192, "unroll": 4}),
    "mxfp8 with a prefetch": ({"dtype": "mxfp8"}, _SWAPPED | {"expand_in_loop": True, "prefetch": 8}),
    "grouped gate_up": (_GATE_UP | {"out_dtype": "fp8"}, _WIDE | {"tile_n": 256}),
    "grouped unsorted": (_GATE_UP | {"is_sorted": False, "m": 8}, _SWAPPED | {"split_k": 2}),
    "grouped fp4": ({"experts": 8, "dtype": "bf16xmxfp4", "prepared": True}, _SWAPPED | {"fragments": True}),
    "grouped pointer": (_GATE_UP, {}),
}


def operation_of(probe):
    return operation_named("grouped_gemm" if "experts" in PROBES[probe][0] else "gemm")


def digest(probe):
    """Replaces Triton's driver, so it must run in a process that launches nothing."""
    settings, axes = PROBES[probe]
    op, config, gpu = operation_of(probe), Config(**axes), GPUS["h100"]
    inputs = op.make_inputs(op.parse_problem({"m": 512, "n": 2048, "k": 4096} | settings), "meta")
    launches = []
    for call in op.calls(op.prepare(inputs, config), config, gpu):
        kernel = compile_call(call, gpu)
        numbers = [argument for argument in call.arguments if isinstance(argument, int | float)]
        options = [getattr(kernel.metadata, name) for name in ("shared", "num_warps", "launch_pdl", "enable_fp_fusion")]
        launches.append((call.grid, numbers, options, _instructions(kernel.asm["ptx"].replace(kernel.name, "kernel"))))
    return hashlib.sha256(repr(launches).encode()).hexdigest()[:16]


def kernels_seen_by_hooks(probe):
    """Compiles a variant of a probe that Triton has not met, with both of its compile hooks set."""
    seen, (settings, axes) = [], PROBES[probe]
    with triton.knobs.runtime.scope():
        triton.knobs.runtime.jit_cache_hook = lambda **_: None
        triton.knobs.runtime.jit_post_compile_hook = lambda fn, **_: seen.append(fn.name)
        problem = Problem.create(512, 2056, 4097, "bf8", **settings | {"fnuz": False})
        for call in calls(Operands.placeholder(problem), Config(**axes | {"stages": 5}), GPUS["h100"]):
            compile_call(call, GPUS["h100"])
    return seen


def _instructions(ptx):
    """The PTX without comments and line information."""
    lines = (line.partition("//")[0].split() for line in re.split(r"\.section\s+\.debug", ptx)[0].splitlines())
    return [words for words in lines if words and not words[0].startswith((".loc", ".file", "$L__tmp", "$L__func"))]


if __name__ == "__main__":
    versions = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    current = {}
    for probe in PROBES:
        version, found = operation_of(probe).kernel_version, digest(probe)
        by_triton = current.setdefault(version, versions.get(version, {}))
        if by_triton.setdefault(triton.__version__, {}).setdefault(probe, found) != found:
            raise SystemExit(f"The kernel of the probe {probe!r} has changed, and its version has not.")
    RECORDED.write_text(json.dumps(current, indent=2) + "\n")
