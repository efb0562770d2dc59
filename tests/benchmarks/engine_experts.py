"""Times a cold search of vLLM's expert kernel, and then vLLM's whole layer with the exported file and with none.

python tests/benchmarks/engine_experts.py E,T,H,I [FOLDER]

A new folder within FOLDER keeps the home, the compiled kernels and the file. Qwen3-30B-A3B is 128,8,2048,768.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import torch

from blocktune.kernels.formats import ceil_div
from blocktune.kernels.grouped.problem import SKEWS
from blocktune.kernels.vllm_experts.installed import experts_module
from blocktune.kernels.vllm_experts.op import VLLM_EXPERTS
from blocktune.kernels.vllm_experts.problem import ExpertsProblem
from blocktune.spaces.workloads.token_counts import DEFAULT_M
from blocktune.tuner.bench.expert_jobs import MIN_CALLS, routings
from blocktune.tuner.bench.expert_libraries import vllm_layer
from blocktune.tuner.bench.jobs import REST, ROUNDS, SAME_PRODUCT
from blocktune.tuner.workers.timing import GraphTimer, time_interleaved, use_side_stream

TOKENS = (*DEFAULT_M, 8192)


def tuned_file(sizes, folder):
    os.environ |= {"BLOCKTUNE_HOME": str(folder / "home"), "TRITON_CACHE_DIR": str(folder / "cache")}
    command, started = [sys.executable, "-m", "blocktune"], time.monotonic()
    subprocess.run([*command, "search", "--target", "vllm", "--experts", sizes], check=True)
    print(f"The search took {time.monotonic() - started:.0f} s.", flush=True)
    subprocess.run([*command, "export", "--format", "vllm", "-o", folder / "tuned"], check=True)
    [path] = (folder / "tuned").glob("E=*")
    return path


def configs_from(folder, problem):
    """Points vLLM at the folder, and returns the entries that it finds for the layer."""
    os.environ["VLLM_TUNED_CONFIG_FOLDER"] = str(folder)
    lookup = experts_module().get_moe_configs
    lookup.cache_clear()
    return lookup(problem.experts, problem.intermediate, "fp8_w8a8", 128, 128)


def layer_times(problem, folders, skew):
    """Returns the layer's time with each folder, once their results have agreed."""
    inputs = VLLM_EXPERTS.make_inputs(problem, "cuda")
    layer, some = vllm_layer(inputs["gate_up"], inputs["down"]), routings(problem.gemms[0], skew)
    x = torch.randn(problem.m, problem.hidden, device="cuda").bfloat16()
    run, timers, results = partial(layer, x, factors=inputs["topk_weights"]), {}, []
    for folder in folders:
        configs_from(folder, problem)
        results.append(run(some[0]).float())
        timers[folder] = GraphTimer(run, some * ceil_div(MIN_CALLS, len(some)))
    error = (results[1] - results[0]).norm() / results[0].norm()
    assert error <= SAME_PRODUCT, f"With the file, {problem} is off by {error:.2g} of the result's norm."
    return time_interleaved(timers, ROUNDS, rest=REST).values()


def main(sizes, parent=None):
    if parent:
        Path(parent).mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=parent)).resolve()
    path = tuned_file(sizes, folder)
    problems = [ExpertsProblem(m, *map(int, sizes.split(","))) for m in TOKENS]
    written = {int(m): entry for m, entry in json.loads(path.read_text()).items()}
    assert configs_from(path.parent, problems[0]) == written, f"vLLM does not load {path}."
    stock = "a file that it ships" if configs_from(folder, problems[0]) else "its default"
    print(f"vLLM loads {path.name}. Without it, vLLM takes {stock}.")
    use_side_stream()
    for skew in SKEWS:
        speedups = []
        for problem in problems:
            without, tuned = layer_times(problem, (folder, path.parent), skew)
            speedups.append(without / tuned)
            print(f"{problem}: {without:.1f} µs without, {tuned:.1f} µs with, {speedups[-1]:.3f}x", flush=True)
        mean = statistics.geometric_mean(speedups)
        print(f"Routings with skew {skew}: mean {mean:.3f}x, {min(speedups):.3f}x to {max(speedups):.3f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
