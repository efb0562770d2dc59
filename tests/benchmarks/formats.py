"""Each scale format against bf16 cuBLAS, at a small and a large m. It needs a GPU.

    python tests/benchmarks/formats.py [M,N,K ...]

Every problem is tuned first, and then checked and timed as `blocktune bench` does.
"""

import operator
import sys

import torch
from block import search

from blocktune._gemm.dispatch import multiply
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.tuner.bench.jobs import best_times, checked_timer
from blocktune.tuner.bench.libraries import dense_cublas
from blocktune.tuner.workers.jobs import case_for

FORMATS = {
    "fp8": {},
    "group_n=1": {"group_n": 1},
    "group_k=32": {"group_k": 32},
    "mxfp8": {"dtype": "mxfp8"},
    "mxfp4": {"dtype": "mxfp4"},
    "nvfp4": {"dtype": "nvfp4"},
}


def bf16_timer(problem):
    case = case_for(problem)
    calls = [dense_cublas(Operands(**inputs)) for inputs in case.plain_sets]
    calls[0]()
    return case.buffers.timer(operator.call, calls)


def main(shapes):
    problems = {shape: {name: Problem.create(*shape, **FORMATS[name]) for name in FORMATS} for shape in shapes}
    search([problem.as_dict() for some in problems.values() for problem in some.values()])
    print(torch.cuda.get_device_name())
    for shape, some in problems.items():
        timers = {(name, 0): checked_timer(multiply, problem) for name, problem in some.items()}
        us = best_times(timers | {("bf16", 0): bf16_timer(some["mxfp8"])})
        ratios = (f"{name} {us[name]:.1f} ({us['bf16'] / us[name]:.2f}x)" for name in FORMATS)
        print(f"{shape}, in µs: bf16 {us['bf16']:.1f},", ", ".join(ratios))


if __name__ == "__main__":
    main([tuple(map(int, text.split(","))) for text in sys.argv[1:]] or [(16, 8192, 8192), (4096, 4096, 8192)])
