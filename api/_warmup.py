"""Compiles and loads kernels ahead of time, so that a server's first calls do not wait for the compiler."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import torch

from blocktune._experts.warmup import GroupedStep, grouped_steps, module_steps
from blocktune._gemm.linear import parsed
from blocktune._problems import asked_problems, module_among
from blocktune.configs.lookup import choose
from blocktune.configs.tables import gpu_named
from blocktune.kernels.errors import InputError, checked_size
from blocktune.kernels.gemm.config import Config, WeightLayout
from blocktune.kernels.gemm.inputs import Operands, random_operands
from blocktune.kernels.gemm.launch import calls
from blocktune.kernels.gemm.problem import Problem
from blocktune.kernels.gpus import Gpu, gpu_at, local_gpu
from blocktune.kernels.grouped.problem import GroupedProblem
from blocktune.kernels.quantization.launch import empty_result, quantize_call
from blocktune.kernels.quantization.reference import has_tensor_scale
from blocktune.kernels.runtime.aot import compile_call
from blocktune.kernels.runtime.call import Call
from blocktune.nn.model_problems import converted_layers, expert_layers
from blocktune.nn.scaled_layer import ScaledLayer
from blocktune.spaces.workloads.request import ShapeSources
from blocktune.spaces.workloads.token_counts import TokenCounts
from blocktune.tuner.workers.pool import WorkerPool

DEFAULT_MAX_M, MAX_M = 4096, 65536


@dataclass(frozen=True)
class Step:
    """The launches that quantize a bf16 input and multiply it. Tensor scales on the GPU need other binaries."""

    problem: Problem
    config: Config
    tensor_scales: bool

    @property
    def family(self) -> object:
        """The same for steps that are likely to share their binaries."""
        return self.problem.kind, self.config.binary, self.tensor_scales

    def placeholder_calls(self, gpu: Gpu) -> Iterator[Call]:
        return self.calls(Operands.placeholder(self.problem), gpu)

    def calls(self, operands: Operands, gpu: Gpu) -> Iterator[Call]:
        problem, new = self.problem, operands.out.new_zeros
        scale = new((), dtype=torch.float32) if self.tensor_scales else None
        if problem.a.scale and not problem.float_input:
            x = new((problem.m, problem.k), dtype=torch.bfloat16)
            yield quantize_call(x, *empty_result(x, problem.a, 1), problem.a, 1, scale, gpu)
        operands = operands.with_weight_layout(self.config.weight_layout)
        yield from calls(operands if scale is None else replace(operands, alpha=scale), self.config, gpu)


AnyStep = Step | GroupedStep


def warmup(
    shapes: ShapeSources | torch.nn.Module = (), dtype: str | None = None,
    *, m: TokenCounts | None = None, max_m: int | None = None, gpu: str | None = None, **problem: Any,
) -> int:  # fmt: skip
    """Compiles, on all cores, what these shapes will launch, or a converted model at each token count in `m`.

    With `max_m` it also covers every m up to that one, for each weight. A model with no `m` gets 4,096 by default.
    The binaries go to Triton's cache, and are loaded if the GPU is here. Returns their number. It tunes nothing.
    The other arguments are those of `search`. The binaries of expert layers are not loaded, which would need weights.
    """
    module = module_among(shapes, problem.get("model"))
    if max_m is None:
        max_m = DEFAULT_MAX_M if module is not None and m is None else 0
    elif checked_size("max_m", max_m, least=1) > MAX_M:
        raise InputError(f"max_m is {max_m}, expected at most {MAX_M}; give larger values in m.")
    asked = asked_problems(shapes, dtype, None, m=1 if module is not None and m is None else m, **problem)
    problems = [each for each in asked if not isinstance(each, GroupedProblem)]
    weights = dict.fromkeys(each.with_m(1) for each in problems)
    problems += [weight.with_m(tokens) for weight in weights for tokens in range(1, max_m + 1)]
    layers = {} if module is None else converted_layers(module)
    experts = [] if module is None else expert_layers(module)
    weights_held = [*(layer._values for layer in layers), *(layer.weights.w2.values for layer in experts)]
    indices = sorted({values.device.index for values in weights_held if values.is_cuda})
    target = gpu_at(indices[0]) if indices and gpu is None else gpu_named(gpu)
    steps = _distinct(_layer_steps(problems, layers, target)) if layers else shape_steps(problems, target)
    routed = [each for each in asked if isinstance(each, GroupedProblem)]
    counts = [*(each.tokens for each in routed), *range(1, max_m + 1)]
    grouped = module_steps(experts, counts, target) if experts else grouped_steps(routed, max_m, target)
    binaries = compiled([*steps, *grouped], target)
    for index in indices or ([torch.cuda.current_device()] if local_gpu() else []):
        if gpu_at(index).name == target.name:
            _load({step for step in binaries.values() if isinstance(step, Step)}, index)
    return len(binaries)


def shape_steps(problems: Iterable[Problem], gpu: Gpu) -> list[Step]:
    return _distinct(
        Step(problem, choose(problem, gpu).config, tensor_scales)
        for problem in problems
        if not problem.is_empty
        for tensor_scales in {False, has_tensor_scale(problem.b)}
    )


def _layer_steps(problems: list[Problem], layers: dict[ScaledLayer, Problem], gpu: Gpu) -> Iterator[Step]:
    """Yields a model's steps for the layouts that its weights have, which the tables may no longer give."""
    layouts: dict[Problem, set[WeightLayout]] = {}
    for layer, weight in layers.items():
        layouts.setdefault(weight, set()).add(parsed(layer._settings).layout)
    for problem in problems:
        for layout in layouts[problem.with_m(1)]:
            yield Step(problem, choose(problem, gpu, layout).config, has_tensor_scale(problem.b))


def _distinct(steps: Iterable[Step]) -> list[Step]:
    """Keeps the smallest of the steps that must have the same binaries."""
    found: dict[object, Step] = {}
    for step in sorted(steps, key=lambda step: step.problem.flops):
        found.setdefault((step.problem.op.specialization(step.problem), step.config, step.tensor_scales), step)
    return list(found.values())


def compiled(steps: Iterable[AnyStep], gpu: Gpu) -> dict[str, AnyStep]:
    """Compiles the steps. Those likely to share a binary go to one worker, so that it is not compiled twice."""
    alike: dict[object, list[AnyStep]] = {}
    with WorkerPool() as workers:  # It starts while the steps are still being listed.
        for step in steps:
            alike.setdefault(step.family, []).append(step)
        jobs = [workers.submit(f"{__name__}:compile_steps", group, gpu) for group in alike.values()]
        return {binary: step for job in reversed(jobs) for binary, step in job.result().items()}


def compile_steps(steps: list[AnyStep], gpu: Gpu) -> dict[str, AnyStep]:
    """Compiles in a worker, and returns each binary's hash with the first step that needs it."""
    binaries: dict[str, AnyStep] = {}
    for step in steps:
        for call in step.placeholder_calls(gpu):
            binaries.setdefault(compile_call(call, gpu).hash, step)
    return binaries


def _load(steps: set[Step], index: int) -> None:
    """Runs each step once, since a binary is loaded into the driver only when it first runs."""
    with torch.cuda.device(index):
        for step in steps:
            for call in step.calls(random_operands(step.problem, torch.device("cuda", index)), gpu_at(index)):
                call.run()
