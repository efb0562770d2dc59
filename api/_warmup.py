"""Compiles and loads kernels ahead of time, so that a server's first calls do not wait for the compiler."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from blocktune._problems import asked_problems, module_among
from blocktune.configs.lookup import choose
from blocktune.configs.tables import gpu_named
from blocktune.kernels.gemm.config import Config
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu, gpu_at, local_gpu
from blocktune.kernels.quantization.launch import empty_result, quantize_call
from blocktune.kernels.quantization.reference import has_tensor_scale
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.call import Call
from blocktune.nn.conversion import converted_layers
from blocktune.spaces.workloads.huggingface import TokenCounts
from blocktune.spaces.workloads.request import ShapeSources
from blocktune.tuner.workers.pool import WorkerPool


@dataclass(frozen=True)
class Step:
    """The launches that quantize a bf16 input and multiply it. Tensor scales on the GPU need other binaries."""

    problem: Problem
    config: Config
    tensor_scales: bool

    def calls(self, operands: Operands, gpu: Gpu) -> Iterator[Call]:
        problem, new = self.problem, operands.out.new_zeros
        scale = new((), dtype=torch.float32) if self.tensor_scales else None
        if problem.a.scale and not problem.float_input:
            x = new((problem.m, problem.k), dtype=torch.bfloat16)
            yield quantize_call(x, *empty_result(x, problem.a, 1), problem.a, 1, scale, gpu)
        operands = operands.with_weight_layout(self.config.weight_layout)
        yield from calls(operands if scale is None else replace(operands, alpha=scale), self.config, gpu)


def warmup(
    shapes: ShapeSources | torch.nn.Module, dtype: str | None = None,
    *, m: TokenCounts | None = None, gpu: str | None = None, **problem: Any,
) -> int:  # fmt: skip
    """Compiles, on all cores, what these shapes will launch, or a converted model at each token count in `m`.

    The binaries go to Triton's cache, and are loaded if the GPU is here. Returns their number. It tunes nothing.
    The other arguments are those of `search`.
    """
    problems = asked_problems(shapes, dtype, None, m=m, **problem)
    module = module_among(shapes)
    devices = set() if module is None else {layer._values.device for layer in converted_layers(module)}
    indices = sorted(device.index for device in devices if device.type == "cuda")
    target = gpu_at(indices[0]) if indices and gpu is None else gpu_named(gpu)
    steps = _shape_steps(problems, target) if module is None else _layer_steps(problems, module, target)
    binaries = _compiled(sorted(steps, key=lambda step: step.problem.bytes_moved), target)
    for index in indices or ([torch.cuda.current_device()] if local_gpu() else []):
        if gpu_at(index).name == target.name:
            _load(set(binaries.values()), index)
    return len(binaries)


def _shape_steps(problems: list[Problem], gpu: Gpu) -> Iterator[Step]:
    for problem in problems:
        if not problem.is_empty:
            for tensor_scales in {False, has_tensor_scale(problem.b)}:
                yield Step(problem, choose(problem, gpu).config, tensor_scales)


def _layer_steps(problems: list[Problem], model: torch.nn.Module, gpu: Gpu) -> Iterator[Step]:
    """Yields a model's steps for the layouts that its weights have, which the tables may no longer give."""
    weights = dict.fromkeys((layer._problem_at(1), layer.weight.layout) for layer in converted_layers(model))
    for problem in problems:
        for weight, layout in weights:
            if weight == replace(problem, m=weight.m):
                yield Step(problem, choose(problem, gpu, layout).config, has_tensor_scale(problem.b))


def _compiled(steps: list[Step], gpu: Gpu) -> dict[str, Step]:
    """Compiles the steps. Those likely to share a binary go to one worker, so that it is not compiled twice."""
    alike: dict[object, list[Step]] = {}
    for step in steps:
        alike.setdefault((step.problem.kind, step.config.binary, step.tensor_scales), []).append(step)
    with WorkerPool() as workers:
        jobs = [workers.submit(f"{__name__}:compile_steps", group, gpu) for group in alike.values()]
        return {binary: step for job in reversed(jobs) for binary, step in job.result().items()}


def compile_steps(steps: list[Step], gpu: Gpu) -> dict[str, Step]:
    """Compiles in a worker, and returns each binary's hash with the first step that needs it."""
    binaries: dict[str, Step] = {}
    for step in steps:
        for call in step.calls(Operands.placeholder(step.problem), gpu):
            binaries.setdefault(compile_call(call, gpu).hash, step)
    return binaries


def _load(steps: set[Step], index: int) -> None:
    """Runs each step once, since a binary is loaded into the driver only when it first runs."""
    with torch.cuda.device(index):
        for step in steps:
            for call in step.calls(random_operands(step.problem, torch.device("cuda", index)), gpu_at(index)):
                call.run()
