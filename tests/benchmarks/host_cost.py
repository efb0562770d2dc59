"""What an eager call costs the host, in µs, beside block-scaled cuBLAS through torch. It needs a Hopper GPU."""

import logging
import statistics
import time
from functools import partial

import torch

import blocktune
from blocktune.kernels.gemm.inputs import random_operands
from blocktune.kernels.gemm.problem import Problem
from blocktune.tuner.bench.libraries import cublas

SHAPES = [(16, 7168, 2048), (16, 2112, 7168), (1024, 1536, 7168)]
# So few calls fit the GPU's queue, and none waits for it.
WEIGHTS, CALLS, ROUNDS = 8, 200, 15


def candidates(shape, seed):
    operands = random_operands(Problem.create(*shape), "cuda", seed)
    a, b = (values[0].view(torch.float8_e4m3fn) for values in (operands.a, operands.b))
    x = torch.randn(shape[0], shape[2], dtype=torch.bfloat16, device="cuda")
    return {
        "gemm": partial(blocktune.gemm, a, b, operands.a_scale[0], operands.b_scale[0]),
        "cuBLAS": cublas(operands),
        "quantize": partial(blocktune.quantize, x, "fp8"),
        "nn.Linear": partial(blocktune.nn.Linear(shape[2], shape[1], bias=False, device="cuda"), x),
        "torch's Linear": partial(torch.nn.Linear(shape[2], shape[1], False, "cuda", torch.bfloat16), x),
        "lookup": partial(blocktune.lookup, *shape),
    }


def host_us(calls):
    torch.cuda.synchronize()
    started = time.perf_counter()
    for call in calls:
        call()
    return 1e6 * (time.perf_counter() - started) / len(calls)


@torch.no_grad()
def main():
    logging.disable(logging.WARNING)
    print(torch.cuda.get_device_name())
    for shape in SHAPES:
        sets = [candidates(shape, seed) for seed in range(WEIGHTS)]
        calls = {name: [each[name] for each in sets] * (CALLS // WEIGHTS) for name in sets[0]}
        laps = [{name: host_us(some) for name, some in calls.items()} for _ in range(ROUNDS)]
        medians = ", ".join(f"{name} {statistics.median(lap[name] for lap in laps):.1f}" for name in calls)
        print(f"{shape}: {medians} ({blocktune.lookup(*shape).config})")


if __name__ == "__main__":
    main()
