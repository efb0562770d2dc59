"""Runs in a worker, since compiling without a GPU replaces Triton's driver for good."""

import torch

from blocktune.kernels.formats import FORMATS
from blocktune.kernels.offline import compile_call, compile_config, spilled_bytes
from blocktune.kernels.quantize import quantize_call


def inspect(problem, config, gpu):
    kernel = compile_config(problem, config, gpu)
    assembly = kernel.asm["amdgcn" if gpu.chip.backend == "hip" else "ptx"]
    return {
        "assembly": assembly,
        "spilled": spilled_bytes(kernel),
        "shared": kernel.metadata.shared,
        "hash": kernel.hash,
    }


def quantizer_size(fmt, gpu):
    x, values = torch.empty((8, 256), dtype=torch.bfloat16), torch.empty((8, 256), dtype=torch.uint8)
    scales = torch.empty((8, 16), dtype=torch.float32 if FORMATS[fmt].free_groups else torch.uint8)
    return len(compile_call(quantize_call(x, values, scales, FORMATS[fmt], 1, None), gpu).kernel)
