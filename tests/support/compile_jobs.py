"""Runs in a worker, since compiling without a GPU replaces Triton's driver for good."""

import re
from unittest.mock import patch

import torch
from helpers import quantize_in_triton

from blocktune._experts.warmup import GroupedStep
from blocktune.configs.lookup import choose
from blocktune.kernels.formats import FORMATS
from blocktune.kernels.gemm.inputs import Operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.quantize_prologue import prologue_call
from blocktune.kernels.gemm.specialized.small_mxfp4 import small_call
from blocktune.kernels.gpus import INTERPRETER
from blocktune.kernels.quantization.launch import quantize_call, round_call, row_scales_call
from blocktune.kernels.runtime.aot import compile_call, spilled_bytes
from blocktune.kernels.runtime.call import DirectCall
from blocktune.kernels.runtime.launcher import ParameterLayout, why_too_large
from blocktune.tuner.bench.triton_baselines import build as scaled_dot_fits  # noqa: F401
from blocktune.tuner.workers.jobs import compile_config


def inspect(problem, config, gpu):
    kernel = compile_config(problem, config, gpu)[-1]
    assembly = kernel.asm["amdgcn" if gpu.chip.backend == "hip" else "ptx"]
    return {
        "assembly": assembly,
        "spilled": spilled_bytes(kernel),
        "shared": kernel.metadata.shared,
        "sass": kernel.asm["sass"] if config.pipeline == "specialized" else "",
        "hash": kernel.hash,
    }


def parameter_kinds(problem, config, gpu):
    """For each launch: what we pass, and what the binary declares."""
    operands = Operands.placeholder(problem).with_weight_layout(config.weight_layout)
    found = []
    for call in calls(operands, config, gpu):
        kernel = compile_call(call, gpu)
        ours = [kind for kind, _ in ParameterLayout(kernel).places]
        declared = re.findall(
            r"\.param [^,()]*_param_\d+(?:\[128\])?", kernel.asm["ptx"].split(".entry")[1].split(")")[0]
        )
        theirs = ["map" if "[128]" in line else "pointer" if ".ptr" in line else "number" for line in declared]
        metadata = kernel.metadata
        found.append(
            (
                ours,
                theirs,
                metadata.instrumentation_mode or metadata.global_scratch_size or metadata.profile_scratch_size,
            )
        )
    return found


def inspect_quantizer(fmt, gpu):
    x, values = torch.empty((8, 256), dtype=torch.bfloat16), torch.empty((8, 256), dtype=torch.uint8)
    scales = torch.empty((8, 16), dtype=torch.float32 if FORMATS[fmt].free_groups else torch.uint8)
    kernel = compile_call(quantize_call(x, values, scales, FORMATS[fmt], 1, None, gpu), gpu)
    return kernel.asm.get("ptx") or kernel.asm["amdgcn"], spilled_bytes(kernel)


def inspect_small_mxfp4(gpu):
    a, b = torch.empty((8, 256), dtype=torch.bfloat16), torch.empty((8, 128), dtype=torch.uint8)
    kernel = compile_call(small_call(a, b, b, a), gpu)
    return kernel.asm["ptx"], spilled_bytes(kernel)


def compile_forward(model, x, gpu):
    """Runs a model that is on the CPU as far as it would get on that GPU before each launch. Gives their number."""
    compiled = []

    def multiply(operands, layout):
        for call in calls(operands, choose(operands.problem, gpu, layout).config, gpu):
            compiled.append(compile_call(call, gpu))
        operands.out.zero_()
        return []

    with (
        patch("blocktune._gemm.linear.multiply", multiply),
        patch("blocktune._gemm.linear.checked_alpha", lambda alpha, a: 1.0 if alpha is None else alpha),
        patch("blocktune.kernels.quantization.launch.quantize_in_torch", quantize_in_triton),
        patch("blocktune.kernels.quantization.launch.INTERPRETER", gpu),
        patch.object(DirectCall, "run", lambda call: compiled.append(compile_call(call, gpu))),
    ):
        model(x)
    return len(compiled)


def prologue_in_the_interpreter(a, shuffled, columns):
    call, rounded, scales = prologue_call(a.float(), shuffled, columns, INTERPRETER)
    call.run()
    return rounded, scales


def rounded_for_the_specialized_kernel(x, fmt, gpu):
    """Runs the launches that make a float A into the bf16 that Hopper multiplies, plain and interleaved."""
    row_scales = x.new_empty(len(x), dtype=torch.float32) if fmt == "nvfp4" else None
    if row_scales is not None:
        row_scales_call(x, row_scales, gpu).run()
    results = [x.new_zeros((len(x), x.shape[1] + -x.shape[1] % 32), dtype=torch.bfloat16) for _ in range(2)]
    for interleave, rounded in enumerate(results):
        round_call(x, rounded, FORMATS[fmt], gpu, row_scales, bool(interleave), "before").run()
    return results


def expert_kernels(problems, gpu):
    """Compiles a layer's launches with its untuned configs, and names those that fit the GPU."""
    step = GroupedStep(problems, tuple(choose(problem, gpu).config for problem in problems))
    kernels = {kernel.hash: kernel for kernel in (compile_call(call, gpu) for call in step.placeholder_calls(gpu))}
    return [kernel.name for kernel in kernels.values() if not why_too_large(kernel, gpu)]
