"""What the first call at each m costs the host after `warmup`, for the GEMMs of a Qwen3-8B layer. It needs a GPU."""

import argparse
import logging
import random
import time

import numpy as np
import torch
import triton
from generate import SIZES
from transformers import Qwen3Config
from transformers.models.qwen3.modeling_qwen3 import Qwen3DecoderLayer

import blocktune
from blocktune.kernels.runtime import launcher
from blocktune.nn.model_problems import converted_layers

MAX_M = 4096


@torch.no_grad()
def main(dtype):
    logging.disable(logging.WARNING)
    with torch.device("cuda"):
        block = Qwen3DecoderLayer(Qwen3Config(**SIZES), 0).bfloat16()
    blocktune.nn.convert(block, dtype)
    started = time.perf_counter()
    binaries = blocktune.warmup(block)
    print(f"{torch.cuda.get_device_name()}: warmup took {time.perf_counter() - started:.1f} s for {binaries} binaries.")

    compiled, loaded = [], launcher._loaded.cache_info().currsize
    triton.knobs.runtime.jit_post_compile_hook = lambda **details: compiled.append(details["repr"])
    for layer, problem in converted_layers(block).items():
        x, times = torch.randn(MAX_M, problem.k, device="cuda").bfloat16(), []
        call = layer if isinstance(layer, blocktune.nn.Linear) else lambda x, joint=layer: joint.multiply(x, None)
        for m in random.Random(0).sample(range(1, MAX_M + 1), MAX_M):
            rows = x[:m]
            torch.cuda.synchronize()
            started = time.perf_counter()
            call(rows)
            times.append(1000 * (time.perf_counter() - started))
        median, p99, worst = np.percentile(times, [50, 99, 100])
        print(f"{problem.n},{problem.k}: median {median:.3f} ms, 99th percentile {p99:.3f}, worst {worst:.1f}")
    print(f"Compiled after warmup: {len(compiled)}. Loaded: {launcher._loaded.cache_info().currsize - loaded}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtype", default="fp8")
    main(**vars(parser.parse_args()))
