"""A SwiGLU block from bf16 to bf16, against its two plain GEMMs. It needs a GPU.

    python tests/benchmarks/block.py [m ...]

The sizes are Qwen3-8B's. Every problem is tuned first. The block is timed with the intermediate result in FP8, and in
bf16 with the second call quantizing it.
"""

import json
import subprocess
import sys
import tempfile

import torch

import blocktune
from blocktune.tuner.workers.timing import GraphTimer, time_interleaved, use_side_stream

HIDDEN, INTERMEDIATE = 4096, 12288
COPIES, ROUNDS, REST = 2, 15, 2  # The weights of one copy are three times the size of L2.
GATED = {"float_input": True, "activation": "swiglu"}


def inputs(m):
    def weight(n, k):
        return blocktune.quantize(torch.randn(n, k, device="cuda") * k**-0.5, "fp8", (128, 128))

    x, hidden = (torch.randn(m, k, device="cuda", dtype=torch.bfloat16) for k in (HIDDEN, INTERMEDIATE))
    quantized = [blocktune.quantize(each, "fp8") for each in (x, hidden)]
    return x, *quantized, weight(2 * INTERMEDIATE, HIDDEN), weight(HIDDEN, INTERMEDIATE)


def two_gemms(given):
    _, x, hidden, up, down = given
    return blocktune.gemm(x[0], up[0], x[1], up[1]), blocktune.gemm(hidden[0], down[0], hidden[1], down[1])


def through_fp8(given):
    x, _, _, up, down = given
    values, scales = blocktune.gemm(x, up[0], None, up[1], activation="swiglu", out_dtype="fp8")
    return blocktune.gemm(values, down[0], scales, down[1])


def through_bf16(given):
    x, _, _, up, down = given
    return blocktune.gemm(blocktune.gemm(x, up[0], None, up[1], activation="swiglu"), down[0], None, down[1])


def search(rows):
    """Tunes the rows of a shape file."""
    with tempfile.NamedTemporaryFile("w", suffix=".json") as shapes:
        json.dump(rows, shapes)
        shapes.flush()
        subprocess.run([sys.executable, "-m", "blocktune", "search", "--shapes", shapes.name], check=True)


def tune(token_counts):
    first, second = (2 * INTERMEDIATE, HIDDEN), (HIDDEN, INTERMEDIATE)
    kinds = (
        (first, {}),
        (second, {}),
        (first, GATED),
        (first, GATED | {"out_dtype": "fp8"}),
        (second, {"float_input": True}),
    )
    search([{"m": token_counts, "n": n, "k": k, **settings} for (n, k), settings in kinds])


def main(token_counts):
    tune(token_counts)
    use_side_stream()
    print(torch.cuda.get_device_name())
    for m in token_counts:
        copies, timers = [inputs(m) for _ in range(COPIES)], {}
        for block in two_gemms, through_fp8, through_bf16:
            block(copies[0])
            timers[block.__name__] = GraphTimer(block, copies * (4 if m <= 256 else 1))
        times = time_interleaved(timers, ROUNDS, rest=REST)
        print(
            f"m = {m}:", ", ".join(f"{name} {us:.1f} µs ({us / times['two_gemms']:.3f}x)" for name, us in times.items())
        )


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [1, 16, 256, 4096])
