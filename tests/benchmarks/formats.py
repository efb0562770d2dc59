"""Each scale format against bf16 cuBLAS, at a small and a large m. It needs a GPU.

    python tests/benchmarks/formats.py [M,N,K ...]

Every problem is tuned first, and then checked and timed as `blocktune bench` does.
"""

import json
import subprocess
import sys
import tempfile
from functools import partial

import torch

from blocktune._gemm.dispatch import multiply
from blocktune.configs.tables import pinned_layout
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.tuner.bench.jobs import best_times
from blocktune.tuner.workers.jobs import case_for

FORMATS = {
    "fp8": {},
    "group_n=1": {"group_n": 1},
    "group_k=32": {"group_k": 32},
    "mxfp8": {"dtype": "mxfp8"},
    "mxfp4": {"dtype": "mxfp4"},
    "nvfp4": {"dtype": "nvfp4"},
}


def tune(problems):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as shapes:
        json.dump([problem.as_dict() for problem in problems], shapes)
        shapes.flush()
        subprocess.run([sys.executable, "-m", "blocktune", "search", "--shapes", shapes.name], check=True)


def checked_timer(problem):
    case = case_for(problem)
    layout = pinned_layout(problem, case.gpu)
    sets = [Operands(**inputs).with_weight_layout(layout) for inputs in case.plain_sets]
    if wrong := case.mismatch(vars(sets[0]), partial(multiply, sets[0], layout)):
        sys.exit(f"gemm is wrong on {problem}: {wrong}.")
    return case.buffers.timer(partial(multiply, layout=layout), sets)


def bf16_timer(m, n, k):
    """Takes as many copies as FP8 does, which are more than enough to overflow L2."""
    buffers, random = (
        case_for(Problem.create(m, n, k)).buffers,
        partial(torch.randn, dtype=torch.bfloat16, device="cuda"),
    )
    sets = [(random(m, k), random(n, k).T) for _ in range(buffers.copies)]
    torch.mm(*sets[0])
    return buffers.timer(lambda operands: torch.mm(*operands), sets)


def main(shapes):
    problems = {shape: {name: Problem.create(*shape, **FORMATS[name]) for name in FORMATS} for shape in shapes}
    tune([problem for some in problems.values() for problem in some.values()])
    print(torch.cuda.get_device_name())
    for shape, some in problems.items():
        timers = {(name, 0): checked_timer(problem) for name, problem in some.items()}
        us = best_times(timers | {("bf16", 0): bf16_timer(*shape)})
        ratios = (f"{name} {us[name]:.1f} ({us['bf16'] / us[name]:.2f}x)" for name in FORMATS)
        print(f"{shape}, in µs: bf16 {us['bf16']:.1f},", ", ".join(ratios))


if __name__ == "__main__":
    main([tuple(map(int, text.split(","))) for text in sys.argv[1:]] or [(16, 8192, 8192), (4096, 4096, 8192)])
